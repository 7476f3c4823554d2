#include "config/binder.h"

namespace maskfile {

const Binder::Compiled& Binder::compile(Kind kind, LayoutId layout, std::string_view text, const Json& where,
                                        bool routing) {
  const std::tuple key{kind, layout, std::string(text), routing};
  if (const auto known = programs_.find(key); known != programs_.end()) return known->second;
  Compiled compiled{static_cast<ProgramId>(plan_.programs.size())};
  const filter::Resolver resolver = [&](std::string_view spelling) {
    return compiled.slots.emplace_back(resolve(layout, spelling, where, routing));
  };
  plan_.programs.push_back(kind == Kind::kCondition
                               ? filter::compile_condition(text, resolver, plan_.file.decimal_mark)
                               : filter::compile_operand(text, resolver, plan_.file.decimal_mark));
  return programs_.emplace(key, std::move(compiled)).first->second;
}

Binder::Compiled Binder::try_compile(Kind kind, LayoutId layout, const Json& text, bool routing) {
  try {
    return compile(kind, layout, text.text, text, routing);
  } catch (const Error& error) {
    work_.mistakes.add(text, error.what());
    return {};
  }
}

std::optional<LayoutId> Binder::layout_prefix(std::string_view spelling) const {
  const size_t dot = spelling.find('.');
  if (dot == spelling.npos || dot + 1 == spelling.size()) return std::nullopt;
  return work_.find_layout(spelling.substr(0, dot));
}

Slot Binder::slot_for(LayoutId layout, const FieldRef& field, bool may_be_absent) {
  const auto [known, fresh] = slots_.emplace(std::tuple{layout, field.kind, field.name, 0},
                                             static_cast<Slot>(plan_.file.slots.size()));
  if (fresh) {
    plan_.file.slots.push_back({layout, field, may_be_absent});
    plan_.links.emplace_back();
  }
  plan_.file.slots[known->second].may_be_parent &= may_be_absent;
  return known->second;
}

Slot Binder::resolve(LayoutId layout, std::string_view spelling, const Json& where, bool routing) {
  const FieldRef own = fields().parse_in_condition(spelling, where.path());
  const std::optional<LayoutId> parent = layout_prefix(spelling);
  const std::vector<LayoutSpec>& layouts = plan_.file.layouts;
  if (!parent || fields().is_declared(layouts[layout], own)) return slot_for(layout, own);

  std::string_view rest = spelling.substr(layouts[*parent].name.size());
  if (!rest.starts_with("..")) rest.remove_prefix(1);
  const FieldRef inherited = fields().parse_in_condition(rest, where.path());
  // Until a names row has been read, either meaning may be the one that the file lacks.
  const bool undecided = fields().is_named_by_file(layouts[layout], inherited) &&
                         fields().is_named_by_file(layouts[*parent], inherited);
  const SlotLink link{slot_for(*parent, inherited, undecided),
                      *parent != layout || routing ? *parent : kNoLayout};
  plan_.routes_by_parent = plan_.routes_by_parent || routing;

  const auto [known, fresh] = slots_.emplace(std::tuple{layout, own.kind, own.name, routing ? 2 : 1},
                                             static_cast<Slot>(plan_.file.slots.size()));
  if (fresh) {
    plan_.file.slots.push_back({layout, own, true});
    plan_.links.push_back(link);
  }
  return known->second;
}

}  // namespace maskfile
