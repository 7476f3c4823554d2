// An SSN may be stored as three packed numbers, and a name as twenty items of one letter. No part says what
// it is, so the parts are put together and studied under the name of the whole. A rule sees only one part,
// and cannot shift a date or choose a name, so the parts get cruder rules than the whole would.
#include "init/copybook/split_values.h"

#include <algorithm>
#include <bitset>
#include <utility>

#include "base/text.h"

namespace maskfile::init {
namespace {

using copybook::Item;

struct SplitValue {
  std::string name;
  std::vector<size_t> fields;
  bool is_characters = false;
};

// What the values of one part span.
struct PartExtent {
  std::string greatest;
  std::bitset<256> first_bytes;
  bool is_century = true;

  void add(std::string_view digits) {
    if (std::pair(digits.size(), digits) > std::pair(greatest.size(), std::string_view(greatest)))
      greatest = digits;
    if (!digits.empty()) first_bytes.set(static_cast<uint8_t>(digits[0]));
    is_century &= digits == "0" || digits == "19" || digits == "20";
  }
  bool is_shorter_than_date() const { return greatest.size() < 5; }
  // A day of the year has three digits.
  bool is_month_or_day() const {
    return !is_century && (greatest.size() == 2 ? greatest <= "31" : greatest.size() < 4);
  }
};

// DOB for DOB-YY, and SSN for SSN-2. Empty unless the name ends like that of a part.
std::string_view stem_of(std::string_view name) {
  constexpr std::string_view kEndings[] = {"1",    "2",   "3",    "4",   "CC",   "YY", "CCYY",
                                           "YYYY", "YR",  "YEAR", "MM",  "MO",   "DD", "DA",
                                           "DY",   "DAY", "DDD",  "MTH", "MONTH"};
  const size_t hyphen = name.rfind('-');
  const bool is_part = hyphen != name.npos && std::ranges::count(kEndings, name.substr(hyphen + 1)) != 0;
  return name.substr(0, is_part ? hyphen : 0);
}

class SplitValueMasker {
 public:
  SplitValueMasker(const RecordKind& kind, const mainframe::CodePage& page, KindDraft& draft)
      : kind_(kind), page_(page), draft_(draft), shape_(draft.columns.shape) {}

  void run(const Item& root) {
    find_values(root);
    find_values_without_group();
    if (values_.empty()) return;
    const TableChoices wholes = study();
    for (size_t i = 0; i < values_.size(); ++i) {
      if (calls_for_masking(values_[i], wholes.fields[i])) mask_parts(values_[i], wholes.fields[i]);
    }
  }

 private:
  // Returns the named fields in the item. Inner groups come before those around them.
  std::vector<size_t> find_values(const Item& item) {
    std::vector<size_t> fields;
    const auto& sources = draft_.columns.sources;
    const auto source = std::ranges::find(sources, &item, &KindColumns::Source::item);
    if (source != sources.end() && source->origin == KindColumns::Origin::kItem && !item.name.empty())
      return {static_cast<size_t>(source - sources.begin())};
    for (const Item& child : item.children) {
      const std::vector<size_t> inner = find_values(child);
      fields.insert(fields.end(), inner.begin(), inner.end());
      if (inner.size() != 1 || child.size != 1 || child.occurs < 2) continue;
      const bool fills_group = item.level > 1 && item.children.size() == 1 && !item.name.empty();
      values_.push_back({fills_group ? item.name : shape_.fields()[inner[0]].name, inner, true});
    }
    if (item.level > 1) add_if_numbers({item.name, fields});
    return fields;
  }

  void find_values_without_group() {
    SplitValue value;
    for (size_t id = 0; id < shape_.fields().size(); ++id) {
      const std::string_view stem = stem_of(shape_.fields()[id].name);
      if (stem != value.name) add_if_numbers(std::exchange(value, {std::string(stem)}));
      value.fields.push_back(id);
    }
    add_if_numbers(std::move(value));
  }

  void add_if_numbers(SplitValue value) {
    constexpr size_t kMostParts = 5;
    const auto is_whole_number = [this](size_t id) {
      const std::optional<NumberStorage>& number = shape_.fields()[id].number;
      return number && number->picture.scale == 0;
    };
    if (!value.name.empty() && value.fields.size() > 1 && value.fields.size() <= kMostParts &&
        std::ranges::all_of(value.fields, is_whole_number)) {
      values_.push_back(std::move(value));
    }
  }

  std::string joined(const SplitValue& value, const RecordValues& read) const {
    std::string whole;
    if (value.is_characters) {
      for (const std::string_view character : read[value.fields[0]])
        whole += character.empty() ? " " : character;
      return std::string(trim_spaces(whole));
    }
    for (const size_t id : value.fields) {
      if (read[id].empty()) return "";
      // A month is often declared with four digits.
      const size_t width = std::min(std::max<size_t>(extents_[id].greatest.size(), 2),
                                    static_cast<size_t>(shape_.fields()[id].number->picture.size));
      whole.append(width - std::min(width, read[id][0].size()), '0').append(read[id][0]);
    }
    return whole.find_first_not_of('0') == whole.npos ? "" : whole;
  }

  TableChoices study() {
    read_records(shape_, kind_, page_, [this](const RecordValues& read) {
      for (size_t id = 0; id < read.size(); ++id) {
        for (const std::string_view part : read[id]) extents_[id].add(part);
      }
    });
    std::vector<Column> columns;
    columns.reserve(values_.size());
    for (const SplitValue& value : values_) columns.push_back(Column{value.name});
    TableStudy table(kind_.name, columns);
    std::vector<std::string> row(values_.size());
    read_records(shape_, kind_, page_, [&](const RecordValues& read) {
      for (size_t i = 0; i < values_.size(); ++i) row[i] = joined(values_[i], read);
      table.add(row);
    });
    return table.choose();
  }

  static bool is_date(const FieldChoice& whole) {
    return whole.kind == FieldKind::kBirthDate || whole.algorithm.starts_with("date_");
  }

  bool calls_for_masking(const SplitValue& value, const FieldChoice& whole) const {
    if (!whole.rule) return false;
    // A table of a few different characters holds flags.
    constexpr size_t kMostFlags = 5;
    if (value.is_characters) {
      return (is_person(whole.kind) && !whole.is_unsure) ||
             extents_[value.fields[0]].first_bytes.count() > kMostFlags;
    }
    if (is_date(whole) || whole.algorithm == "us_ssn" || whole.algorithm == "card") return true;
    // Any few numbers put together are long and distinct.
    const auto is_masked = [this](size_t id) { return draft_.study.choices.fields[id].rule.has_value(); };
    return whole.kind != FieldKind::kUnknown && whole.algorithm != "noise" &&
           std::ranges::none_of(value.fields, is_masked);
  }

  void mask_parts(const SplitValue& value, const FieldChoice& whole) {
    const std::string reason = concat("it is a part of ", value.name, ", where ", whole.reason);
    for (const size_t id : value.fields) {
      FieldChoice& choice = draft_.study.choices.fields[id];
      const mainframe::Field& field = shape_.fields()[id];
      // A month that is named like a date of birth is still no date.
      if (is_date(whole) && choice.algorithm.starts_with("date_") && extents_[id].is_shorter_than_date())
        choice = {field.name};
      if (draft_.must_stay[id] || (choice.rule && !value.is_characters)) continue;
      if (value.is_characters) {
        // A keyed rule would give each letter one substitute, which is easily undone.
        set_rule("constant", reason, choice);
        choice.rule->add("value", Json::string(field.number ? "0" : "X"));
      } else if (!is_date(whole)) {
        scramble_field(field, reason, choice);
      } else if (extents_[id].is_month_or_day()) {
        // The first of January is a date in any year, and zero stays unset.
        set_rule("clamp", reason, choice);
        choice.rule->add("max", Json::count(1));
      }
      choice.is_unsure = choice.rule && whole.is_unsure;
    }
  }

  const RecordKind& kind_;
  const mainframe::CodePage& page_;
  KindDraft& draft_;
  const mainframe::RecordShape& shape_;
  std::vector<SplitValue> values_;
  std::vector<PartExtent> extents_{shape_.fields().size()};
};

}  // namespace

void mask_split_values(const Item& root, const RecordKind& kind, const mainframe::CodePage& page,
                       KindDraft& draft) {
  SplitValueMasker(kind, page, draft).run(root);
}

}  // namespace maskfile::init
