#pragma once

#include <string>
#include <vector>

#include "api/file_spec.h"
#include "init/sample.h"

namespace maskfile::init {

// A further row of titles under the names row.
struct TitleRow {
  std::string when;
  std::vector<std::string> cells;
};

// What the top of a file shows of its build.
struct Outline {
  enum class Type { kDelimited, kFixed, kJsonLines };

  Type type = Type::kDelimited;
  Json keys = Json::object();       // of a format file: enough to read records
  std::vector<ColumnSpec> columns;  // from the names row or the field list
  bool has_names_row = false;
  bool has_record_types = false;  // told by a code in the first field
  size_t width = 0;               // the usual number of fields
  // In this order, before the names row or the body.
  bool has_header = false;
  size_t titles = 0;
  std::vector<TitleRow> title_rows;
  bool is_stated = false;  // by the caller, so that no trailer is sought
};

// `listed` are the columns that the user gave, if any. Throws if no format can be drafted for such a file.
Outline outline_file(const Sample& sample, const std::string& encoding,
                     const std::vector<ColumnSpec>& listed);

// Reads a list of fields: a name on each line, or `name,length`.
std::vector<ColumnSpec> read_field_list(const std::string& path);

Json fixed_columns(const std::vector<ColumnSpec>& columns);

}  // namespace maskfile::init
