#include "algorithms/algorithms.h"

namespace maskfile {
namespace algorithms {

// Declares and calls NAME_algorithm(), which NAME.cpp defines in this namespace.
#define MASKFILE_ADD(NAME)             \
  extern Algorithm NAME##_algorithm(); \
  table.push_back(NAME##_algorithm())

static Algorithms make_table() {
  Algorithms table;

  // Text and lists
  MASKFILE_ADD(keep);
  MASKFILE_ADD(blank);
  MASKFILE_ADD(constant);
  MASKFILE_ADD(redact);
  MASKFILE_ADD(lookup);
  MASKFILE_ADD(first_name);
  MASKFILE_ADD(last_name);
  MASKFILE_ADD(full_name);
  MASKFILE_ADD(street);
  MASKFILE_ADD(city);
  MASKFILE_ADD(address);
  MASKFILE_ADD(company);
  MASKFILE_ADD(email);
  MASKFILE_ADD(map);
  MASKFILE_ADD(free_text);

  // Identifiers
  MASKFILE_ADD(hash);
  MASKFILE_ADD(fpe);
  MASKFILE_ADD(card);
  MASKFILE_ADD(integer);
  MASKFILE_ADD(us_ssn);
  MASKFILE_ADD(national_id);
  MASKFILE_ADD(iban);
  MASKFILE_ADD(aba_routing);
  MASKFILE_ADD(nhs_number);
  MASKFILE_ADD(npi);
  MASKFILE_ADD(check_digit);
  MASKFILE_ADD(phone);
  MASKFILE_ADD(zip3);
  MASKFILE_ADD(uuid);
  MASKFILE_ADD(ip);
  MASKFILE_ADD(tokenize);

  // Dates and numbers
  MASKFILE_ADD(date_shift);
  MASKFILE_ADD(date_replace);
  MASKFILE_ADD(date_truncate);
  MASKFILE_ADD(noise);
  MASKFILE_ADD(clamp);
  MASKFILE_ADD(bucket);
  MASKFILE_ADD(compute);

  // Composites: rules made of other rules
  MASKFILE_ADD(regex);
  MASKFILE_ADD(split);
  MASKFILE_ADD(chain);
  MASKFILE_ADD(template);

  // Values with a structure of their own
  MASKFILE_ADD(json);

  return table;
}

#undef MASKFILE_ADD

}  // namespace algorithms

const Algorithms& builtin_algorithms() {
  static const Algorithms table = algorithms::make_table();
  return table;
}

}  // namespace maskfile
