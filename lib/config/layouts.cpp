#include "config/layouts.h"

#include <map>

#include "base/text.h"

namespace maskfile {
namespace {

constexpr size_t kMaxLayouts = 1000;

class LayoutReader {
 public:
  LayoutReader(PlanInProgress& work, Section section, const Members& keys, const std::string& default_name)
      : work_(work),
        mistakes_(work.mistakes),
        file_(work.plan.file),
        keys_(keys),
        layout_{keys.text("name", default_name), keys.object().path(), section} {}

  void read() {
    if (work_.find_layout(layout_.name)) {
      mistakes_.add(keys_.object(),
                    concat("another layout is named ", in_quotes(layout_.name), "; rename one"));
    }
    layout_.lines = keys_.count("lines", 1);
    if (const auto read_own = work_.plan.type->read_layout_keys) read_own(keys_, layout_, mistakes_);
    layout_.writes_metadata = layout_.writes_metadata && work_.plan.mode == Mode::kMask;
    read_fields();
    layout_.plain = layout_.section != Section::kBody && layout_.targets.empty() && !layout_.writes_metadata;
    const bool is_body = layout_.section == Section::kBody;
    if (const Json* misplaced = keys_.find(is_body ? "lines" : "filter")) {
      mistakes_.add(*misplaced,
                    is_body ? "only a header or trailer has \"lines\"" : "only the body can be filtered");
    }
    file_.layouts.push_back(std::move(layout_));
    work_.layouts.push_back(keys_);
  }

 private:
  void read_fields() {
    for (const auto& [key, action] :
         {std::pair{"mask", Target::Action::kMask}, {"totals", Target::Action::kTotal}}) {
      if (const Json* map = keys_.find(key)) {
        for (const Json& member : map->items) add_target(action, member.key, member, key);
      }
    }
    for (const Json* name : keys_.texts("drop")) add_target(Target::Action::kDrop, name->text, *name, "drop");
    for (const Json* name : keys_.texts("keep")) {
      if (name->text == "*") {
        layout_.keep_all = true;
      } else if (std::optional<FieldRef> field = claim(name->text, *name, "keep")) {
        layout_.keep.push_back(std::move(*field));
      }
    }
  }

  void add_target(Target::Action action, const std::string& name, const Json& where, std::string_view key) {
    std::optional<FieldRef> field = claim(name, where, key);
    if (!field) return;
    layout_.targets.push_back(static_cast<TargetId>(file_.targets.size()));
    file_.targets.push_back({action, static_cast<LayoutId>(file_.layouts.size()), std::move(*field)});
    work_.targets.push_back(&where);
  }

  std::optional<FieldRef> claim(const std::string& name, const Json& where, std::string_view key) {
    const auto [earlier, fresh] = listed_.emplace(name, key);
    if (!fresh && earlier->second == key) return std::nullopt;
    if (!fresh && !work_.fields().may_list_twice()) {
      mistakes_.add(where,
                    concat(in_quotes(name), " is in ", in_quotes(earlier->second), " too; list it once"));
      return std::nullopt;
    }
    try {
      return work_.fields().parse(name, where.path());
    } catch (const Error& error) {
      mistakes_.add(where, error.what());
      return std::nullopt;
    }
  }

  PlanInProgress& work_;
  Mistakes& mistakes_;
  FileSpec& file_;
  const Members& keys_;
  LayoutSpec layout_;
  std::map<std::string, std::string_view> listed_;
};

// `name` is the default for a lone layout; those of a list are numbered.
void read_section(const Json* section_value, Section section, const std::string& name, PlanInProgress& work) {
  if (section_value == nullptr) return;
  const auto all = section_value->is_array() ? std::span(section_value->items) : std::span(section_value, 1);
  for (const Json& layout : all) {
    if (work.layouts.size() >= kMaxLayouts) {
      return work.mistakes.add(layout, concat("a format file may have ", kMaxLayouts, " layouts at most"));
    }
    const Members keys(layout, work.keys.layout, work.mistakes, work.keys.foreign_in_layout);
    LayoutReader(work, section, keys, all.size() == 1 ? name : concat(name, &layout - all.data() + 1)).read();
  }
}

}  // namespace

void read_layouts(const Members& root, PlanInProgress& work) {
  read_section(root.find("header"), Section::kHeader, "header", work);
  if (const Json* records = root.find("records")) {
    for (const Option& key : work.keys.layout) {
      if (root.find(key.name) == nullptr || key.name == "description") continue;
      work.mistakes.add(*root.find(key.name), "with \"records\", this key belongs inside each layout");
    }
    read_section(records, Section::kBody, "body", work);
  } else {
    LayoutReader(work, Section::kBody, root, "body").read();
  }
  read_section(root.find("trailer"), Section::kTrailer, "trailer", work);
}

}  // namespace maskfile
