#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/format.h"
#include "formats/columns/column_map.h"
#include "recognise/finders.h"

// A header, a trailer or a comment that has lost its line end has taken in the next record, and is copied
// with it. Such a line may hold anything, so its length proves nothing. What tells is its `tail`: the values
// that its end would have as a record.
namespace maskfile {

// Shows `take` up to `most` records after the chunk's last, until it returns false, and leaves the chunk's
// records as they were. False if more bytes are needed.
bool look_ahead(const Format& format, const FileSetting& setting, Chunk& chunk, bool at_end, size_t most,
                const std::function<bool(const Record&)>& take);

// An email address, or a long number with nothing but punctuation in it.
bool is_surely_a_value(std::string_view text);

// Of an email address, SSN, card or IBAN, which no count, sum or time can pass for.
std::optional<FindKind> personal_identifier_kind(std::string_view value);

// How many records after a header are compared with its tail. With several layouts the next may be of
// another.
size_t records_to_compare(const FileSpec& spec);

// Has the tail the kinds of values that `record` has, in too many places for chance? Fewer will do if it
// `follows_tag`, the text that names the record's type.
bool is_like_record(std::span<const std::string> tail, std::span<const std::string> record, bool follows_tag);

// The places in which both have letters. A trailer's sums are like the record's numbers by nature, and it may
// name the sender, so it takes two.
size_t count_shared_words(std::span<const std::string> tail, std::span<const std::string> record);

// Has the tail an email address or a long number where the layout masks?
bool has_identifier_to_mask(std::span<const std::string> tail, const ColumnMap& map);

// Not if the layout is `ragged` or masks its own end, or the body is copied anyway.
bool could_hide_record(const FileSpec& spec, std::span<const ColumnMap> maps, LayoutId layout);

// The header record that ends the chunk, if it could.
std::optional<RecordId> header_to_check(const FileSpec& spec, std::span<const ColumnMap> maps,
                                        const Chunk& chunk);
// Likewise, the trailer records that end it.
std::vector<RecordId> trailers_to_check(const FileSpec& spec, std::span<const ColumnMap> maps,
                                        const Chunk& chunk);

// `line` is "header" or "trailer".
Problem record_joined_to(std::string_view line);
Problem record_joined_to_comment();

}  // namespace maskfile
