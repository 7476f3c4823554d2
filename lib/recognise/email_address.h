#pragma once

#include <string_view>

namespace maskfile {

// A host name in any script, or an address in square brackets.
bool is_email_domain(std::string_view text);

// Is the whole text one address? No display name, comment, space or second address is allowed. Dots may stand
// anywhere before the `@`, as they do in addresses that some providers gave out.
bool is_email_address(std::string_view text);

// The same without the shortcut for plain addresses; tests hold the two together.
bool parses_as_email_address(std::string_view text);

}  // namespace maskfile
