#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "init/draft.h"
#include "sql/schema.h"

// The tables of a folder or a dump, and what becomes known of them while their set is drafted.
namespace maskfile::init {

// What a column's first values are like. Values are held as hashes only.
struct ColumnValues {
  std::string name;
  uint64_t count = 0;  // that are not null
  bool is_unique = true;
  bool are_integers = true;
  bool are_ascii = true;
  bool quotes_masked_field = false;  // it is kept, but a value holds a masked text of its own row
  int64_t least = INT64_MAX;         // of integers
  int64_t most = INT64_MIN;
  size_t longest = 0;            // in characters
  std::vector<uint64_t> hashes;  // sorted: of all values if they are unique, else of a sample
};

struct SourceTable {
  struct Link {
    std::vector<std::string> columns;
    size_t parent = 0;
    std::vector<std::string> parent_columns;
  };

  std::string name;
  std::string place;               // for messages
  std::vector<std::string> files;  // patterns; none if the name says it all
  // The text of its first part, or of all its parts as one.
  std::function<std::unique_ptr<Input>()> open_first;
  std::function<std::unique_ptr<Input>()> open_all;
  std::optional<Json> file_keys;
  std::vector<std::string> columns;  // in order; only with `file_keys`
  const sql::Table* defined = nullptr;

  FormatDraft draft;
  std::vector<ColumnValues> values;
  uint64_t rows = 0;
  bool has_more_rows = false;
  bool first_pair_is_unique = false;

  std::vector<std::string> key;
  std::vector<Link> links;
  // Columns that may refer to any of several tables' keys, with each of those tables.
  std::vector<std::pair<std::string, size_t>> possible_links;
  std::vector<std::string> notes;  // for its description

  // By name, in any case. Null if there is none.
  const ColumnValues* values_of(std::string_view column) const;
  const FieldChoice* choice_for(std::string_view column) const;
  FieldChoice* choice_for(std::string_view column);
  const sql::Domain* domain_of(std::string_view column) const;
  bool is_in_key(std::string_view column) const;
  bool refers_by(std::string_view column) const;
};

struct SourceSet {
  bool is_dump = false;
  std::string encoding;
  std::unique_ptr<sql::Schema> schema = std::make_unique<sql::Schema>();
  std::vector<SourceTable> tables;
  std::vector<std::string> copy;
  std::vector<std::string> skip;
  std::vector<std::string> warnings;

  // Takes the schema from this DDL, and warns of what could not be read.
  void read_schema(const std::string& text, const std::string& name);
  void warn_of_unread(const std::string& name);
};

}  // namespace maskfile::init
