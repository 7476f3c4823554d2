#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "init/choose/table.h"
#include "init/outline.h"

namespace maskfile::init {

// The records of one layout.
struct Group {
  std::string name;
  std::string when;
  std::vector<SurveyedField> fields;
  uint64_t records = 0;
  size_t narrowest = SIZE_MAX;
  bool is_text = false;    // a header or trailer that is prose, not fields
  bool is_copied = false;  // titles, or a tool's count of the rows

  void add(std::span<const std::string> cells);
};

struct Survey {
  std::string table;   // its name
  std::string locale;  // if it is given
  std::vector<Group> headers;
  std::vector<Group> body;
  std::vector<Group> trailers;
  uint64_t overlong = 0;  // records with values beyond the named columns
};

// Reads the file to its end, in memory that does not grow with it.
Survey survey_file(Sample& sample, const Outline& outline);
// Reads only the start of a long file, and its trailers. Counts and sums are those of the start.
Survey survey_ends(const Sample& sample, const Outline& outline);

}  // namespace maskfile::init
