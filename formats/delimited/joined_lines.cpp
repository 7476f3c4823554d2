#include "formats/delimited/joined_lines.h"

#include <algorithm>

#include "base/text.h"
#include "formats/columns/joined_record.h"

namespace maskfile::delimited {
namespace {

using Values = std::span<const std::string>;

// A number, or a letter or two after other letters, would be there by chance too often.
bool ends_in_tag(std::string_view value, std::string_view tag) {
  return value.size() > tag.size() && value.ends_with(tag) && std::ranges::any_of(tag, is_letter) &&
         (tag.size() > 2 || is_digit(value[value.size() - tag.size() - 1]));
}

// Sure enough with no other sign: `12C` and `LeedsC`, but not `ABC` or `NUM_C`.
bool ends_in_tag_at_seam(std::string_view value, std::string_view tag) {
  if (value.size() <= tag.size() || !value.ends_with(tag) || tag.empty() || !is_letter(tag[0])) return false;
  const char before = value[value.size() - tag.size() - 1];
  return is_digit(before) || (is_lower(before) && !is_lower(tag[0]));
}

// The header has at least as many values as the record.
bool ends_like_record(Values header, Values record) {
  const Values tail = header.last(record.size());
  const bool follows_tag = ends_in_tag(tail[0], record[0]);
  // A line that is a record from end to end is rather one in a missing header's place.
  return (follows_tag || header.size() > record.size()) &&
         is_like_record(tail.subspan(1), record.subspan(1), follows_tag);
}

bool is_one_record_longer(const Table& table, size_t fields, size_t own_fields) {
  return own_fields > 1 && std::ranges::any_of(table.maps, [&](const ColumnMap& map) {
           return map.masks && fields + 1 == own_fields + map.count;
         });
}

// An email address, SSN or the like, unless the sample shows that the position holds something else.
bool is_expected_identifier(std::string_view value, Values sample, size_t position) {
  const std::optional<FindKind> kind = personal_identifier_kind(value);
  return kind && (position >= sample.size() || sample[position].empty() ||
                  kind == personal_identifier_kind(sample[position]));
}

// Asks of the end of one line whether it is a record of one layout.
class TailTest {
 public:
  TailTest(const Table& table, size_t own, size_t layout)
      : own_(table.setting.spec.layouts[own]),
        own_map_(table.maps[own]),
        tags_(table.setting.spec.layouts[layout].tags),
        map_(table.maps[layout]),
        is_own_layout_(layout == own),
        sample_(is_own_layout_ ? Values() : table.first_records.of(layout)),
        count_(map_.count != 0 ? map_.count : sample_.size()) {}

  bool holds_for(Values line) const {
    // No sample has been seen yet, so only a tag can tell.
    if (own_.section == Section::kHeader && tags_.empty()) return false;
    // The first value has passed the line's own `when`, so only a loose one allows a seam in it.
    const size_t earliest = own_.section == Section::kTrailer && own_.tags.empty() ? 0 : 1;
    if (count_ != 0 && !map_.ragged)
      return line.size() >= earliest + count_ && is_record(line, line.size() - count_);
    for (size_t seam = earliest; seam + 1 < line.size(); ++seam) {
      if (is_record(line, seam)) return true;
    }
    return false;
  }

 private:
  bool is_record(Values line, size_t seam) const {
    const Values tail = line.subspan(seam);
    const auto ends_first_value = [&](const std::string& tag) { return tail[0].ends_with(tag); };
    if (tags_.empty() ? tail.size() != (is_own_layout_ ? seam + 1 : count_)
                      : std::ranges::none_of(tags_, ends_first_value))
      return false;
    bool has_masked_value = false;
    for (const ColumnMap::Step& step : map_.steps) {
      if (step.position == 0 || step.position >= tail.size() || tail[step.position].empty()) continue;
      if (!own_map_.is_kept(seam + step.position)) continue;
      has_masked_value = true;
      if (is_expected_identifier(tail[step.position], is_own_layout_ ? line : sample_, step.position))
        return true;
    }
    if (!has_masked_value) return false;
    if (std::ranges::any_of(tags_, [&](const std::string& tag) { return ends_in_tag_at_seam(tail[0], tag); }))
      return true;
    // Records of two types are often alike, and so are a row of totals and the rows above it.
    const bool may_compare = seam != 0 && (!tags_.empty() || own_.section == Section::kTrailer);
    return may_compare && sample_.size() == tail.size() &&
           count_shared_words(tail.subspan(1), sample_.subspan(1)) >= (tags_.empty() ? 2 : 1) &&
           is_like_record(tail.subspan(1), sample_.subspan(1), false);
  }

  const LayoutSpec& own_;
  const ColumnMap& own_map_;
  const std::vector<std::string>& tags_;
  const ColumnMap& map_;
  const bool is_own_layout_;
  const Values sample_;
  const size_t count_;  // of the layout's fields; 0 if unknown
};

}  // namespace

bool ends_in_masked_record(const Table& table, Values line, size_t own) {
  for (size_t id = 0; id < table.maps.size(); ++id) {
    if (table.setting.spec.layouts[id].section == Section::kBody && table.maps[id].masks &&
        TailTest(table, own, id).holds_for(line))
      return true;
  }
  return false;
}

bool check_for_joined_header(const Format& format, const Table& table, Chunk& chunk, bool at_end) {
  const FileSpec& spec = table.setting.spec;
  const std::optional<RecordId> id = header_to_check(spec, table.maps, chunk);
  if (!id) return true;
  const Record header = chunk.records[*id];
  const size_t fields = header.cut_count + 1;
  const size_t own = spec.layouts[header.layout].columns.size();
  if (fields < 3 || fields <= own || fields > kMaxFields) return true;
  const std::vector<std::string> values = values_of(table.dialect, Row(table.dialect, chunk, header));
  bool is_joined =
      is_one_record_longer(table, fields, own) || ends_in_masked_record(table, values, header.layout);
  const bool has_all =
      look_ahead(format, table.setting, chunk, at_end, records_to_compare(spec), [&](const Record& next) {
        is_joined = is_joined ||
                    (next.cut_count < fields &&
                     ends_like_record(values, values_of(table.dialect, Row(table.dialect, chunk, next))));
        return !is_joined;
      });
  if (has_all && is_joined)
    chunk.doubt(spec, Doubt::kUnprovenTop, *id, [] { return record_joined_to("header"); });
  return has_all;
}

void check_for_joined_trailers(const Table& table, Chunk& chunk) {
  const FileSpec& spec = table.setting.spec;
  for (const RecordId id : trailers_to_check(spec, table.maps, chunk)) {
    const Record& trailer = chunk.records[id];
    const size_t fields = trailer.cut_count + 1;
    const size_t own = spec.layouts[trailer.layout].columns.size();
    if (fields <= own || fields > kMaxFields) continue;
    if (is_one_record_longer(table, fields, own) ||
        ends_in_masked_record(table, values_of(table.dialect, Row(table.dialect, chunk, trailer)),
                              trailer.layout))
      chunk.doubt(spec, Doubt::kSwallowedRecord, id, [] { return record_joined_to("trailer"); });
  }
}

}  // namespace maskfile::delimited
