#include "formats/mainframe/record_shape.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "formats/columns/column_map.h"
#include "formats/mainframe/column_field.h"

namespace maskfile::mainframe {

class RecordShape::Reading {
 public:
  Reading(RecordShape& shape, Mistakes& mistakes) : shape_(shape), mistakes_(mistakes) {}

  void read_parts(const Json& columns, size_t times, bool repeats, Part& group) {
    for (const Json& column : columns.items) {
      Part& part = group.parts.emplace_back();
      const bool is_table = column.find("occurs") != nullptr;
      if (is_table) part.occurs = count_in(column, "occurs");
      if (const Json* name = column.find("depending_on")) read_counter(*name, is_table, part);
      // Capped, so that tables within tables cannot overflow.
      const size_t all_times = std::min(times * part.occurs, kMaxFields + 1);
      if (const Json* inner = column.find("columns")) {
        check_group(column, mistakes_);
        read_parts(*inner, all_times, repeats || is_table, part);
        continue;
      }
      part.field = shape_.fields_.size();
      Field& field = shape_.fields_.emplace_back(read_field(column, mistakes_));
      field.repeats = repeats || is_table;
      placements_ += all_times;
      bytes_ += all_times * field.width;
    }
  }

  bool is_too_large() const { return placements_ > kMaxFields || bytes_ > size_t{1} << 30; }

 private:
  void read_counter(const Json& name, bool is_table, Part& part) {
    std::vector<Field>& fields = shape_.fields_;
    const auto counter = std::ranges::find(fields, name.text, &Field::name);
    if (!is_table) return mistakes_.add(name, "needs \"occurs\", the most items that there can be");
    if (counter == fields.end() || counter->repeats || !counter->number ||
        counter->number->picture.scale != 0) {
      return mistakes_.add(name,
                           "must name an earlier column that has the \"pic\" of a whole number, and is "
                           "in no table");
    }
    counter->counts_items = true;
    part.counter = counter - fields.begin();
  }

  RecordShape& shape_;
  Mistakes& mistakes_;
  size_t placements_ = 0;
  size_t bytes_ = 0;
};

class RecordShape::Placing {
 public:
  // Without a record, every table is at its longest.
  Placing(const RecordShape& shape, std::optional<std::string_view> record, bool is_ebcdic,
          std::vector<Placement>& placements)
      : fields_(shape.fields_), record_(record), is_ebcdic_(is_ebcdic), placements_(placements) {
    placements_.clear();
  }

  std::optional<size_t> place(const Part& part) {
    const size_t count = part.counter == kNone || !record_ ? part.occurs : read_count(part.counter);
    if (part.counter != kNone) first_varying = std::min<size_t>(first_varying, offset_);
    if (count > part.occurs) return part.counter;
    for (size_t i = 0; i < count; ++i) {
      if (part.field != kNone) {
        const auto width = static_cast<uint32_t>(fields_[part.field].width);
        placements_.push_back({static_cast<uint32_t>(part.field), offset_, width});
        offset_ += width;
      }
      for (const Part& inner : part.parts) {
        if (const std::optional<size_t> counter = place(inner)) return counter;
      }
    }
    return std::nullopt;
  }

  size_t first_varying = kNone;  // the offset of the first table that has a count

 private:
  // kNone if the field holds no count.
  size_t read_count(size_t field) const {
    const Placement& counter = *std::ranges::find(placements_, field, &Placement::field);
    if (counter.offset + counter.width > record_->size()) return kNone;
    char text[NumberCodec::kLongestText];
    const size_t size = NumberCodec(*fields_[field].number, is_ebcdic_)
                            .read(&(*record_)[counter.offset], 0, text)
                            .value_or(0);
    size_t count = kNone;
    std::from_chars(text, text + size, count);
    return count;
  }

  const std::vector<Field>& fields_;
  std::optional<std::string_view> record_;
  bool is_ebcdic_;
  std::vector<Placement>& placements_;
  uint32_t offset_ = 0;
};

RecordShape::RecordShape(const Json& columns, Mistakes& mistakes) {
  Reading reading(*this, mistakes);
  reading.read_parts(columns, 1, false, root_);
  if (reading.is_too_large()) {
    mistakes.add(columns,
                 concat("a record may have ", kMaxFields, " fields and 1 GiB at most, tables included"));
  } else {
    place_fullest();
  }
}

RecordShape::RecordShape(const std::vector<ColumnSpec>& columns) {
  for (const ColumnSpec& column : columns) {
    root_.parts.push_back({.field = fields_.size()});
    fields_.push_back({.name = column.name, .width = column.width, .right_aligned = column.right_aligned});
  }
  place_fullest();
}

void RecordShape::place_fullest() {
  Placing placing(*this, std::nullopt, false, fullest_);
  placing.place(root_);
  steady_width_ = placing.first_varying;
  for (auto placement = fullest_.rbegin(); placement != fullest_.rend(); ++placement)
    fields_[placement->field].offset = placement->offset;
}

std::vector<ColumnSpec> RecordShape::columns() const {
  std::vector<ColumnSpec> columns;
  columns.reserve(fields_.size());
  for (const Field& field : fields_) columns.push_back({field.name, 0, field.right_aligned});
  for (const Placement& placement : fullest_) columns[placement.field].width += placement.width;
  return columns;
}

void RecordShape::keep_only(const std::vector<ColumnSpec>& left) {
  std::vector<Field> staying;
  std::vector<size_t> numbers;
  for (const ColumnSpec& column : columns()) {
    const size_t next = staying.size();
    const bool stays =
        next < left.size() && left[next].name == column.name && left[next].width == column.width;
    if (stays) staying.push_back(fields_[numbers.size()]);
    numbers.push_back(stays ? next : kNone);
  }
  fields_ = std::move(staying);
  renumber(root_, numbers);
  place_fullest();
}

void RecordShape::renumber(Part& part, const std::vector<size_t>& numbers) {
  if (part.field != kNone) part.field = numbers[part.field];
  if (part.counter != kNone) part.counter = numbers[part.counter];
  for (Part& inner : part.parts) renumber(inner, numbers);
}

std::optional<size_t> RecordShape::place(std::string_view record, bool is_ebcdic,
                                         std::vector<Placement>& placements) const {
  return Placing(*this, record, is_ebcdic, placements).place(root_);
}

}  // namespace maskfile::mainframe
