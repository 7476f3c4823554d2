// The finders of `free_text` take a thing in doubt, since masking too much costs little. Here a mistake stops
// a nightly job, so a find must also be written the way such identifiers are. A look at the words first
// spares the finders nearly all text.
#include "verify/search/identifier_scan.h"

#include <algorithm>

#include "recognise/checksums.h"

namespace maskfile::verify {
namespace {

// In characters. A shorter one, such as 10.2.14.1, may be a version.
constexpr size_t kShortestSureAddress = 11;

// Such as `logo@2x.png`.
bool is_file_name(std::string_view email) {
  const std::string_view domain = email.substr(email.rfind('@') + 1);
  return domain.size() > 3 && is_digit(domain[0]) && domain.substr(1, 2) == "x.";
}

// By issuer and length.
bool is_shaped_like_card(std::string_view digits) {
  if (digits.size() == 15) return digits.starts_with("34") || digits.starts_with("37");
  if (digits.size() != 16) return false;
  const std::string_view start = digits.substr(0, 2);
  return digits[0] == '4' || (start >= "51" && start <= "55") || (start >= "22" && start <= "27") ||
         start == "35" || start == "62" || start == "65" || digits.starts_with("6011");
}

bool starts_with_date(const SplitText& text, size_t first) {
  const size_t a = text.word(first).size();
  const size_t b = text.word(first + 1).size();
  const size_t c = text.word(first + 2).size();
  return b <= 2 && text.gap_before(first + 1) != " " &&
         text.gap_before(first + 1) == text.gap_before(first + 2) &&
         ((a == 4 && c <= 2) || (a <= 2 && c == 4));
}

// Are the groups of digits from `first` up to `end` worth the finders' time?
bool may_be_identifier(const SplitText& text, size_t first, size_t end) {
  const size_t digits = text.phrase(first, end).digits;
  const size_t groups = end - first;
  if (groups >= 4 && text.gap_before(first + 1) == "." && text.gap_before(first + 3) == ".") return true;
  if (groups >= 3 && starts_with_date(text, first))
    return groups > 3 && may_be_identifier(text, first + 3, std::min(end, first + 9));
  if (groups >= 2 && text.gap_before(first + 1) == ":" && text.word(first).size() <= 2) return digits > 18;
  if (digits < 9) return false;
  if (groups == 2 && text.gap_before(first + 1) == ".") return false;
  if (groups > 1 || text.gap_before(first).ends_with('+')) return true;
  return digits == 9 ? first != 0 : is_shaped_like_card(text.word(first));
}

bool may_hold_identifier(const SplitText& text) {
  constexpr size_t kShortestIban = 15;
  if (text.has_at_sign()) return true;
  if (text.whole().digits < 4) return false;
  for (size_t first = 0; first < text.size(); ++first) {
    if (!text.is_digits(first)) {
      const Phrase rest = text.phrase(first, text.size());
      if (rest.size() >= kShortestIban && is_digit(rest.symbols[2]) && is_digit(rest.symbols[3]) &&
          !is_digit(rest.symbols[1]) && iban_length(rest.symbols) != 0) {
        return true;
      }
      continue;
    }
    size_t end = first + 1;
    while (end < text.size() && text.is_digits(end)) ++end;
    if (may_be_identifier(text, first, end)) return true;
    first = end - 1;
  }
  // The start of a public IPv6 address.
  return text.size() >= 3 && text.gap_before(1).starts_with(':') && text.word(0).size() == 4 &&
         text.word(0)[0] == '2';
}

// Is it a part of a longer code, such as a UUID?
bool is_inside_code(std::string_view part, std::string_view text) {
  const size_t begin = part.data() - text.data();
  const size_t end = begin + part.size();
  const auto joins = [&](size_t mark, size_t beyond) {
    return mark < text.size() &&
           (is_alphanumeric(text[mark]) || ((text[mark] == '-' || text[mark] == '.') &&
                                            beyond < text.size() && is_alphanumeric(text[beyond])));
  };
  return joins(begin - 1, begin - 2) || joins(end, end + 1);
}

// As in `Chrome/120.0.61.10` and `version 10.20.30.40`.
bool is_announced_as_version(std::string_view part, std::string_view text) {
  const std::string_view before = text.substr(0, part.data() - text.data());
  if (before.ends_with("ersion ")) return true;
  const std::string_view product = before.substr(before.rfind(' ') + 1);
  return product.size() > 3 && is_upper(product[0]) && product.find('/') == product.size() - 1;
}

bool is_spelt_like_phone(std::string_view phone, const std::string& digits) {
  const auto marks = std::ranges::count_if(phone, [](char c) { return !is_digit(c); });
  if (digits.size() < 10 || (marks <= 2 && std::ranges::count(phone, '.') == 1)) return false;
  return phone[0] == '+' || phone[0] == '(' ||
         (digits[0] == '0' ? phone.find(' ') != phone.npos : marks >= 2);
}

// Without its spelling, only the field's name can tell a number from any other.
std::optional<FindKind> kind_by_name(const Phrase& whole, FieldKind field) {
  if (!whole.is_number()) return std::nullopt;
  if (field == FieldKind::kSsn && whole.digits == 9) return FindKind::kSsn;
  if (field == FieldKind::kPhone && whole.digits >= 7 && whole.digits <= 15) return FindKind::kPhone;
  if (field == FieldKind::kCard && whole.digits >= 13 && luhn_sum(whole.symbols) % 10 == 0)
    return FindKind::kCard;
  return std::nullopt;
}

}  // namespace

void IdentifierCounts::add(const IdentifierCounts& other) {
  for (size_t kind = 0; kind < kKinds; ++kind) certain[kind].add(other.certain[kind]);
  numbers_like_cards += other.numbers_like_cards;
  has_card_in_prose = has_card_in_prose || other.has_card_in_prose;
  bare_cards.add(other.bare_cards);
  different_bare_cards.add(other.different_bare_cards);
  small_addresses.add(other.small_addresses);
  national_ids.add(other.national_ids);
}

Sightings IdentifierCounts::convincing(FindKind kind) const {
  Sightings all = certain[static_cast<size_t>(kind)];
  const size_t different = different_bare_cards.size();
  const bool nearly_all_pass =
      5 * bare_cards.count > 4 * numbers_like_cards && (different >= 3 || has_card_in_prose);
  const bool many_pass = 5 * bare_cards.count >= 2 * numbers_like_cards && different >= 12;
  if (kind == FindKind::kCard && (nearly_all_pass || many_pass)) all.add(bare_cards);
  if (kind == FindKind::kIp && all.count != 0) all.add(small_addresses);
  return all;
}

std::string_view plural_of(FindKind kind) {
  static constexpr std::array<std::string_view, IdentifierCounts::kKinds> kPlurals = {
      "email addresses", "card numbers", "social security numbers", "IBANs", "phone numbers", "IP addresses"};
  return kPlurals[static_cast<size_t>(kind)];
}

void IdentifierScan::scan(const SplitText& text, FieldKind field, Location location,
                          IdentifierCounts& counts) {
  if (const std::optional<FindKind> kind = kind_by_name(text.whole(), field))
    return counts.certain[static_cast<size_t>(*kind)].add(location);
  counts.national_ids.look_at(text, location);
  if (!may_hold_identifier(text)) return;
  for (size_t i = 0; i < text.size(); ++i)
    counts.numbers_like_cards += text.is_digits(i) && is_shaped_like_card(text.word(i));

  finds_.clear();
  find_identifiers(text.text(), finds_);
  for (const Find& find : finds_) {
    if (Sightings* sightings = sightings_for(find, text, field, counts)) sightings->add(location);
  }
}

Sightings* IdentifierScan::sightings_for(const Find& find, const SplitText& text, FieldKind field,
                                         IdentifierCounts& counts) {
  if (static_cast<size_t>(find.kind) >= IdentifierCounts::kKinds) return nullptr;
  Sightings* const certain = &counts.certain[static_cast<size_t>(find.kind)];
  if (find.kind == FindKind::kEmail) return is_file_name(find.text) ? nullptr : certain;
  if (is_inside_code(find.text, text.text())) return nullptr;
  digits_.clear();
  std::ranges::copy_if(find.text, std::back_inserter(digits_), is_digit);
  switch (find.kind) {
    case FindKind::kCard:
      if (!is_shaped_like_card(digits_) || luhn_sum(digits_) % 10 != 0) return nullptr;
      if (digits_.size() != find.text.size()) return certain;
      counts.different_bare_cards.add(hash_bytes(find.text));
      counts.has_card_in_prose = counts.has_card_in_prose || text.size() > 1;
      return &counts.bare_cards;
    case FindKind::kPhone:
      return is_spelt_like_phone(find.text, digits_) ? certain : nullptr;
    case FindKind::kSsn:
      return digits_.starts_with("000") || digits_.ends_with("0000") ? nullptr : certain;
    case FindKind::kIp:
      if (find.text.ends_with(".0") || find.text.starts_with("127.")) return nullptr;
      if (field != FieldKind::kIp && is_announced_as_version(find.text, text.text())) return nullptr;
      return field == FieldKind::kIp || find.text.size() >= kShortestSureAddress ? certain
                                                                                 : &counts.small_addresses;
    default:
      return certain;
  }
}

}  // namespace maskfile::verify
