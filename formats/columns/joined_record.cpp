#include "formats/columns/joined_record.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

// Headers and comments often give the time of the export.
bool is_identifier_not_time(std::string_view text) {
  constexpr ptrdiff_t kDigitsOfTime = 12;
  const bool is_time = text.find(':') != text.npos ||
                       (text.starts_with("20") && std::ranges::count_if(text, is_digit) >= kDigitsOfTime);
  return is_surely_a_value(text) && !is_time;
}

bool holds_letters(std::string_view text) {
  return std::ranges::any_of(text, is_letter);
}

bool are_of_one_kind(std::string_view a, std::string_view b) {
  return holds_letters(a) == holds_letters(b) &&
         std::ranges::any_of(a, is_digit) == std::ranges::any_of(b, is_digit);
}

bool are_like_identifiers(std::string_view a, std::string_view b) {
  if (!is_identifier_not_time(a) || !is_identifier_not_time(b)) return false;
  if (a.find('@') != a.npos) return b.find('@') != b.npos;
  return std::ranges::equal(a, b, [](char x, char y) { return x == y || (is_digit(x) && is_digit(y)); });
}

}  // namespace

bool look_ahead(const Format& format, const FileSetting& setting, Chunk& chunk, bool at_end, size_t most,
                const std::function<bool(const Record&)>& take) {
  const size_t framed = chunk.records.size();
  bool needs_more = false;
  for (size_t taken = 0; taken < most;) {
    const size_t next = chunk.records.size();
    format.frame(chunk, {chunk.bytes.size(), at_end, false, 1});
    if (chunk.records.size() == next) {
      needs_more =
          !at_end && chunk.bytes.size() - chunk.framed_size() <= setting.max_record_size + kLineEndRoom;
      break;
    }
    // The run ends at a record that is too long, whether or not all of it has been read yet.
    if (chunk.text(chunk.records.back()).size() > setting.max_record_size) break;
    if (format.is_filler(chunk, chunk.records.back())) continue;
    if (!take(chunk.records.back())) break;
    ++taken;
  }
  chunk.unframe(framed);
  return !needs_more;
}

bool is_surely_a_value(std::string_view text) {
  constexpr ptrdiff_t kDigitsOfDate = 8;
  return text.find('@') != text.npos ||
         (std::ranges::count_if(text, is_digit) > kDigitsOfDate && !holds_letters(text));
}

std::optional<FindKind> personal_identifier_kind(std::string_view value) {
  const std::optional<FindKind> kind = utf8::is_valid(value) ? recognise_identifier(value) : std::nullopt;
  return kind == FindKind::kPhone || kind == FindKind::kIp ? std::nullopt : kind;
}

size_t records_to_compare(const FileSpec& spec) {
  return std::ranges::count(spec.layouts, Section::kBody, &LayoutSpec::section) == 1 ? 1 : 4;
}

bool is_like_record(std::span<const std::string> tail, std::span<const std::string> record,
                    bool follows_tag) {
  size_t words = 0;
  size_t numbers = 0;
  size_t unlike = 0;
  bool has_identifier = false;
  for (size_t i = 0; i < tail.size() && i < record.size(); ++i) {
    if (tail[i].empty() || record[i].empty()) continue;
    if (are_like_identifiers(tail[i], record[i])) {
      has_identifier = true;
    } else if (!are_of_one_kind(tail[i], record[i])) {
      ++unlike;
      continue;
    }
    ++(holds_letters(tail[i]) ? words : numbers);
  }
  const size_t alike = words + numbers;
  if (alike < 3 * unlike) return false;
  return has_identifier || follows_tag ? alike >= 2 : alike >= 4 && words != 0 && numbers != 0;
}

size_t count_shared_words(std::span<const std::string> tail, std::span<const std::string> record) {
  size_t count = 0;
  for (size_t i = 0; i < tail.size() && i < record.size(); ++i)
    count += holds_letters(tail[i]) && holds_letters(record[i]) ? 1 : 0;
  return count;
}

bool has_identifier_to_mask(std::span<const std::string> tail, const ColumnMap& map) {
  return std::ranges::any_of(map.steps, [tail](const ColumnMap::Step& step) {
    return step.position < tail.size() && is_identifier_not_time(tail[step.position]);
  });
}

bool could_hide_record(const FileSpec& spec, std::span<const ColumnMap> maps, LayoutId layout) {
  if (spec.layouts[layout].ragged || std::ranges::any_of(maps[layout].steps, &ColumnMap::Step::rest))
    return false;
  for (size_t id = 0; id < maps.size(); ++id) {
    if (spec.layouts[id].section == Section::kBody && maps[id].masks) return true;
  }
  return false;
}

std::optional<RecordId> header_to_check(const FileSpec& spec, std::span<const ColumnMap> maps,
                                        const Chunk& chunk) {
  if (chunk.records.empty() || chunk.records.back().layout == kNoLayout) return std::nullopt;
  if (!could_hide_record(spec, maps, chunk.records.back().layout)) return std::nullopt;
  return static_cast<RecordId>(chunk.records.size() - 1);
}

std::vector<RecordId> trailers_to_check(const FileSpec& spec, std::span<const ColumnMap> maps,
                                        const Chunk& chunk) {
  std::vector<RecordId> trailers;
  for (auto id = static_cast<RecordId>(chunk.records.size()); id-- != 0;) {
    const Record& record = chunk.records[id];
    if (record.state == RecordState::kFiller) continue;
    if (record.layout == kNoLayout || spec.layouts[record.layout].section != Section::kTrailer) break;
    if (record.state == RecordState::kLive && could_hide_record(spec, maps, record.layout))
      trailers.insert(trailers.begin(), id);
  }
  return trailers;
}

Problem record_joined_to(std::string_view line) {
  return {concat("the ", line,
                 " seems to have lost its line end and taken in a record, which would pass unmasked"),
          concat("mend the file; if all of it is the ", line, ", list the ", line,
                 "'s \"columns\", or give it \"ragged\": true")};
}

Problem record_joined_to_comment() {
  return {"the comment seems to have lost its line end and taken in a record, which would pass unmasked",
          "mend the file, or remove the line"};
}

}  // namespace maskfile
