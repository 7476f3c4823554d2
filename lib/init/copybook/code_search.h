#pragma once

#include <optional>
#include <vector>

#include "init/copybook/record_kinds.h"

namespace maskfile::init {

// How well each alternative for an area fits each record.
struct AreaFits {
  Alternatives area;
  std::span<const std::string_view> records;
  std::vector<std::vector<int>> weights;  // by alternative, then by record

  size_t fitting(size_t alternative) const;
};

// The records that a code, or several, gives to one alternative.
struct CodeGroup {
  CodeTest test;
  const copybook::Item* item = nullptr;       // null if none fits them
  std::vector<const copybook::Item*> rivals;  // that fit them as well
  std::vector<std::string_view> records;
};

struct CodeFinding {
  std::vector<CodeGroup> groups;
  bool is_declared = false;  // the field's name or its 88s say that it is a type code
};

// Finds the field that best explains which alternative fits which record. It is one of `outside`, or stands
// at the same place in the alternatives.
std::optional<CodeFinding> find_type_code(const AreaFits& fits,
                                          const std::vector<const copybook::Item*>& outside,
                                          const mainframe::CodePage& page);

}  // namespace maskfile::init
