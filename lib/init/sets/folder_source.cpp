// Files are parts of one table if their names differ only in a number or a date, and their first lines agree.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.h"
#include "init/sets/joined_input.h"
#include "init/sets/sources.h"
#include "init/sets/table_names.h"
#include "sets/folder/file_pattern.h"
#include "sets/folder/listing.h"
#include "sql/column_type.h"

namespace maskfile::init {
namespace {

constexpr size_t kLargestDdl = 256 << 20;
constexpr std::string_view kDelimiters = ",;|\t";

struct DataFile {
  sets::ListedFile listed;
  FileName name;
  std::string first_line;
};

// What the parts of a table have in common: their row of names, if they seem to have one.
std::string signature_of(const std::string& line) {
  const auto is_number_start = [](char before, char c) {
    return is_digit(c) && !is_alphanumeric(before) && before != '_';
  };
  const bool is_data = line.empty() || line[0] == '{' || is_digit(line[0]) ||
                       std::ranges::adjacent_find(line, is_number_start) != line.end();
  return is_data ? "" : line;
}

bool holds_only_ddl(std::string_view text) {
  for (const sql::Flavour flavour = sql::flavour_of(text); !text.empty();) {
    const sql::Statement statement = sql::scan_statement(text, flavour);
    for (const std::string_view word : {"insert", "copy", "replace", "update"}) {
      if (statement.starts_with({word})) return false;
    }
    text.remove_prefix(statement.end);
  }
  return true;
}

class FolderSurvey {
 public:
  explicit FolderSurvey(const SetRequest& request) : request_(request) {
    set_.encoding = request.encoding;
    if (request.schema) set_.read_schema(read_ddl(*request.schema), *request.schema);
  }

  SourceSet run() {
    for (const sets::ListedFile& file : sets::list_files(request_.path, sets::Links::kFollowed))
      sort_file(file);
    // By name, ending and signature.
    std::map<std::array<std::string, 3>, std::vector<const DataFile*>> groups;
    for (const DataFile& file : files_)
      groups[{table_name_for(file.name), file.name.ending, signature_of(file.first_line)}].push_back(&file);
    // An empty file has no first line to go by.
    for (auto& [identity, files] : groups) {
      const auto next = groups.upper_bound(identity);
      const auto is_empty = [](const DataFile* file) { return file->first_line.empty(); };
      if (next == groups.end() || next->first[0] != identity[0] || next->first[1] != identity[1] ||
          !std::ranges::all_of(files, is_empty)) {
        add_table(identity[0], files);
      } else {
        next->second.insert(next->second.end(), files.begin(), files.end());
      }
    }
    return std::move(set_);
  }

 private:
  std::string path_of(const sets::ListedFile& file) const { return sets::path_in(request_.path, file.path); }

  static void add_once(std::vector<std::string>& patterns, const std::string& pattern) {
    if (std::ranges::count(patterns, pattern) == 0) patterns.push_back(pattern);
  }

  void skip_with_warning(const sets::ListedFile& file, const std::string& why) {
    set_.skip.push_back(file.path);
    set_.warnings.push_back(concat(why, "; the draft skips it"));
  }

  void sort_file(const sets::ListedFile& file) {
    const FileName name = parse_file_name(file.path);
    const std::string ending = sql::in_lower_case(name.ending);
    const std::string stem = sql::in_lower_case(name.stem);
    if (concat('/', file.path).find("/.") != std::string::npos) return add_once(set_.skip, "**/.*");
    if (stem.starts_with('_') && ending.empty()) return add_once(set_.skip, "**/" + name.stem);
    if (is_listed(NameList::kNotData, ending)) return add_once(set_.skip, "**/*" + name.ending);
    if (!file.is_regular)
      return skip_with_warning(file, concat(printable(path_of(file)), " is no regular file"));
    if (stem == "readme" || stem == "license" || stem == "licence") return set_.copy.push_back(file.path);
    try {
      if (ending == ".sql" || ending == ".ddl") return sort_sql_file(file);
      const std::string start = read_start(*open_input(path_of(file), request_.encoding), 64 << 10);
      if (ending == ".md" || (ending == ".json" && start.find("\"tables\"") < 512) || ending == ".key")
        return skip_with_warning(file, concat(printable(path_of(file)), " does not look like a table"));
      const size_t bom = start.starts_with("\xEF\xBB\xBF") ? 3 : 0;
      files_.push_back({file, name, start.substr(bom, start.find_first_of("\r\n") - bom)});
    } catch (const Error& error) {
      // A table that is damaged must not go missing with a mere warning.
      if (std::string_view(error.what()).find("not a text file") == std::string_view::npos ||
          file.path == "toc.dat")
        throw;
      skip_with_warning(file, error.what());
    }
  }

  // `mysqldump --tab` leaves each table's DDL beside its rows.
  void sort_sql_file(const sets::ListedFile& file) {
    const std::string text = file.size > kLargestDdl / 8 ? "insert" : read_ddl(path_of(file));
    if (!holds_only_ddl(text))
      return skip_with_warning(
          file, concat(printable(path_of(file)), " is a dump with data, which is a set of its own"));
    set_.copy.push_back(file.path);
    if (!request_.schema) set_.read_schema(text, path_of(file));
    // MySQL spells a name's spaces and accents with `@` in the names of its files.
    if (file.path.find('@') == std::string::npos) return;
    if (const sql::Schema own = sql::read_schema(text); own.tables.size() == 1)
      spelled_names_[parse_file_name(file.path).stem] = own.tables.front().name;
  }

  const sql::Table* definition_of(const std::string& name, const FileName& file) const {
    if (const auto spelled = spelled_names_.find(name); spelled != spelled_names_.end())
      return set_.schema->find(spelled->second);
    const size_t dot = name.rfind('.');
    const std::string folder = file.folder.substr(0, file.folder.find('/'));
    for (const sql::Name& guess : {sql::Name{folder, name}, sql::Name{"", name},
                                   sql::Name{name.substr(0, dot), name.substr(dot + 1)}}) {
      if (const sql::Table* table = set_.schema->find(guess)) return table;
    }
    return nullptr;
  }

  std::string table_name_for(const FileName& file) const {
    const sql::Table* table = definition_of(file.stem, file);
    if (table == nullptr) table = definition_of(file.base, file);
    if (table != nullptr && table->partition_of && set_.schema->find(*table->partition_of) != nullptr)
      return table->partition_of->text();
    return table != nullptr ? table->name.text() : file.base;
  }

  void add_table(const std::string& base, std::vector<const DataFile*> files) {
    std::ranges::stable_sort(files, std::greater<>(), [](const DataFile* file) { return file->listed.size; });
    const DataFile& first = *files.front();
    SourceTable table{
        .name = base, .place = path_of(first.listed), .defined = definition_of(base, first.name)};
    // A lone `icd10.csv` is no tenth part.
    const bool is_lone =
        files.size() == 1 && first.name.stem.size() <= first.name.base.size() + 2 &&
        first.name.stem.starts_with(first.name.base) && !first.name.stem.empty() &&
        is_digit(first.name.stem[std::min(first.name.base.size(), first.name.stem.size() - 1)]);
    if (is_lone && table.defined == nullptr) table.name = first.name.stem;
    while (std::ranges::count(set_.tables, table.name, &SourceTable::name) != 0)
      table.name = table.name == base ? concat(first.name.folder, first.name.stem, first.name.ending)
                                      : table.name + '_';
    table.files = patterns_for(files, is_lone);

    std::vector<std::string> paths;
    paths.reserve(files.size());
    for (const DataFile* file : files) paths.push_back(path_of(file->listed));
    const auto open_part = [paths, encoding = request_.encoding](size_t at) {
      return open_input(paths[at], encoding);
    };
    table.open_first = [open_part] { return open_part(0); };
    if (paths.size() > 1)
      table.open_all = [open_part, count = paths.size()] { return join_parts(count, open_part); };
    take_columns_from_schema(table, first.first_line);
    set_.tables.push_back(std::move(table));
  }

  std::vector<std::string> patterns_for(const std::vector<const DataFile*>& files, bool is_lone) const {
    std::map<std::string, std::vector<std::string>> paths;  // by pattern
    for (const DataFile* file : files) paths[file->name.pattern].push_back(file->listed.path);
    const std::set<const DataFile*> own(files.begin(), files.end());
    std::vector<std::string> patterns;
    for (const auto& [pattern, covered] : paths) {
      const auto takes_stranger = [&, &wide = pattern](const DataFile& file) {
        return !own.contains(&file) && sets::matches_path(wide, file.listed.path);
      };
      if (is_lone || std::ranges::any_of(files_, takes_stranger)) {
        patterns.insert(patterns.end(), covered.begin(), covered.end());
      } else {
        patterns.push_back(pattern);
      }
    }
    return patterns;
  }

  // A file without a row of names has the columns of its table, in their order.
  void take_columns_from_schema(SourceTable& table, const std::string& line) const {
    if (table.defined == nullptr || line.starts_with('{')) return;
    const std::vector<sql::Column>& columns = table.defined->columns;
    const std::string lowered = sql::in_lower_case(line);
    const size_t named = std::ranges::count_if(columns, [&](const sql::Column& column) {
      const size_t at = lowered.find(sql::in_lower_case(column.name));
      const size_t end = at + column.name.size();
      return at != lowered.npos && (at == 0 || !is_alphanumeric(line[at - 1])) &&
             !is_alphanumeric(line.c_str()[end]);
    });
    if (2 * named > columns.size()) return;
    // A line break in a value cuts the first row short: MySQL leaves a CR bare, and CSV puts it in quotes.
    const bool is_mysql = set_.schema->flavour == sql::Flavour::kMysql;
    const bool ends_in_quotes = std::ranges::count(line, '"') % 2 != 0;
    const auto fits = [&](char delimiter) {
      const size_t count = std::ranges::count(line, delimiter);
      return count + 1 >= columns.size() || (count != 0 && (delimiter == '\t' ? is_mysql : ends_in_quotes));
    };
    const bool is_csv = equal_ignoring_case(parse_file_name(table.place).ending, ".csv");
    Json keys = Json::object();
    if (!is_csv && (fits('\t') || line.empty() || line.ends_with('\\'))) {
      keys.add("dialect", Json::string(is_mysql ? "mysql" : "postgres"));
    } else if (const auto* delimiter = std::ranges::find_if(kDelimiters, fits);
               delimiter != kDelimiters.end() || line.empty()) {
      keys.add("delimiter", Json::string(line.empty() ? "," : std::string(1, *delimiter)));
    } else {
      return;
    }
    table.file_keys = std::move(keys);
    for (const sql::Column& column : columns) table.columns.push_back(column.name);
  }

  const SetRequest& request_;
  SourceSet set_;
  std::vector<DataFile> files_;
  std::map<std::string, sql::Name> spelled_names_;  // of tables, by the stems of their files
};

}  // namespace

std::string read_ddl(const std::string& path) {
  try {
    return read_start(*open_input(path, ""), kLargestDdl);
  } catch (const Error& error) {
    throw Error(Status::kUsage, error.what());
  }
}

SourceSet find_tables_in_folder(const SetRequest& request) {
  return FolderSurvey(request).run();
}

}  // namespace maskfile::init
