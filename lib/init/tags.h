#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "api/file_spec.h"
#include "init/sample.h"

// The only values that a draft may quote: the short codes that tell what kind of record this is.
namespace maskfile::init {

// Up to four capitals or digits that are no one's name, or a word such as DETAIL.
bool is_record_code(std::string_view value);
// Such as HDR or Trailer, which mean nothing else.
bool is_sure_tag(std::string_view value, Section section);
// Those, and such as H or 99, which may also be data.
bool is_tag(std::string_view value, Section section);
// The letters that a text starts with.
std::string_view leading_word(std::string_view text);

// What psql and sqlcmd write under a table: `(3 rows)`, `(3 rows affected)`.
bool is_row_count(std::string_view text);
// A line of text above or below a table `width` fields wide.
bool is_caption(const Row& row, size_t width);

}  // namespace maskfile::init
