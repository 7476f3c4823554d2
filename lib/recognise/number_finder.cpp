// The digits ahead are read once, as groups with the mark before each. Every kind of number is then a
// question about the groups' sizes, and its answer is how many groups it takes. The rest are looked at
// afresh, so two numbers with only a space between them are both found.
#include "recognise/number_finder.h"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "base/text.h"
#include "recognise/checksums.h"
#include "recognise/separator.h"

namespace maskfile {
namespace {

constexpr size_t kShortestPhoneInProse = 7;
constexpr size_t kMostInternationalDigits = 15;

// The length of the mark that `text` starts with, if digits may go on after it.
size_t group_mark_size(std::string_view text) {
  if (text.empty()) return 0;
  return text[0] == '.' || text[0] == '/' || text[0] == '(' || text[0] == ')' ? 1 : separator_size(text);
}

// The length of an extension such as ` x12` or `, ext. 12` at the start of `text`, or 0.
size_t extension_size(std::string_view text) {
  constexpr size_t kMostDigits = 6;
  size_t at = 0;
  const auto take = [&](std::string_view word) {
    const bool there = equal_ignoring_case(text.substr(at, word.size()), word);
    at += there ? word.size() : 0;
    return there;
  };
  take(",");
  take(" ");
  if (!take("x") && !take("extension") && !take("extn") && !take("ext")) return 0;
  take(".");
  take(" ");
  const size_t first_digit = at;
  while (at < text.size() && at - first_digit < kMostDigits && is_digit(text[at])) ++at;
  // Digits that go on belong to another number.
  const size_t mark = group_mark_size(text.substr(at));
  const bool goes_on =
      at + mark < text.size() && (mark == 0 ? is_alphanumeric(text[at]) : is_digit(text[at + mark]));
  return at == first_digit || goes_on ? 0 : at;
}

class DigitGroups {
 public:
  DigitGroups(std::string_view text, size_t floor, size_t digit) : text_(text), digit_(digit), begin_(digit) {
    for (const char opener : {'(', '+', '('}) {
      if (begin_ > floor && text[begin_ - 1] == opener) --begin_;
    }
    for (size_t at = digit; count_ < groups_.size() && total(count_) < kLongestCard;) {
      const size_t gap = at;
      for (int marks = 0; marks < 3; ++marks) {
        const size_t mark = group_mark_size(text.substr(at));
        if (mark == 0 || text.substr(at).starts_with(". ")) break;
        at += mark;
      }
      const size_t begin = at;
      while (at < text.size() && is_digit(text[at])) ++at;
      if (at == begin) break;
      groups_[count_] = {text.substr(gap, begin - gap), text.substr(begin, at - begin),
                         total(count_) + at - begin};
      ++count_;
    }
  }

  Find find() const {
    constexpr size_t kFewestDigits = 4;
    if (total(count_) < kFewestDigits) return {};
    if (const size_t count = ipv4()) return {span(digit_, count), FindKind::kIp};
    if (const size_t count = international_phone()) return phone(count);
    if (const size_t count = card()) return {span(digit_, count), FindKind::kCard};
    if (const size_t count = ssn()) return {span(digit_, count), FindKind::kSsn};
    if (const size_t count = american_phone()) return phone(count);
    if (const size_t count = national_phone()) return phone(count);
    return {};
  }

 private:
  struct Group {
    std::string_view gap;  // before it
    std::string_view digits;
    size_t total;  // of digits up to its end
  };

  size_t size(size_t group) const { return group < count_ ? groups_[group].digits.size() : 0; }
  size_t total(size_t count) const { return count == 0 ? 0 : groups_[count - 1].total; }
  size_t end(size_t count) const { return groups_[count - 1].digits.data() + size(count - 1) - text_.data(); }
  std::string_view span(size_t begin, size_t count) const { return text_.substr(begin, end(count) - begin); }
  char first_digit() const { return text_[digit_]; }
  char before(size_t distance) const { return digit_ >= distance ? text_[digit_ - distance] : ' '; }

  bool has_sizes(std::initializer_list<size_t> sizes, size_t group = 0) const {
    return std::ranges::all_of(sizes, [&](size_t wanted) { return size(group++) == wanted; });
  }
  // Is the number part of a code such as a UUID, or the decimals of another?
  bool is_embedded(size_t count) const {
    const bool letter_follows = end(count) < text_.size() && is_letter(text_[end(count)]);
    return is_letter(before(1)) || (letter_follows && to_lower(text_[end(count)]) != 'x') || follows_point();
  }
  bool follows_point() const { return before(1) == '.' && is_digit(before(2)); }
  bool is_amount(size_t count) const { return count == 2 && groups_[1].gap == "." && size(1) <= 2; }
  bool starts_with_date() const {
    const bool day_first = size(0) <= 2 && size(1) <= 2 && size(2) == 4;
    const bool short_year =
        has_sizes({2, 2, 2}) && groups_[1].gap != " " && (count_ < 4 || groups_[3].gap == " ");
    return (day_first || short_year || has_sizes({4, 2, 2})) && groups_[1].gap == groups_[2].gap &&
           groups_[1].gap != " ";
  }
  // Does one of these words start shortly before the number?
  bool follows(std::initializer_list<std::string_view> cues) const {
    constexpr size_t kReach = 28;
    for (size_t at = digit_ - std::min(digit_, kReach); at < digit_; ++at) {
      if (!is_letter(text_[at]) || (at > 0 && is_letter(text_[at - 1]))) continue;
      for (const std::string_view cue : cues) {
        if (to_lower(text_[at]) == cue[0] && equal_ignoring_case(text_.substr(at, cue.size()), cue))
          return true;
      }
    }
    return false;
  }
  // The most groups that a phone can take, if they hold `fewest` digits.
  size_t longest_phone(size_t fewest, size_t most) const {
    size_t count = 0;
    while (count < count_ && total(count + 1) <= most) ++count;
    return total(count) >= fewest && !is_amount(count) ? count : 0;
  }
  // Of a phone's `count` groups, those before any other number that starts among them and ends after them.
  // Otherwise the end of that number would stay as it is, as the card's would in `05/27 4111 1111 1111 1111`.
  size_t groups_before_next_number(size_t count) const {
    constexpr size_t kWholePhone = 10;
    if (count == count_ && count_ < groups_.size()) return count;
    for (size_t group = std::min(count, count_ - 1); group > 0; --group) {
      if (groups_[group].gap.find(' ') == std::string_view::npos) continue;
      const size_t digit = groups_[group].digits.data() - text_.data();
      const DigitGroups next(text_, digit, digit);
      size_t taken = std::max({next.ipv4(), next.card(), next.ssn()});
      if (next.has_sizes({3, 3, 4}) || (total(group) >= kWholePhone && next.starts_with_date())) taken = 3;
      if (taken == 0 && total(group) >= kWholePhone && next.first_digit() == '0')
        taken = next.national_phone();
      if (group + taken > count) return group;
    }
    return count;
  }
  // Takes the `+`, an extension, and an opening bracket unless it closes after the number.
  Find phone(size_t most) const {
    const size_t count = groups_before_next_number(most);
    if (total(count) < kShortestPhoneInProse) return {};
    const bool closed = span(digit_, count).find(')') != std::string_view::npos;
    const size_t begin = !closed && text_[begin_] == '(' ? begin_ + 1 : begin_;
    return {text_.substr(begin, end(count) + extension_size(text_.substr(end(count))) - begin),
            FindKind::kPhone};
  }

  size_t ipv4() const {
    if (count_ < 4 || follows_point() || (count_ > 4 && groups_[4].gap == ".")) return 0;
    for (size_t i = 0; i < 4; ++i) {
      if ((i > 0 && groups_[i].gap != ".") || size(i) > 3 || (size(i) == 3 && groups_[i].digits > "255"))
        return 0;
    }
    return 4;
  }

  bool passes_luhn(size_t first, size_t count) const {
    std::array<char, kLongestCard> digits{};
    size_t length = 0;
    for (size_t i = first; i < count; ++i) length += groups_[i].digits.copy(&digits[length], size(i));
    return luhn_sum({digits.data(), length}) % 10 == 0;
  }

  size_t card() const {
    constexpr size_t kFewest = 13;
    if (follows_point() || (size(0) != 4 && size(0) != 6 && size(0) != 8 && size(0) < kFewest)) return 0;
    // One year in ten passes Luhn's check with the start of the card after it.
    if (first_digit() < '3' && has_sizes({4, 4, 4, 4, 4}) && groups_[1].digits[0] >= '3' && passes_luhn(1, 5))
      return 0;
    for (size_t count = 1; count <= count_ && total(count) <= kLongestCard; ++count) {
      // Short numbers that start with 1 or 2 are timestamps.
      const size_t fewest = first_digit() >= '3' ? kFewest : 15;
      if (total(count) >= fewest && first_digit() != '0' && passes_luhn(0, count)) return count;
      if (size(count - 1) < 4 || size(count) > 8) break;
    }
    // A mistyped card is nearly a real one; but this may be another number with a card after it.
    if (first_digit() < '3' || first_digit() > '6' || is_embedded(1)) return 0;
    if (has_sizes({4, 4, 4, 4})) return size(4) == 4 && passes_luhn(1, 5) ? 0 : 4;
    return has_sizes({4, 6, 5}) ? 3 : 0;
  }

  size_t ssn() const {
    // Not a blood pressure or an amount with a number after it.
    if (has_sizes({3, 2, 4}) &&
        (groups_[1].gap == groups_[2].gap || (groups_[1].gap != "/" && groups_[1].gap != "."))) {
      return 3;
    }
    return size(0) == 9 && follows({"ssn", "ss#", "social", "tin ", "itin"}) ? 1 : 0;
  }

  size_t international_phone() const {
    if (begin_ == digit_ || (before(1) != '+' && before(2) != '+') || is_digit(before(2))) return 0;
    const size_t american = first_digit() == '1' ? longest_phone(11, 11) : 0;
    return american != 0 ? american : longest_phone(8, kMostInternationalDigits);
  }

  size_t american_phone() const {
    const size_t first = groups_[0].digits == "1" ? 1 : 0;
    if (has_sizes({3, 3, 4}, first)) return first + 3;
    if (has_sizes({3, 7}, first) && groups_[first + 1].gap != ".") return first + 2;
    if (has_sizes({3, 4}) && groups_[1].gap == "-" && first_digit() >= '2' && !is_embedded(2)) return 2;
    const std::string_view bare = groups_[0].digits.substr(size(0) == 11 && first_digit() == '1' ? 1 : 0);
    return bare.size() == 10 && bare[0] >= '2' && bare[3] >= '2' && !is_embedded(1) ? 1 : 0;
  }

  // With a trunk or exit code, an area code in brackets, or a word that announces it.
  size_t national_phone() const {
    constexpr size_t kMostAtHome = 13;
    const bool exit_code = groups_[0].digits.starts_with("00") && !groups_[0].digits.starts_with("000");
    const size_t count =
        longest_phone(kShortestPhoneInProse, exit_code ? kMostInternationalDigits + 2 : kMostAtHome);
    if (count == 0 || size(0) < 2 || starts_with_date() || is_embedded(count)) return 0;
    const bool continues = (before(1) == '-' || before(1) == '/' || before(1) == ':') && is_digit(before(2));
    const bool trunk_code =
        first_digit() == '0' && total(count) >= 10 && !groups_[0].digits.starts_with("000");
    const bool area_code =
        before(1) == '(' && count > 1 && groups_[1].gap.starts_with(')') && total(count) >= 8;
    const bool found = trunk_code || area_code ||
                       follows({"phone", "tel", "call", "mobile", "mob ", "cell", "fax", "sms", "whatsapp"});
    return found && !continues ? count : 0;
  }

  std::string_view text_;
  size_t digit_;
  size_t begin_;  // of a `+` or `(` before the first digit
  std::array<Group, 8> groups_;
  size_t count_ = 0;
};

}  // namespace

Find find_number_at(std::string_view text, size_t floor, size_t digit) {
  return DigitGroups(text, floor, digit).find();
}

}  // namespace maskfile
