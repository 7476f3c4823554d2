#pragma once

#include <string_view>
#include <vector>

namespace maskfile {

// The values of `national_id`'s option `kind`.
std::vector<std::string_view> national_id_kinds();

// True of a whole id that its issuer's rules accept, in either case and with any of ` .-/+` between its
// characters. A VAT number needs its country's prefix. Many kinds have one check digit, so a tenth of all
// numbers of their length pass; `gb_nino` has none, nor has a `fr_nir` of 13 characters.
bool is_valid_national_id(std::string_view kind, std::string_view text);

}  // namespace maskfile
