#include "preview/preview.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {
namespace {

using Tone = TextTable::Tone;

std::string_view outcome_of(RecordState state) {
  return state == RecordState::kLive       ? "after"
         : state == RecordState::kFiltered ? "filtered out"
                                           : "rejected";
}

}  // namespace

bool Preview::see(const SeenRecord& record) {
  if (record.state == RecordState::kFiller) return true;
  Shown& shown = records_.emplace_back(Shown{record.line, record.layout, record.state, {}});
  for (const SeenField& field : record.fields) shown.fields.push_back(describe(field, record.state));
  const bool has_layout = record.layout != kNoLayout;
  if (has_layout && plan_.file.layouts[record.layout].plain && record.fields.empty())
    shown.fields.push_back(
        {"$0", "keep", {std::string(record.text)}, {std::string(record.text), Tone::kFaint}});
  return (has_layout && plan_.file.layouts[record.layout].section == Section::kHeader) || --wanted_ != 0;
}

Preview::Field Preview::describe(const SeenField& seen, RecordState state) const {
  const std::string value(seen.field.value);
  Field field{std::string(seen.field.name), rule_of(seen.field.target), {value}, {}};
  if (state != RecordState::kLive) return field;
  if (seen.fate == SeenField::Fate::kKept) {
    if (field.rule.empty() && !value.empty()) field.rule = "keep";
    field.after = {value, Tone::kFaint};
  } else if (seen.fate == SeenField::Fate::kDropped) {
    field.before.tone = Tone::kBefore;
    field.after = {"(dropped)", Tone::kAfter};
  } else {
    const bool changes = seen.result != value;
    field.before.tone = changes ? Tone::kBefore : Tone::kPlain;
    field.after = {std::string(seen.result), changes ? Tone::kAfter : Tone::kFaint};
  }
  return field;
}

std::string Preview::rule_of(TargetId target) const {
  if (target == kNoTarget) return "";
  const Target::Action action = plan_.file.targets[target].action;
  return action == Target::Action::kDrop    ? "drop"
         : action == Target::Action::kTotal ? "total"
                                            : plan_.rules[target].label;
}

// A column for each field, and two lines for each record. Empty if the records' fields do not line up.
TextTable Preview::across(std::span<const Shown* const> records) const {
  const Shown& widest =
      *std::ranges::max(records, {}, [](const Shown* shown) { return shown->fields.size(); });
  std::vector<TextTable::Entry> names = {{"line", Tone::kHeading}, {}};
  std::vector<TextTable::Entry> rules = {{}, {"rule", Tone::kFaint}};
  for (const Field& field : widest.fields) {
    names.push_back({field.name, Tone::kHeading});
    rules.push_back({"", Tone::kFaint});
  }
  for (const Shown* shown : records) {
    for (size_t i = 0; i < shown->fields.size(); ++i) {
      if (shown->fields[i].name != widest.fields[i].name) return {};
      if (!shown->fields[i].rule.empty()) rules[i + 2].text = shown->fields[i].rule;
    }
  }
  TextTable table;
  table.add_row(std::move(names));
  table.add_row(std::move(rules));
  for (const Shown* shown : records) {
    std::vector<TextTable::Entry> before = {{std::to_string(shown->line)}, {"before", Tone::kFaint}};
    std::vector<TextTable::Entry> after = {{}, {std::string(outcome_of(shown->state)), Tone::kFaint}};
    for (const Field& field : shown->fields) {
      before.push_back(field.before);
      after.push_back(field.after);
    }
    if (shown->state == RecordState::kBad) {
      after[0] = before[0];
    } else {
      table.add_row(std::move(before));
    }
    table.add_row(std::move(after));
  }
  return table;
}

// A line for each field.
TextTable Preview::down(std::span<const Shown* const> records) const {
  TextTable table;
  for (const Shown* shown : records) {
    if (shown != records.front()) table.add_row({});
    table.add_row({{concat("line ", shown->line), Tone::kHeading},
                   {"rule", Tone::kHeading},
                   {"before", Tone::kHeading},
                   {std::string(outcome_of(shown->state)), Tone::kHeading}});
    for (const Field& field : shown->fields) {
      table.add_row({{field.name}, {field.rule, Tone::kFaint}, field.before, field.after});
    }
  }
  return table;
}

std::string Preview::render(size_t width, bool in_colour) const {
  constexpr size_t kWidestAcross = 160;
  std::vector<std::vector<const Shown*>> groups;
  for (const Shown& shown : records_) {
    auto group =
        std::ranges::find(groups, shown.layout, [](const auto& members) { return members[0]->layout; });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(&shown);
  }
  std::string out;
  for (const std::vector<const Shown*>& group : groups) {
    if (!out.empty()) out += '\n';
    if (const LayoutId layout = group[0]->layout; plan_.file.layouts.size() > 1 || layout == kNoLayout) {
      TextTable title;
      title.add_row(
          {{concat('[', layout == kNoLayout ? "no record type" : plan_.file.layouts[layout].name, ']'),
            Tone::kHeading}});
      out += title.render(width, in_colour);
    }
    const TextTable table = across(group);
    const bool fits = table.width() != 0 && table.width() <= (width != 0 ? width : kWidestAcross);
    out += fits ? table.render(width, in_colour) : down(group).render(width, in_colour);
  }
  return out;
}

}  // namespace maskfile
