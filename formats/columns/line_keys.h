#pragma once

#include <optional>
#include <string>

#include "api/file_spec.h"
#include "api/members.h"

// The keys that delimited and fixed-width files share.
namespace maskfile {

struct LineSettings {
  std::string terminator;  // empty: LF, CRLF or CR
  std::optional<bool> multiline;
};

// `own` with the shared keys of the file after them.
Options with_line_keys(Options own);
// Also sets the spec's `comment`.
LineSettings read_line_keys(const Members& keys, FileSpec& spec);

// A layout's key.
Option ragged_key();

}  // namespace maskfile
