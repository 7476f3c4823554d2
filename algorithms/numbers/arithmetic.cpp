// sum     = product { ("+" | "-") product }
// product = factor { ("*" | "/") factor }
// factor  = ("+" | "-") factor | "(" sum ")" | number | function "(" date [ "," date ] ")" | field
// date    = "date" "'yyyy-MM-dd'" | field

#include "algorithms/numbers/arithmetic.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/utf8.h"

namespace maskfile::algorithms {
namespace {

class ArithmeticParser {
 public:
  explicit ArithmeticParser(std::string_view text) : text_(text) {}

  Arithmetic parse() {
    sum(0);
    if (peek() != '\0' || at_ != text_.size())
      fail("expected + - * or /; a name with spaces or signs in it needs double quotes");
    return std::move(formula_);
  }

 private:
  using Kind = Arithmetic::Step::Kind;

  struct Function {
    std::string_view name;
    Kind kind;
    bool takes_two;
  };
  static constexpr Function kFunctions[] = {{"age", Kind::kAge, true},
                                            {"days", Kind::kDays, true},
                                            {"year", Kind::kYear, false},
                                            {"month", Kind::kMonth, false},
                                            {"day", Kind::kDay, false}};

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(Status::kUsage, concat("at character ", utf8::length(text_.substr(0, at_)) + 1, ": ", cause));
  }

  // The next character after any white space.
  char peek() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool take(char sign) {
    if (peek() != sign) return false;
    ++at_;
    return true;
  }

  void sum(int depth) {
    product(depth);
    for (char sign = peek(); take('+') || take('-'); sign = peek()) {
      product(depth);
      formula_.steps.push_back({sign == '+' ? Kind::kAdd : Kind::kSubtract});
    }
  }

  void product(int depth) {
    factor(depth);
    for (char sign = peek(); take('*') || take('/'); sign = peek()) {
      factor(depth);
      formula_.steps.push_back({sign == '*' ? Kind::kMultiply : Kind::kDivide});
      formula_.only_adds = false;
    }
  }

  void factor(int depth) {
    constexpr int kDeepest = 64;
    if (depth > kDeepest) fail(concat("the formula nests more than ", kDeepest, " deep; simplify it"));
    if (take('+')) return factor(depth + 1);
    if (take('-')) {
      factor(depth + 1);
      formula_.steps.push_back({Kind::kNegate});
    } else if (take('(')) {
      sum(depth + 1);
      if (!take(')')) fail("expected + - * / or a closing parenthesis");
    } else if (is_digit(peek()) || starts_bare_fraction()) {
      number();
    } else {
      const std::string_view name = word("expected a number, a field or a function");
      if (peek() == '(') return call(name);
      if (peek() == '\'') fail("a date can only be an argument, as in age(born, date '2024-06-30')");
      formula_.steps.push_back({Kind::kField, field(name)});
    }
  }

  bool starts_bare_fraction() const {
    return at_ + 1 < text_.size() && text_[at_] == '.' && is_digit(text_[at_ + 1]);
  }

  void number() {
    const size_t end = std::min(text_.find_first_not_of("0123456789.", at_), text_.size());
    const std::optional<Decimal> value = parse_decimal(text_.substr(at_, end - at_));
    const std::optional<Fraction> exact = value ? to_fraction(*value) : std::nullopt;
    if (!exact) fail(concat("write a number as 1234.5, with at most ", Fraction::kMaxDigits, " digits"));
    at_ = end;
    formula_.literal_decimals = std::max(formula_.literal_decimals, value->scale);
    formula_.steps.push_back({.kind = Kind::kLiteral, .literal = *exact});
  }

  // A name, a position or a path. Quotes and brackets may hold anything.
  std::string_view word(std::string_view expectation) {
    peek();
    const size_t begin = at_;
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == '"' || c == '[') {
        const size_t close = text_.find(c == '"' ? '"' : ']', at_ + 1);
        if (close == text_.npos) fail(c == '"' ? "this quote is not closed" : "this bracket is not closed");
        at_ = close;
      } else if (!is_alphanumeric(c) && c != '_' && c != '$' && c != '.' &&
                 static_cast<unsigned char>(c) < 0x80) {
        break;
      }
      ++at_;
    }
    if (at_ == begin) fail(expectation);
    return text_.substr(begin, at_ - begin);
  }

  uint32_t field(std::string_view name) {
    std::vector<std::string>& fields = formula_.fields;
    const auto place = static_cast<uint32_t>(std::ranges::find(fields, name) - fields.begin());
    if (place == fields.size()) fields.emplace_back(name);
    return place;
  }

  void call(std::string_view name) {
    const auto* function = std::ranges::find_if(
        kFunctions, [&](const Function& known) { return equal_ignoring_case(known.name, name); });
    if (function == std::end(kFunctions))
      fail(concat("there is no function ", in_quotes(name), "; use age, days, year, month or day"));
    const std::string usage = concat("write ", function->name, function->takes_two ? "(from, to)" : "(date)",
                                     ", with a field or date '2024-06-30' for a date");
    take('(');
    Arithmetic::Step step{.kind = function->kind, .from = date(usage)};
    if (function->takes_two) {
      if (!take(',')) fail(usage);
      step.to = date(usage);
    }
    if (!take(')')) fail(usage);
    formula_.steps.push_back(step);
  }

  Arithmetic::Date date(std::string_view usage) {
    if (is_digit(peek())) fail(usage);
    const std::string_view name = word(usage);
    if (!equal_ignoring_case(name, "date") || !take('\'')) return {field(name)};
    const bool is_closed = text_.find('\'', at_) == at_ + kIsoDateSize;
    const std::optional<Day> day = is_closed ? parse_iso_day(text_.data() + at_) : std::nullopt;
    if (!day) fail("this is no date; write one as date '2024-06-30'");
    at_ += kIsoDateSize + 1;
    return {.literal = *day};
  }

  std::string_view text_;
  size_t at_ = 0;
  Arithmetic formula_;
};

}  // namespace

Arithmetic parse_arithmetic(std::string_view text) {
  return ArithmeticParser(text).parse();
}

}  // namespace maskfile::algorithms
