// An email is found from its `@`, and everything else from its first digit, so prose with neither costs one
// pass. From a digit, each finder looks a bounded way back and ahead.
#include "recognise/finders.h"

#include <arpa/inet.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "recognise/checksums.h"
#include "recognise/number_finder.h"
#include "recognise/separator.h"
#include "recognise/word_text.h"

namespace maskfile {
namespace {

// Takes the characters on one side of an `@`, going outwards. Chinese or Thai prose runs right up to an
// address, so such letters belong to it only if it has one next to its `@`.
class AddressSide {
 public:
  explicit AddressSide(std::string_view punctuation) : punctuation_(punctuation) {}

  bool takes(char32_t c) {
    if (std::exchange(first_, false)) unspaced_ = is_unspaced_script(c);
    if (c >= 0x80) return unicode::is_word_character(c) && (unspaced_ || !is_unspaced_script(c));
    return is_alphanumeric(static_cast<char>(c)) ||
           std::ranges::count(punctuation_, static_cast<char>(c)) != 0;
  }

 private:
  std::string_view punctuation_;
  bool first_ = true;
  bool unspaced_ = false;
};

size_t start_of_local_part(std::string_view text, size_t floor, size_t at_sign) {
  AddressSide side("._%+-'&");
  size_t begin = at_sign;
  while (begin > floor) {
    size_t previous = begin - 1;
    while (previous > floor && utf8::is_continuation(text[previous])) --previous;
    size_t at = previous;
    if (!side.takes(utf8::next(text, at)) || text.substr(previous, 3) == "...") break;
    begin = previous;
  }
  return std::min(text.find_first_not_of(".'-", begin), at_sign);
}

// 0 unless the domain has a dot with a letter after it, which `2@5.00` and `meet@noon` lack.
size_t end_of_domain(std::string_view text, size_t begin) {
  AddressSide side("._-");
  size_t end = 0;
  bool named = false;
  for (size_t at = begin; at < text.size();) {
    const bool after_dot = text[at - 1] == '.';
    const char32_t c = utf8::next(text, at);
    const bool joiner = c == '.' || c == '_' || c == '-';
    if (!side.takes(c) || (after_dot && joiner)) break;
    named |= after_dot && unicode::is_letter(c);
    if (named && !joiner) end = at;
  }
  return end;
}

void find_emails(std::string_view text, std::vector<Find>& finds) {
  size_t floor = 0;
  for (size_t at = text.find('@'); at != std::string_view::npos; at = text.find('@', at + 1)) {
    // In `a@b.org@c.org` the second address starts inside the first.
    const size_t begin = start_of_local_part(text, floor, at);
    const size_t end = begin < at ? end_of_domain(text, at + 1) : 0;
    if (end != 0) finds.push_back({text.substr(begin, end - begin), FindKind::kEmail});
    floor = at + 1;
  }
}

// A country, check digits and as many symbols as that country has. A mistyped IBAN is nearly a real one, so
// in capitals the layout is enough.
std::string_view iban_around(std::string_view text, size_t digit) {
  if (digit < 2 || !is_letter(text[digit - 1]) || !is_letter(text[digit - 2])) return {};
  const std::string_view rest = text.substr(digit - 2);
  std::array<char, 40> symbols{};
  const size_t length = std::min(iban_length(rest), symbols.size());
  size_t at = 0;
  for (size_t count = 0; count < length; ++count) {
    for (int marks = 0; marks < 2 && count >= 4; ++marks) at += separator_size(rest.substr(at));
    if (at == rest.size() || !is_alphanumeric(rest[at])) return {};
    symbols[count] = rest[at++];
  }
  const std::string_view iban = rest.substr(0, at);
  if (length == 0 || iban_valid({symbols.data(), length})) return iban;
  const bool alone =
      (digit == 2 || !is_alphanumeric(text[digit - 3])) && (at == rest.size() || !is_alphanumeric(rest[at]));
  return alone && std::ranges::none_of(iban, is_lower) && has_iban_layout({symbols.data(), length})
             ? iban
             : std::string_view();
}

bool is_ipv6(std::string_view text) {
  std::array<char, INET6_ADDRSTRLEN> terminated{};
  in6_addr address{};
  return text.copy(terminated.data(), terminated.size() - 1) == text.size() &&
         inet_pton(AF_INET6, terminated.data(), &address) == 1;
}

std::string_view ipv6_around(std::string_view text, size_t floor, size_t digit) {
  const auto is_hex_or_colon = [](char c) {
    return is_digit(c) || c == ':' || (to_lower(c) >= 'a' && to_lower(c) <= 'f');
  };
  size_t end = digit;
  size_t colons = 0;
  for (; end < text.size() && end - digit < INET6_ADDRSTRLEN; ++end) {
    if (!is_hex_or_colon(text[end]) && text[end] != '.') break;
    colons += text[end] == ':' ? 1 : 0;
  }
  size_t begin = digit;
  for (; begin > floor && digit - begin < INET6_ADDRSTRLEN && is_hex_or_colon(text[begin - 1]); --begin) {
    colons += text[begin - 1] == ':' ? 1 : 0;
  }
  if (colons < 2) return {};

  std::string_view run = text.substr(begin, end - begin);
  // Leave out the end of a label, as in `source:2001:db8::1`, and the sentence's own punctuation.
  if (begin > 0 && is_alphanumeric(text[begin - 1])) run.remove_prefix(run.find(':') + 1);
  if (run.starts_with(':') && !run.starts_with("::")) run.remove_prefix(1);
  while (run.ends_with('.') || (run.ends_with(':') && !run.ends_with("::"))) run.remove_suffix(1);
  if (run.data() > text.data() + digit || run.data() + run.size() <= text.data() + digit) return {};
  if (is_ipv6(run)) return run;
  const std::string_view without_port = run.substr(0, run.rfind(':'));
  return without_port.data() + without_port.size() > text.data() + digit && is_ipv6(without_port)
             ? without_port
             : std::string_view();
}

// Nothing before `floor` may be taken, as it belongs to the last find.
Find find_around(std::string_view text, size_t floor, size_t digit) {
  if (digit >= floor + 2) {
    if (const std::string_view iban = iban_around(text, digit); !iban.empty()) return {iban, FindKind::kIban};
  }
  if (const std::string_view ip = ipv6_around(text, floor, digit); !ip.empty()) return {ip, FindKind::kIp};
  return find_number_at(text, floor, digit);
}

}  // namespace

void find_identifiers(std::string_view text, std::vector<Find>& finds) {
  find_emails(text, finds);
  size_t floor = 0;
  for (size_t at = 0; at < text.size();) {
    at = std::find_if(text.begin() + at, text.end(), [](char c) { return is_digit(c); }) - text.begin();
    if (at == text.size()) break;
    if (const Find find = find_around(text, floor, at); !find.text.empty()) {
      finds.push_back(find);
      floor = at = find.text.data() + find.text.size() - text.data();
    } else {
      while (at < text.size() && is_digit(text[at])) ++at;
    }
  }
}

std::optional<FindKind> recognise_identifier(std::string_view value) {
  std::vector<Find> finds;
  find_identifiers(value, finds);
  if (finds.empty() || finds[0].text.size() != value.size()) return {};
  return finds[0].kind;
}

}  // namespace maskfile
