#include "verify/search/fields.h"

#include <algorithm>

#include "base/unicode.h"
#include "recognise/field_name.h"
#include "verify/text/split_text.h"
#include "verify/text/vocabulary.h"

namespace maskfile::verify {
namespace {

bool gives_places(const FieldRule& rule) {
  return rule.algorithm == "city" || rule.algorithm == "address";
}

bool gives_part_of_name(const FieldRule& rule) {
  return rule.algorithm == "first_name" || rule.algorithm == "last_name";
}

}  // namespace

void SourceCounts::add(const SourceCounts& other) {
  values += other.values;
  distinctive += other.distinctive;
  short_values += other.short_values;
  written += other.written;
  unchanged += other.unchanged;
  unexpected.add(other.unexpected);
  unexpected_values.add(other.unexpected_values);
  changed_unexpectedly += other.changed_unexpectedly;
  chance_of_unchanged += other.chance_of_unchanged;
  kept_invalid.add(other.kept_invalid);
  without_result += other.without_result;
  unchanged_without_result.add(other.unchanged_without_result);
  originals.add(other.originals);
  expected_results.add(other.expected_results);
  results.add(other.results);
}

Source::Source(size_t table_number, const Plan& plan, TargetId id)
    : table(table_number),
      target(id),
      layout(plan.file.targets[id].layout),
      name(plan.file.targets[id].field.name),
      kind(kind_of_field(name)),
      traits(plan.rules[id].rule.traits()),
      holds_names(traits.masks_names || is_person(kind)),
      holds_towns(!traits.masks_names && (is_town(kind) || gives_places(plan.rules[id]))),
      holds_part_of_name(kind == FieldKind::kFirstName || kind == FieldKind::kLastName ||
                         gives_part_of_name(plan.rules[id])) {
  const Target::Action action = plan.file.targets[id].action;
  if (action == Target::Action::kDrop) {
    fate = Fate::kDropped;
  } else if (action == Target::Action::kTotal) {
    fate = Fate::kTotal;
  } else if (traits.keeps_value) {
    fate = Fate::kKept;
  }
}

void PlaceCounts::add_numbers(NumberForm form, uint64_t count) {
  for (auto& [bits, sum] : numbers) {
    if (bits != form.bits) continue;
    sum += count;
    return;
  }
  numbers.emplace_back(form.bits, count);
}

uint64_t PlaceCounts::numbers_of(NumberForm form) const {
  const auto found = std::ranges::find(numbers, form.bits, &std::pair<uint32_t, uint64_t>::first);
  return found != numbers.end() ? found->second : 0;
}

void PlaceCounts::add(const PlaceCounts& other) {
  values += other.values;
  masked_values += other.masked_values;
  for (const auto& [bits, count] : other.numbers) add_numbers({bits}, count);
  identifiers.add(other.identifiers);
}

bool Place::lists_things() const {
  return kind == FieldKind::kPlain || kind == FieldKind::kCompany || kind == FieldKind::kStreet ||
         is_town(kind) || may_look_like_names(kind);
}

FieldKind kind_of_field(std::string_view name) {
  // The end of a path says what it holds, and a hostile one is long.
  constexpr size_t kMostBytes = 256;
  size_t start = name.size() - std::min(name.size(), kMostBytes);
  while (start < name.size() && (name[start] & 0xC0) == 0x80) ++start;
  Buffer text;
  text.append(name.substr(start));
  const FieldKind kind = kind_of_path(text.view());
  if (kind != FieldKind::kUnknown && kind != FieldKind::kPlain && kind != FieldKind::kDescription &&
      kind != FieldKind::kEventDate) {
    return kind;
  }
  SplitText words;
  words.assign(text.view());
  for (size_t i = 0; i < words.size(); ++i) {
    if (is_in(WordList::kFieldsOfRegions, words.word(i))) return FieldKind::kRegion;
    if (is_in(WordList::kFieldsOfThings, words.word(i)) && kind != FieldKind::kEventDate)
      return FieldKind::kPlain;
  }
  return kind;
}

bool is_same_name(std::string_view given, std::string_view name) {
  Arena arena;
  return unicode::fold(trim_spaces(given), arena) == unicode::fold(trim_spaces(name), arena);
}

}  // namespace maskfile::verify
