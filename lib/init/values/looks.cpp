#include "init/values/looks.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/utf8.h"
#include "init/values/date_formats.h"
#include "init/values/word_looks.h"
#include "recognise/checksums.h"
#include "recognise/email_address.h"
#include "recognise/finders.h"
#include "values/number_spelling.h"

namespace maskfile::init {
namespace {

bool is_hex_character(char c) {
  return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f');
}

// In a shape, 9 is a digit, A a capital and x a hex digit.
bool has_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(shape, text, [](char wanted, char c) {
    return wanted == '9'   ? is_digit(c)
           : wanted == 'A' ? is_upper(c)
           : wanted == 'x' ? is_hex_character(c)
                           : wanted == c;
  });
}

void add_identifier_looks(std::string_view value, Looks& looks) {
  if (const std::optional<FindKind> kind = recognise_identifier(value)) looks.put(static_cast<Look>(*kind));
  if (value.starts_with("+0")) looks.put(Look::kPhone, false);
  if (is_email_address(value) && value.find('.', value.find('@')) != value.npos) looks.put(Look::kEmail);
  if (iban_valid(value)) looks.put(Look::kIban);
  if (!is_digit(value[0])) return;
  looks.put(Look::kRouting, aba_valid(value));
  looks.put(Look::kNhsNumber, nhs_valid(value));
  looks.put(Look::kNpi, npi_valid(value));
}

void add_code_looks(std::string_view value, Looks& looks) {
  constexpr std::string_view kPostcodeShapes[] = {"A9 9AA",   "A99 9AA",   "AA9 9AA",   "AA99 9AA",
                                                  "AA9A 9AA", "A9A 9AA",   "A9A 9A9",   "9999 AA",
                                                  "9999AA",   "99999-999", "99999-9999"};
  const auto digits = static_cast<size_t>(std::ranges::count_if(value, is_digit));
  const auto letters = static_cast<size_t>(std::ranges::count_if(value, is_letter));
  looks.put(Look::kPostcode, std::ranges::any_of(kPostcodeShapes, [&](std::string_view shape) {
              return has_shape(value, shape);
            }));
  looks.put(Look::kHex,
            value.size() >= 8 &&
                std::ranges::all_of(value.substr(value.starts_with("0x") || value.starts_with("\\x") ? 2 : 0),
                                    [](char c) { return is_hex_character(c) || c == ':' || c == '-'; }));
  if (looks.has(Look::kDate) || looks.has(Look::kTimeOfDay)) return;
  const bool is_decimal = looks.has(Look::kFraction);
  looks.put(Look::kDialable, digits >= 7 && digits <= 20 && !is_decimal &&
                                 value.find_first_not_of("0123456789 +-()./xext") == value.npos);
  const bool is_spaced = letters > digits && value.find(' ') != value.npos;
  looks.put(Look::kLongCode,
            !is_decimal && !is_spaced && !looks.has(Look::kWebAddress) &&
                ((digits >= 5 && value.size() >= 7) ||
                 (digits >= 2 && letters >= 2 && digits + letters == value.size() && value.size() >= 9)));
}

bool is_coordinate(const std::optional<SpelledNumber>& number, int fewest_decimals) {
  return number && number->decimals >= fewest_decimals && compare(number->value, {180}) <= 0 &&
         compare(number->value, {-180}) >= 0;
}

// `51.507, -0.128`, also in brackets or after POINT.
bool is_coordinate_pair(std::string_view value) {
  if (value.starts_with("POINT")) value = trim_spaces(value.substr(5));
  if (value.size() > 2 && (value[0] == '(' || value[0] == '[')) value = value.substr(1, value.size() - 2);
  const size_t gap = value.find_first_of(", ;");
  return gap != value.npos && is_coordinate(read_number(value.substr(0, gap)), 3) &&
         is_coordinate(read_number(trim_spaces(value.substr(gap + 1))), 3);
}

void add_time_looks(std::string_view value, Looks& looks) {
  looks.put(Look::kDate, is_date_in_some_spelling(value));
  const size_t colon = value.find(':');
  if (colon == value.npos || colon == 0 || !has_shape(value.substr(colon - 1, 4), "9:99")) return;
  const bool is_alone =
      colon <= 2 && value.size() <= 15 && value.find_first_not_of("0123456789:. APM") == value.npos;
  looks.put(Look::kTimeOfDay, is_alone || (looks.has(Look::kDate) && value.substr(colon - 1, 4) != "0:00"));
}

}  // namespace

bool Looks::is_typed() const {
  return std::ranges::any_of(
      std::array{Look::kEmail, Look::kCard, Look::kSsn, Look::kIban, Look::kPhone, Look::kIp, Look::kUuid,
                 Look::kDate, Look::kNumber, Look::kDigits, Look::kStreet},
      [this](Look look) { return has(look); });
}

Looks looks_of(std::string_view value) {
  constexpr std::string_view kUuidShape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  constexpr size_t kLongestValue = 400;
  Looks looks;
  if (value.empty()) return looks;
  looks.put(Look::kJson, (value.starts_with('{') && value.ends_with('}')) ||
                             (value.starts_with('[') && value.ends_with(']')));
  looks.put(Look::kMarkup, value.starts_with('<') && value.ends_with('>'));
  looks.put(Look::kWebAddress,
            value.starts_with("http://") || value.starts_with("https://") || value.starts_with("urn:"));
  looks.put(Look::kNotAscii, !utf8::is_ascii(value));
  if (value.size() > kLongestValue) {
    add_word_looks(value.substr(0, utf8::advance(value, 0, kLongestValue / 2)), looks);
    return looks;
  }
  looks.put(Look::kDigits, std::ranges::all_of(value, is_digit));
  if (const std::optional<SpelledNumber> number = read_number(value)) {
    looks.put(Look::kNumber);
    looks.put(Look::kInteger, looks.has(Look::kDigits) && number->padded_digits == 0);
    looks.put(Look::kFraction, number->decimals != 0);
    looks.put(Look::kCoordinate, is_coordinate(number, 4));
  } else {
    looks.put(Look::kCoordinatePair, is_coordinate_pair(value));
  }
  add_time_looks(value, looks);
  for (size_t at = 0; at + kUuidShape.size() <= value.size(); ++at) {
    if (value[at + 8] != '-' || !has_shape(value.substr(at, kUuidShape.size()), kUuidShape)) continue;
    const bool is_braced = at == 1 && value[0] == '{' && value.size() == kUuidShape.size() + 2;
    looks.put(is_braced || value.size() == kUuidShape.size() ? Look::kUuid : Look::kHoldsUuid);
    if (is_braced) looks.put(Look::kJson, false);
  }
  if (!looks.has(Look::kDate) && !looks.has(Look::kUuid)) add_identifier_looks(value, looks);
  add_code_looks(value, looks);
  add_word_looks(value, looks);
  return looks;
}

// Among many codes, some pass for a card or a phone number. So one find counts only in text, or if its shape
// leaves no doubt.
bool holds_sure_identifier(std::string_view value) {
  if (value.size() < 6) return false;
  thread_local std::vector<Find> finds;
  finds.clear();
  find_identifiers(value, finds);
  return std::ranges::any_of(finds, [&](const Find& find) {
    return find.kind == FindKind::kEmail || find.kind == FindKind::kSsn || find.kind == FindKind::kIban ||
           value.find(' ') != value.npos || (find.kind == FindKind::kPhone && !is_digit(find.text[0])) ||
           (find.text.size() == value.size() &&
            (find.kind == FindKind::kCard ? value.size() >= 15 : value[0] != '0'));
  });
}

}  // namespace maskfile::init
