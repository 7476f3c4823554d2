#pragma once

#include <span>
#include <string_view>

#include "init/sample.h"

// The files for which no draft would be safe. Each function throws an Error that names the kind of file.
namespace maskfile::init {

[[noreturn]] void refuse(const Sample& sample, std::string_view message);

// Empty files, binary ones, XML and SQL.
void refuse_other_kinds(const Sample& sample);
// For a file with no names row: lines of fixed width, and text that is not divided into records and fields.
void refuse_undivided(const Sample& sample, std::span<const Row> rows);

}  // namespace maskfile::init
