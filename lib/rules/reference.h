#pragma once

#include <string>
#include <string_view>

#include "api/algorithm.h"
#include "json/value.h"

// What is told of the algorithms, all of it made from their declarations.
namespace maskfile {

// The key of every documented example. It is public, so it protects nothing.
inline constexpr std::string_view kExampleKey =
    "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

// For a terminal: a line for each algorithm, and all about one.
std::string describe_algorithms(const Algorithms& algorithms);
std::string describe_algorithm(const Algorithm& algorithm);

// The page docs/algorithms.md.
std::string algorithms_markdown(const Algorithms& algorithms);

// The JSON Schema (draft 2020-12) of a rule. It must stand at #/$defs/rule, where nested rules refer to it.
Json rule_schema(const Algorithms& algorithms);

}  // namespace maskfile
