#include "sets/data_set.h"

#include <algorithm>

#include "base/text.h"
#include "sets/folder/file_pattern.h"
#include "sql/column_type.h"

namespace maskfile::sets {
namespace {

// When several patterns match, the one that says most wins.
enum class Match { kNone, kCatchAll, kWildcard, kExact };

Match best_match(const DataSet& set, const std::vector<std::string>& patterns, const std::string& name) {
  Match best = Match::kNone;
  for (const std::string& pattern : patterns) {
    const bool matches =
        set.is_dump ? matches_wildcard(pattern, name) || matches_wildcard(pattern, concat("public.", name))
                    : matches_path(pattern, name);
    if (!matches) continue;
    best = std::max(best, pattern.find_first_not_of("*/") == pattern.npos ? Match::kCatchAll
                          : pattern == name                               ? Match::kExact
                                                                          : Match::kWildcard);
  }
  return best;
}

}  // namespace

std::string Table::describe(const FieldList& fields) const {
  std::vector<std::string> names;
  for (const size_t field : fields) names.push_back(watched[field]);
  return printable(names.size() == 1 ? concat(name, '.', names[0])
                                     : concat(name, ".(", join(names, ", "), ')'));
}

std::optional<TableId> DataSet::find(std::string_view name) const {
  const auto found = std::ranges::find(tables, name, &Table::name);
  return found == tables.end() ? std::nullopt : std::optional<TableId>(found - tables.begin());
}

TableId DataSet::require(std::string_view name, std::string_view option) const {
  if (const std::optional<TableId> table = find(name)) return *table;
  std::vector<std::string_view> names;
  names.reserve(tables.size());
  for (const Table& table : tables) names.emplace_back(table.name);
  throw Error(Status::kUsage,
              concat(option, ": the set has no table ", in_quotes(name), did_you_mean(name, names)));
}

bool DataSet::is_referred_to(TableId table) const {
  return std::ranges::count(references, table, &Reference::parent) != 0;
}

bool names_field(std::string_view entry, std::string_view field) {
  return matches_wildcard(sql::in_lower_case(std::string(entry)), sql::in_lower_case(std::string(field)));
}

Placement place_part(const DataSet& set, const std::string& name, const std::string& place) {
  Match best = Match::kNone;
  std::vector<TableId> takers;
  for (TableId id = 0; id < set.tables.size(); ++id) {
    const Match match = best_match(set, set.tables[id].files, name);
    if (match > best) takers.clear();
    if (match >= best && match != Match::kNone) takers.push_back(id);
    best = std::max(best, match);
  }
  const Match skipped = best_match(set, set.skip, name);
  const Match copied = best_match(set, set.copy, name);
  if (skipped != Match::kNone && skipped >= std::max(best, copied)) return {Placement::Fate::kSkipped};
  // A table's file is never copied unmasked because a wildcard happens to reach it.
  if (copied != Match::kNone && (takers.empty() || (copied == Match::kExact && best != Match::kExact)))
    return {Placement::Fate::kCopied};
  if (takers.size() == 1) return {Placement::Fate::kMasked, takers[0]};
  if (takers.empty()) {
    throw Error(Status::kData,
                concat(place, ": nothing in the set covers this ", set.is_dump ? "table" : "file",
                       "; add it to ", set.is_dump ? "\"tables\"" : "a table's \"files\"",
                       ", to \"skip\" to leave it out, or to \"copy\" if it holds nothing to mask"));
  }
  throw Error(Status::kUsage,
              concat(place, ": the tables ", in_quotes(set.tables[takers[0]].name), " and ",
                     in_quotes(set.tables[takers[1]].name), " both take it; narrow the \"files\" of one"));
}

}  // namespace maskfile::sets
