#include "formats/columns/reordered_names.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {
namespace {

// What a row holds of one layout's names.
struct NamesHeard {
  size_t names = 0;
  size_t others = 0;        // values or words that are none of them
  size_t moved = SIZE_MAX;  // a column whose name stands elsewhere
  bool has_number = false;
  bool has_long_name = false;

  void add_name(std::string_view name) {
    ++names;
    has_long_name = has_long_name || name.size() > 1;
  }
  void add_other(std::string_view text) {
    ++others;
    has_number = has_number || (std::ranges::any_of(text, is_digit) && std::ranges::none_of(text, is_letter));
  }

  // Data holds a few names by chance: `12 State Street`, or the code `B` under columns that are named by
  // letters. So a row with other things in it needs many names, or else `fewest`, more names than others and
  // no number.
  bool is_names_row(const ColumnMap& map, size_t fewest) const {
    constexpr size_t kBeyondChance = 4;
    if (names < 2 || 2 * names < map.names.size()) return false;
    if (others == 0) return true;
    return has_long_name && (names >= kBeyondChance || (names >= fewest && names > others && !has_number));
  }
};

NamesHeard hear_values(std::span<const std::string> values, const ColumnMap& map, bool is_header) {
  NamesHeard heard;
  std::vector<bool> is_found(map.names.size());
  size_t earliest = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i].empty()) continue;
    const std::vector<size_t> places = map.names.find_loosely(values[i]);
    if (places.empty()) {
      heard.add_other(values[i]);
      continue;
    }
    if (!is_found[places.front()]) heard.add_name(values[i]);
    is_found[places.front()] = true;
    const auto place = is_header ? std::ranges::lower_bound(places, earliest) : std::ranges::find(places, i);
    if (place == places.end()) {
      heard.moved = std::min(heard.moved, places.front());
    } else {
      earliest = *place;
    }
  }
  return heard;
}

// `words` starts and ends with a space.
NamesHeard hear_words(const std::string& words, const ColumnMap& map) {
  NamesHeard heard;
  std::string rest = words;
  for (size_t i = 0, from = 0; i < map.names.size(); ++i) {
    const std::string name = concat(' ', map.names.loose()[i], ' ');
    if (map.names.loose()[i].empty() || words.find(name) == words.npos) continue;
    heard.add_name(map.names.loose()[i]);
    size_t at = words.find(name, from);
    if (at != words.npos) {
      from = at + name.size() - 1;
    } else {
      heard.moved = std::min(heard.moved, i);
      at = words.find(name);
    }
    rest.replace(at, name.size(), name.size(), ' ');
  }
  for (size_t begin = rest.find_first_not_of(' '); begin != rest.npos;) {
    const size_t end = rest.find(' ', begin);
    heard.add_other(std::string_view(rest).substr(begin, end - begin));
    begin = rest.find_first_not_of(' ', end);
  }
  return heard;
}

template <class Hear>
std::optional<Problem> judge_names(std::span<const ColumnMap> maps, size_t fewest, const Hear& hear) {
  std::optional<Problem> problem;
  for (const ColumnMap& map : maps) {
    const NamesHeard heard = hear(map);
    if (!heard.is_names_row(map, fewest)) continue;
    // Layouts share names, and each may have a row of its own.
    if (heard.moved == SIZE_MAX && heard.names == map.names.size() && heard.others == 0) return std::nullopt;
    if (!map.masks || heard.moved == SIZE_MAX || problem) continue;
    problem = Problem{
        .cause = concat("the row holds the names of the \"columns\" in another order, with ",
                        in_quotes(map.names.label(heard.moved)), " elsewhere"),
        .fix = "list the columns in the file's order, and declare the row with \"names_row\" or \"header\"",
        .fatal = true};
  }
  return problem;
}

}  // namespace

std::vector<RecordId> top_records(const FileSpec& spec, const Chunk& chunk) {
  std::vector<RecordId> top;
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    const Record& record = chunk.records[id];
    if (record.state == RecordState::kFiller) continue;
    const Section section = record.layout == kNoLayout ? Section::kBody : spec.layouts[record.layout].section;
    if (section != Section::kTrailer) top.push_back(id);
    if (section != Section::kHeader) break;
  }
  return top;
}

std::optional<Problem> find_reordered_names(std::span<const std::string> values,
                                            std::span<const ColumnMap> maps, bool is_header) {
  return judge_names(maps, 2, [&](const ColumnMap& map) { return hear_values(values, map, is_header); });
}

std::optional<Problem> find_reordered_names(std::string_view line, std::span<const ColumnMap> maps) {
  const std::string words = concat(' ', loose_name(line), ' ');
  // Two words may be one value.
  return judge_names(maps, 3, [&](const ColumnMap& map) { return hear_words(words, map); });
}

}  // namespace maskfile
