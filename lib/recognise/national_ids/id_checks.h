#pragma once

#include <string_view>

#include "recognise/national_ids/id_form.h"

// The issuers' sums, for IdCheck::expected and IdForm::judge. Each is given a whole id of its form.
namespace maskfile::national_ids {

// The check is the last digit, and covers all from `kFirst` on.
unsigned luhn_check_of(std::string_view digits);
template <size_t kFirst = 0>
unsigned luhn_check(std::string_view id) {
  return luhn_check_of(id.substr(kFirst));
}

unsigned mod_11_10_check(std::string_view id);  // ISO 7064
unsigned verhoeff_check(std::string_view id);
unsigned bsn_check(std::string_view id);  // of the first nine digits, or of eight
unsigned tfn_check(std::string_view id);
unsigned pesel_check(std::string_view id);
unsigned ric_check(std::string_view id);
unsigned dni_check(std::string_view id);
unsigned nir_check(std::string_view id);
unsigned codice_fiscale_check(std::string_view id);

// The check after the first `count` characters, with weights from 2 at the right up to `highest`, going
// round.
unsigned brazilian_check_of(std::string_view id, size_t count, unsigned highest);
template <size_t kCount, unsigned kHighest>
unsigned brazilian_check(std::string_view id) {
  return brazilian_check_of(id, kCount, kHighest);
}

IdForm::Verdict judge_swedish_century(std::string_view id);  // 1900 had no leap day

unsigned french_vat_check(std::string_view id);
IdForm::Verdict judge_french_vat(std::string_view id);  // whose key has a letter
unsigned british_vat_check(std::string_view id);
IdForm::Verdict judge_british_vat(std::string_view id);
// A sole trader's number since 2020 is checked modulo 97, and every other like a BSN.
unsigned dutch_trader_check(std::string_view id);
IdForm::Verdict judge_dutch_trader(std::string_view id);
IdForm::Verdict judge_dutch_vat(std::string_view id);

}  // namespace maskfile::national_ids
