#pragma once

#include <cstddef>
#include <string_view>

namespace maskfile {

// A country's own check inside the account part (BBAN) of its IBANs.
struct NationalCheck {
  std::string_view countries;
  size_t from_end;  // characters of the IBAN after it
  size_t width;
  unsigned radix;  // how many values its characters can spell
  // From the BBAN without those characters. It is `radix` if no check would make that BBAN valid.
  unsigned (*expected)(std::string_view account);
};

// Null if the country that `iban` starts with has no check that is known here.
const NationalCheck* find_national_check(std::string_view iban);

}  // namespace maskfile
