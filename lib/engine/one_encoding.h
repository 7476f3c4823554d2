#pragma once

#include "api/chunk.h"
#include "base/utf8.h"

namespace maskfile {

// For a file that states no encoding, and whose rules write accents. In a record that is all ASCII those are
// written in UTF-8, so a record in any other encoding must stop the run, or the output would have two.
inline void require_utf8(Chunk& chunk) {
  if (utf8::is_valid(chunk.bytes.view(0, chunk.framed_size()))) return;
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    if (utf8::is_valid(chunk.text(chunk.records[id]))) continue;
    return chunk.reject(
        id, {.cause = "the file is not UTF-8, and the locale's accents must be written in its encoding",
             .fix = R"(name that in the format file, as "encoding": "windows-1252")",
             .fatal = true});
  }
}

}  // namespace maskfile
