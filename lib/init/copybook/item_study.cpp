#include "init/copybook/item_study.h"

#include <algorithm>

#include "base/text.h"
#include "formats/mainframe/field_values.h"
#include "init/copybook/digit_dates.h"
#include "values/decimal.h"

namespace maskfile::init {
namespace {

using mainframe::Field;

std::vector<Column> columns_to_study(const std::vector<Field>& fields) {
  std::vector<Column> columns;
  for (const Field& field : fields) {
    ColumnHints& hints = columns.emplace_back(Column{field.name}).hints;
    if (!field.number) {
      hints.max_length = field.width;
    } else if (field.number->picture.scale > 0) {
      // Whole numbers get no type, since COBOL keeps dates, ZIP codes and card numbers in them too.
      hints.type = ColumnHints::Type::kDecimal;
    }
  }
  return columns;
}

void add_words(std::string_view value, std::set<std::string>& words) {
  constexpr size_t kMostWords = 4000;
  constexpr size_t kShortestWord = 4;
  while (!value.empty() && words.size() < kMostWords) {
    std::string word(value.begin(), std::ranges::find_if_not(value, is_letter));
    value.remove_prefix(std::min(word.size() + 1, value.size()));
    std::ranges::transform(word, word.begin(), to_lower);
    if (word.size() >= kShortestWord) words.insert(std::move(word));
  }
}

class FieldsStudy {
 public:
  FieldsStudy(const std::vector<Field>& fields, const RecordKind& kind, const mainframe::CodePage& page)
      : fields_(fields), page_(page), study_(kind.name, columns_to_study(fields)) {
    found_.words.resize(fields.size());
    found_.is_all_digits.resize(fields.size());
    found_.has_values = found_.has_control_bytes = found_.is_all_digits;
  }

  // Each further item of a table goes into a further row.
  void add(std::string_view record, std::span<const mainframe::Placement> placements) {
    constexpr size_t kMostItems = 12;
    arena_.clear();
    std::vector<std::vector<std::string>> rows;
    std::vector<size_t> seen(fields_.size());
    for (const auto [field, offset, width] : placements) {
      const std::string_view value = read(field, bytes_at(record, offset, width));
      if ((value.empty() && !rows.empty()) || seen[field] == kMostItems) continue;
      if (seen[field] == rows.size()) rows.emplace_back(fields_.size());
      rows[seen[field]++][field] = value;
    }
    for (const std::vector<std::string>& row : rows) study_.add(row);
  }

  ColumnStudy finish() {
    found_.choices = study_.choose();
    for (size_t id = 0; id < dates_.size(); ++id) dates_[id].correct(found_.choices.fields[id]);
    return std::move(found_);
  }

 private:
  std::string_view read(size_t id, std::string_view bytes) {
    constexpr size_t kShortestDate = 6;
    const Field& field = fields_[id];
    // A ZIP code, an SSN or a date is known only with the zeros in front of it.
    const bool shows_zeros = field.number && field.number->usage == Usage::kZoned &&
                             !field.number->picture.is_signed && field.number->picture.scale == 0;
    const std::string_view value =
        mainframe::read_value(field, bytes, shows_zeros ? field.width : 0, page_, arena_).value_or("");
    const bool is_unset = field.number && field.number->picture.size >= kShortestDate &&
                          value.find_first_not_of('0') == value.npos;
    if (value.empty() || is_unset) return {};
    found_.is_all_digits[id] =
        (found_.is_all_digits[id] || !found_.has_values[id]) && std::ranges::all_of(value, is_digit);
    found_.has_values[id] = true;
    dates_[id].add(value);
    add_words(value, found_.words[id]);
    if (std::ranges::any_of(value, [](uint8_t c) { return c < ' '; })) found_.has_control_bytes[id] = true;
    return value;
  }

  const std::vector<Field>& fields_;
  const mainframe::CodePage& page_;
  TableStudy study_;
  ColumnStudy found_;
  std::vector<DigitDates> dates_{fields_.size()};
  Arena arena_;
};

}  // namespace

ColumnStudy study_columns(const mainframe::RecordShape& shape, const RecordKind& kind,
                          const mainframe::CodePage& page) {
  FieldsStudy study(shape.fields(), kind, page);
  std::vector<mainframe::Placement> placements;
  for (const std::string_view record : kind.records) {
    shape.place(record, page.is_ebcdic(), placements);
    study.add(record, placements);
  }
  return study.finish();
}

ColumnStudy study_views(const std::vector<Field>& views, const RecordKind& kind, size_t steady_width,
                        const mainframe::CodePage& page) {
  if (views.empty()) return {};
  FieldsStudy study(views, kind, page);
  std::vector<mainframe::Placement> placements;
  for (uint32_t id = 0; id < views.size(); ++id) {
    if (views[id].offset <= steady_width)
      placements.push_back(
          {id, static_cast<uint32_t>(views[id].offset), static_cast<uint32_t>(views[id].width)});
  }
  for (const std::string_view record : kind.records) study.add(record, placements);
  return study.finish();
}

void read_records(const mainframe::RecordShape& shape, const RecordKind& kind,
                  const mainframe::CodePage& page, const std::function<void(const RecordValues&)>& take) {
  std::vector<mainframe::Placement> placements;
  RecordValues values(shape.fields().size());
  Arena arena;
  for (const std::string_view record : kind.records) {
    arena.clear();
    for (std::vector<std::string_view>& occurrences : values) occurrences.clear();
    shape.place(record, page.is_ebcdic(), placements);
    for (const auto [id, offset, width] : placements) {
      const std::string_view bytes = bytes_at(record, offset, width);
      values[id].push_back(mainframe::read_value(shape.fields()[id], bytes, 0, page, arena).value_or(""));
    }
    take(values);
  }
}

std::pair<std::string, std::string> limits_of(const NumberStorage& number) {
  const Picture& picture = number.picture;
  Int128 most = power_of_ten(static_cast<int>(picture.size)) - 1;
  if (number.usage == Usage::kNativeBinary)
    most = (Int128{1} << (8 * number.width - (picture.is_signed ? 1 : 0))) - 1;
  const std::string text =
      concat(to_string({most, std::max(picture.scale, 0)}), std::string(std::max(-picture.scale, 0), '0'));
  return {picture.is_signed ? concat('-', text) : "0", text};
}

}  // namespace maskfile::init
