#pragma once

#include <string_view>

#include "formats/mainframe/record_shape.h"

// One entry of `columns`, to and from JSON.
namespace maskfile::mainframe {

// By Usage.
inline constexpr std::string_view kUsageNames[] = {"display", "comp-3", "comp", "comp-5"};

// Reads `width`, or `pic` with `usage` and `sign`.
Field read_field(const Json& column, Mistakes& mistakes);
// Adds what a column needs beside its `pic` to be stored so.
void write_storage(const NumberStorage& storage, Json& column);

// Of a column that has `columns` of its own.
void check_group(const Json& column, Mistakes& mistakes);

// 1 or more.
size_t count_in(const Json& column, std::string_view key);

}  // namespace maskfile::mainframe
