#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "init/column.h"
#include "init/outline.h"
#include "init/profile.h"

namespace maskfile::init {

struct SurveyedField {
  std::string name;  // a column's name or a path; empty if it has none
  Profile profile;
  size_t width = 0;        // in fixed width
  bool is_tag = false;     // `when` tests it
  bool is_opaque = false;  // JSON beneath it has no steady paths
  ColumnHints hints;
};

// The records of one layout.
struct Group {
  std::string name;
  std::string when;
  std::vector<SurveyedField> fields;
  uint64_t records = 0;
  size_t narrowest = SIZE_MAX;
  bool is_text = false;  // a header or trailer that is prose, not fields

  void add(std::span<const std::string> cells);
};

struct Survey {
  std::string table;  // its name
  std::vector<Group> headers;
  std::vector<Group> body;
  std::vector<Group> trailers;
  uint64_t overlong = 0;  // records with values beyond the named columns
};

// Reads the file to its end, in memory that does not grow with it.
Survey survey_file(Sample& sample, const Outline& outline);

}  // namespace maskfile::init
