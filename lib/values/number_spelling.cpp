#include "values/number_spelling.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.h"
#include "values/currency.h"

namespace maskfile {
namespace {

constexpr std::string_view kUnicodeMinus = "\u2212";
// Far more than any padding, grouping and currency around the longest Decimal.
constexpr size_t kLongestNumber = 255;

size_t size_of_first(std::string_view text, std::initializer_list<std::string_view> choices) {
  for (const std::string_view choice : choices) {
    if (text.starts_with(choice)) return choice.size();
  }
  return 0;
}

size_t number_space_size(std::string_view text) {
  return size_of_first(text, {" ", "\u00A0", "\u202F", "\u2009"});
}

size_t number_sign_size(std::string_view text) {
  return size_of_first(text, {"-", "+", kUnicodeMinus});
}

size_t digit_run_size(std::string_view text) {
  return std::ranges::find_if_not(text, is_digit) - text.begin();
}

// Reads from left to right, and leaves the arithmetic to parse_decimal: it collects the plain spelling.
class NumberScanner {
 public:
  NumberScanner(std::string_view text, SpelledNumber& number) : rest_(text), number_(number) {}

  bool scan() {
    const char* const begin = rest_.data();
    scan_affixes(/*trailing=*/false);
    number_.before = {begin, rest_.data()};
    if (!scan_digits() || !scan_exponent()) return false;
    number_.after = rest_;
    scan_affixes(/*trailing=*/true);
    if (!rest_.empty() || open_) return false;

    const auto value = parse_decimal({plain_.data(), plain_size_});
    if (!value) return false;
    number_.value = {number_.has_minus ? -value->units : value->units, value->scale};
    return true;
  }

 private:
  // At most one sign and one currency, on either side, with spaces between.
  void scan_affixes(bool trailing) {
    while (!rest_.empty() && !is_digit(rest_[0])) {
      size_t size = 0;
      if (!signed_ && (size = number_sign_size(rest_)) != 0) {
        signed_ = true;
        number_.has_minus = rest_[0] != '+';
      } else if (!trailing && !signed_ && rest_[0] == '(') {
        size = 1;
        signed_ = open_ = number_.has_minus = true;
      } else if (trailing && open_ && rest_[0] == ')') {
        size = 1;
        open_ = false;
      } else if (!has_unit_ && (size = trailing && rest_[0] == '%' ? 1 : currency_size(rest_)) != 0) {
        has_unit_ = true;
      } else if ((size = number_space_size(rest_)) == 0) {
        return;
      }
      rest_.remove_prefix(size);
    }
  }

  bool scan_digits() {
    size_t whole = collect_digits();
    if (whole != 0 && !scan_groups(whole)) return false;
    if (whole > 1 && plain_[0] == '0') number_.padded_digits = static_cast<int>(whole);
    if (!rest_.starts_with('.') && !rest_.starts_with(',')) return whole != 0;
    if (number_.separator == rest_.substr(0, 1)) return false;

    number_.decimal_mark = rest_[0];
    number_.omits_zero = whole == 0;
    rest_.remove_prefix(1);
    plain_[plain_size_++] = '.';
    number_.decimals = static_cast<int>(collect_digits());
    return true;
  }

  // The separator that follows the first digits, if it is one that groups.
  std::string_view find_separator() const {
    if (rest_.empty()) return {};
    const bool mark = rest_[0] == '.' || rest_[0] == ',';
    const size_t size = mark ? 1 : std::max(number_space_size(rest_), size_of_first(rest_, {"'", "’"}));
    const size_t digits = size == 0 ? 0 : digit_run_size(rest_.substr(size));
    if (digits == 0) return {};
    const std::string_view next = rest_.substr(size + digits);
    const bool lone = !next.starts_with('.') && !next.starts_with(',');
    if (mark && lone && (rest_[0] == number_.usual_mark || digits != 3)) return {};
    // Not `0.125` or `1234.567`, whatever the usual mark.
    if (lone && rest_[0] == '.' && (plain_size_ > 3 || plain_[0] == '0')) return {};
    return rest_.substr(0, size);
  }

  // Adds the grouped digits to `whole`, which has counted the first group.
  bool scan_groups(size_t& whole) {
    const std::string_view separator = number_.separator = find_separator();
    if (separator.empty()) return true;
    const size_t first = whole;
    size_t upper = 0;
    size_t last = 0;
    while (rest_.starts_with(separator) && digit_run_size(rest_.substr(separator.size(), 1)) != 0) {
      if (upper != 0 && upper != last) return false;
      upper = last;
      rest_.remove_prefix(separator.size());
      last = collect_digits();
      whole += last;
    }
    if (last != 3) return false;
    if (upper == 0) {
      number_.upper_group = first > 3 ? 0 : 3;
      return first <= 3 || separator == ",";
    }
    number_.upper_group = static_cast<uint8_t>(upper);
    return (upper == 3 || (upper == 2 && separator == ",")) && first <= upper;
  }

  bool scan_exponent() {
    if (rest_.size() < 2 || to_lower(rest_[0]) != 'e') return true;
    const size_t lead = rest_[1] == '-' || rest_[1] == '+' ? 2 : 1;
    const size_t digits = digit_run_size(rest_.substr(lead));
    if (digits == 0) return true;
    if (digits > 3) return false;
    std::from_chars(rest_.data() + lead, rest_.data() + lead + digits, number_.exponent);
    if (rest_[1] == '-') number_.exponent = -number_.exponent;
    number_.exponent_text = rest_.substr(0, lead + digits);
    collect(lead + digits);
    return true;
  }

  size_t collect_digits() { return collect(digit_run_size(rest_)); }
  size_t collect(size_t size) {
    plain_size_ += rest_.copy(plain_.data() + plain_size_, size);
    rest_.remove_prefix(size);
    return size;
  }

  std::string_view rest_;
  SpelledNumber& number_;
  bool signed_ = false;
  bool open_ = false;
  bool has_unit_ = false;
  size_t plain_size_ = 0;
  std::array<char, kLongestNumber> plain_;
};

// The usual case, `-123.45`, in one pass.
bool read_plain_number(std::string_view text, SpelledNumber& number) {
  ShortDecimal plain;
  if (!parse_short_decimal(text, plain) || (plain.scale == 3 && number.usual_mark == ',')) return false;
  const size_t sign = text[0] == '-' ? 1 : 0;
  const int whole = static_cast<int>(text.size() - sign) - (plain.scale == 0 ? 0 : plain.scale + 1);
  if (text[sign] == '0' && whole > 1) number.padded_digits = whole;
  number.value = {plain.units, plain.scale};
  number.decimals = plain.scale;
  number.decimal_mark = plain.scale == 0 ? '\0' : '.';
  number.has_minus = sign != 0;
  number.before = text.substr(0, sign);
  return true;
}

// Copies an affix with its sign reversed: `+` becomes `-`, and a minus or parenthesis goes.
void append_affix_reversed(std::string_view affix, Buffer& out) {
  while (!affix.empty()) {
    const size_t sign = affix[0] == '(' || affix[0] == ')' ? 1 : number_sign_size(affix);
    if (sign == 0 || affix[0] == '+') out.push_back(sign == 0 ? affix[0] : '-');
    affix.remove_prefix(std::max<size_t>(sign, 1));
  }
}

// The digits of a number, with as many zeros on either side as are asked for.
struct DigitRow {
  std::string_view digits;
  int scale;

  char at_power(int power) const {
    const int from_end = power + scale;
    return from_end >= 0 && from_end < std::ssize(digits) ? digits[digits.size() - 1 - from_end] : '0';
  }
};

void append_spelled_digits(const Decimal& value, const SpelledNumber& model, Buffer& out) {
  DecimalText room;
  const DigitRow row{digits_of(value.units, room), value.scale + model.exponent};
  int decimals = std::max(row.scale, 0);
  if (model.exponent != 0) {
    decimals = std::max(decimals, model.decimals);
    while (decimals > model.decimals && row.at_power(-decimals) == '0') --decimals;
  }
  const int significant = value.units == 0 ? 0 : static_cast<int>(row.digits.size()) - row.scale;
  const int whole = std::max({significant, model.padded_digits, model.omits_zero && decimals != 0 ? 0 : 1});

  for (int power = whole - 1; power >= 0; --power) {
    out.push_back(row.at_power(power));
    if (model.separator.empty() || power < 3) continue;
    if (power == 3 || (model.upper_group != 0 && (power - 3) % model.upper_group == 0)) {
      out.append(model.separator);
    }
  }
  if (model.decimal_mark != 0 && (decimals != 0 || model.decimals == 0)) {
    out.push_back(model.decimal_mark);
  } else if (decimals != 0) {
    out.push_back(model.separator == "." ? ',' : model.separator == "," ? '.' : model.usual_mark);
  }
  for (int power = -1; power >= -decimals; --power) out.push_back(row.at_power(power));
  out.append(model.exponent_text);
}

}  // namespace

Int128 SpelledNumber::last_place() const {
  return power_of_ten(std::clamp(value.scale + exponent - decimals, 0, Decimal::kMaxDigits));
}

std::optional<SpelledNumber> read_number(std::string_view text, char usual_mark) {
  std::optional<SpelledNumber> number(std::in_place);
  number->usual_mark = usual_mark;
  if (text.empty() || text.size() > kLongestNumber ||
      !(read_plain_number(text, *number) || NumberScanner(text, *number).scan())) {
    number.reset();
  }
  return number;
}

void write_number(const Decimal& value, const SpelledNumber& model, Buffer& out) {
  const bool minus = value.units < 0 || (value.units == 0 && model.value.units == 0 && model.has_minus);
  if (minus == model.has_minus) {
    out.append(model.before);
    append_spelled_digits(value, model, out);
    out.append(model.after);
    return;
  }
  const bool needs_sign = minus && model.before.find('+') == std::string_view::npos &&
                          model.after.find('+') == std::string_view::npos;
  // `-$5`, but `USD -5`.
  const bool sign_first = model.before.empty() || model.before.back() != ' ';
  if (needs_sign && sign_first) out.push_back('-');
  append_affix_reversed(model.before, out);
  if (needs_sign && !sign_first) out.push_back('-');
  append_spelled_digits(value, model, out);
  append_affix_reversed(model.after, out);
}

}  // namespace maskfile
