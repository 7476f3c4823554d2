#pragma once

#include "api/format.h"

// The keys that a format file has whatever its type. Each type declares the rest (FormatType).
namespace maskfile {

Options common_file_keys(const FormatTypes& formats);
const Options& common_layout_keys();
const ObjectKind& total_object();

// What may stand at the top of a format file of one type, and in its layouts.
struct KeysOfType {
  KeysOfType(const FormatType& type, const FormatTypes& formats);

  Options layout;
  Options top;  // the file's keys, and those of a layout
  Members::Foreign foreign_in_layout;
  Members::Foreign foreign_at_top;
};

}  // namespace maskfile
