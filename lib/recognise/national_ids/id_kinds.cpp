// Every kind of national id. A form lists its fields from left to right, then its checks. Masked values
// depend on every part of a form, so a released one never changes; new kinds and forms go beside them.
#include "recognise/national_ids/id_checks.h"
#include "recognise/national_ids/id_form.h"

namespace maskfile::national_ids {
namespace {

using Forms = std::vector<IdForm>;

constexpr std::string_view kIdLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

IdCheck two_digit_check(size_t at, unsigned (*expected)(std::string_view), unsigned low = 0,
                        unsigned count = 100) {
  return {at, expected, "", low, count};
}

IdField sex_digit() {
  return one_of("02468|13579");
}

Forms british_ninos() {
  return {{"GB", {british_prefix(), digits(6), kept("ABCD")}},
          {"GB", {british_prefix(), digits(6)}},
          {"GB", {british_prefix(), digits(6), one_of("!EFGHIJKLMNOPQRSTUVWXYZ")}}};
}

Forms french_nirs() {
  const auto form = [](std::initializer_list<IdField> department, bool has_key) {
    IdForm nir{"FR", {kept_digits(1), year_of_five(), number(2, 1, 12)}};
    nir.fields.insert(nir.fields.end(), department);
    nir.fields.insert(nir.fields.end(), {number(3, 1, 990), number(3, 1, 999)});
    if (!has_key) return nir;
    nir.fields.push_back(check_place(2));
    nir.checks = {two_digit_check(13, nir_check)};
    return nir;
  };
  Forms forms;
  for (const bool has_key : {true, false}) {
    // Overseas, abroad, and Corsica before and after it was divided. These departments stay.
    forms.push_back(form({kept("9"), kept("6789")}, has_key));
    forms.push_back(form({kept("2"), kept("0")}, has_key));
    forms.push_back(form({kept("2"), one_of("AB")}, has_key));
    forms.push_back(form({number(2, 1, 95)}, has_key));
  }
  return forms;
}

Forms spanish_dnis() {
  constexpr std::string_view kLetters = "TRWAGMYFPDXBNJZSQVHLCKEIOU";  // the last three are never right
  return {{"ES", {digits(8), check_place()}, {{8, dni_check, kLetters}}},
          {"ES", {kept("XYZKLM"), digits(7), check_place()}, {{8, dni_check, kLetters}}},
          {"ES", {digits(7), check_place()}, {{7, dni_check, kLetters}}}};
}

IdForm italian_company() {
  return {"IT", {number(7, 1, 9'999'999), number(3, 1, 100), check_place()}, {{10, luhn_check<>}}};
}

// Its offices 120, 121, 888 and 999 are valid too, and stay.
IdForm italian_special_company() {
  const auto judge = [](std::string_view id) {
    const uint64_t office = number_in(id.substr(7, 3));
    const bool is_special = office == 120 || office == 121 || office == 888 || office == 999;
    return is_special ? IdForm::Verdict::kByChecks : IdForm::Verdict::kOtherForm;
  };
  return {"IT", {number(7, 1, 9'999'999), kept_digits(3), check_place()}, {{10, luhn_check<>}}, judge};
}

Forms italian_codes() {
  const IdField letter = one_of("BCDFGHJKLMNPQRSTVWXYZ|AEIOU");
  const IdField place = one_of("ABCDEFGHIL|M|Z|JKNOPQRSTUVWXY");
  return {{"IT",
           {letter, letter, letter, letter, letter, letter, italian_date(), place, italian_number(),
            check_place()},
           {{15, codice_fiscale_check, kIdLetters}}},
          italian_special_company(),
          italian_company()};
}

Forms brazilian_cnpjs() {
  const std::vector<IdCheck> checks = {{12, brazilian_check<12, 9>}, {13, brazilian_check<13, 9>}};
  // The branch stays, so that the branches of a company keep one root. Since 2026 there may be letters.
  IdForm lettered{"BR", std::vector(8, one_of("0123456789|ABCDEFGHIJKLMNOPQRSTUVWXYZ")), checks};
  lettered.fields.push_back(check_place(6));
  return {{"BR", {number(8, 1, 99'999'999), check_place(6)}, checks}, lettered};
}

Forms vat_numbers() {
  Forms forms;
  const auto add = [&forms](std::string_view countries, const Forms& more) {
    for (const IdForm& form : more) forms.emplace_back(form).countries = countries;
  };
  add("DE", {{"DE", {one_of("123456789|!0"), digits(7), check_place()}, {{8, mod_11_10_check}}}});

  const IdField siren = number(3, 1, 999);
  const IdField key = kept("0123456789ABCDEFGHJKLMNPQRSTUVWXYZ");
  add("FR", {{"FR",
              {check_place(2), siren, digits(5), check_place()},
              {{10, luhn_check<2>}, two_digit_check(0, french_vat_check)}},
             {"FR", {key, key, siren, digits(5), check_place()}, {{10, luhn_check<2>}}, judge_french_vat}});

  const IdField company = kept("ABCDEFGHJNPQRSUVW");
  add("ES", spanish_dnis());
  add("ES",
      {{"ES", {company, digits(7), check_place()}, {{8, luhn_check<1>}}},
       {"ES", {company, digits(7), check_place()}, {{8, luhn_check<1>, "JABCDEFGHIKLMNOPQRSTUVWXYZ"}}}});

  add("IT", {italian_special_company(), italian_company()});

  add("NL", {{"NL",
              {number(9, 1, 999'999'999), kept("B"), check_place(2)},
              {two_digit_check(10, dutch_trader_check, 2, 97)},
              judge_dutch_trader},
             {"NL",
              {number(8, 1, 99'999'999), check_place(), kept("B"), kept_digits(2, 1)},
              {{8, bsn_check}},
              judge_dutch_vat}});

  // Twelve digits name a branch. Checks from 97 up fit no IdCheck, and stay.
  const IdField first = one_of("123456789|0");
  const IdCheck check = two_digit_check(7, british_vat_check, 0, 97);
  add("GBXI", {{"GB", {first, digits(6), check_place(2)}, {check}, judge_british_vat},
               {"GB", {first, digits(6), check_place(2), kept_digits(3)}, {check}, judge_british_vat},
               {"GB", {first, digits(6), kept_digits(2)}, {}, judge_british_vat},
               {"GB", {first, digits(6), kept_digits(5)}, {}, judge_british_vat}});
  return forms;
}

std::vector<IdKind> make_id_kinds() {
  return {
      {"gb_nino", british_ninos()},
      {"de_idnr", {{"DE", {german_digits(), check_place()}, {{10, mod_11_10_check}}}}},
      {"fr_nir", french_nirs()},
      {"es_dni", spanish_dnis()},
      {"it_codicefiscale", italian_codes()},
      {"nl_bsn",
       {{"NL", {number(8, 1, 99'999'999), check_place()}, {{8, bsn_check}}},
        {"NL", {number(7, 1, 9'999'999), check_place()}, {{7, bsn_check}}}}},
      {"pl_pesel", {{"PL", {polish_date(), digits(3), sex_digit(), check_place()}, {{10, pesel_check}}}}},
      {"se_personnummer",
       {{"SE", {swedish_date(), digits(2), sex_digit(), check_place()}, {{9, luhn_check<>}}},
        {"SE",
         {kept_digits(2, 1), swedish_date(), digits(2), sex_digit(), check_place()},
         {{11, luhn_check<2>}},
         judge_swedish_century}}},
      {"br_cpf",
       {{"BR",
         {number(9, 1, 999'999'999), check_place(2)},
         {{9, brazilian_check<9, 11>}, {10, brazilian_check<10, 11>}}}}},
      {"br_cnpj", brazilian_cnpjs()},
      {"ca_sin", {{"CA", {one_of("1234567|9|!08"), digits(7), check_place()}, {{8, luhn_check<>}}}}},
      {"au_tfn",
       {{"AU", {digits(8), check_place()}, {{8, tfn_check}}},
        {"AU", {digits(7), check_place()}, {{7, tfn_check}}}}},
      {"in_aadhaar",
       {{"IN", {palindrome()}},
        {"IN", {one_of("23456789|!01"), digits(10), check_place()}, {{11, verhoeff_check}}}}},
      {"cn_ric",
       {{"CN",
         {kept_digits(6, 110'000), full_date(), digits(2), sex_digit(), check_place()},
         {{17, ric_check, "0123456789X"}}}}},
      {"eu_vat", vat_numbers()},
  };
}

}  // namespace

std::span<const IdKind> id_kinds() {
  static const std::vector<IdKind> kinds = make_id_kinds();
  return kinds;
}

}  // namespace maskfile::national_ids
