#pragma once

#include <span>
#include <string>
#include <string_view>

namespace maskfile {

// The message for a name that is not among the `known` algorithms and named rules.
std::string describe_unknown_algorithm(std::string_view name, std::span<const std::string_view> known);

}  // namespace maskfile
