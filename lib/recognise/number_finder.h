#pragma once

#include <string_view>

#include "recognise/finders.h"

namespace maskfile {

// The IPv4 address, card, SSN or phone whose first digit is at `digit`; its text is empty if there is none. A
// phone may take a `+` or `(` before that digit, but nothing before `floor`.
Find find_number_at(std::string_view text, size_t floor, size_t digit);

}  // namespace maskfile
