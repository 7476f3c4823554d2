#pragma once

#include <optional>
#include <string_view>

#include "api/results.h"
#include "formats/mainframe/code_page.h"
#include "formats/mainframe/record_shape.h"

// One field's bytes to the value that rules see, and a result back to bytes. `bytes` are what the record has
// of the field, which is less than its width if the record is short.
namespace maskfile::mainframe {

// Empty if null; nothing if the field should hold a number and does not.
std::optional<std::string_view> read_value(const Field& field, std::string_view bytes, size_t fewest_digits,
                                           const CodePage& page, Arena& arena);
// Would read_value() give something?
bool is_readable(const Field& field, std::string_view bytes, const CodePage& page);
const Fault& unreadable_number(const Field& field);

// Appends `text`, already in the file's encoding and no longer than `width`, padded as `bytes` were.
void write_padded(std::string_view text, std::string_view bytes, size_t width, bool right_aligned,
                  const CodePage& page, Buffer& out);

}  // namespace maskfile::mainframe
