#include "filter/operand.h"

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "values/number_spelling.h"

namespace maskfile::filter {
namespace {

constexpr Fault kNotPlainNumber{
    "it is compared with a number, but is not a plain one such as -12.5",
    "write number(field) if it has grouping or a currency sign, or compare it with a 'text'"};
constexpr Fault kNotAnyNumber{"number() cannot read it as a number",
                              "test for such values first, as in `x <> 'n/a' and number(x) > 0`"};
constexpr Fault kNotIsoDate{"it is compared with a date, but is not an ISO date such as 2024-01-31",
                            "give its spelling, as in date(field, 'dd/MM/yyyy')"};
constexpr Fault kNotAnyDate{"date() cannot read it as a date",
                            "give each of its spellings, as in date(field, 'dd/MM/yyyy', 'yyyy-MM-dd')"};
constexpr Fault kNotBoolean{
    "it is compared with true or false, but is none of Y, N, yes, no, true, false, 1 and 0",
    "compare it with a 'text'"};

std::optional<Decimal> read_boolean(std::string_view text) {
  const auto is = [text](std::string_view word) { return equal_ignoring_case(text, word); };
  if (is("y") || is("1") || is("true") || is("yes")) return Decimal{1};
  if (is("n") || is("0") || is("false") || is("no")) return Decimal{0};
  return std::nullopt;
}

// As utf8::advance, but quicker over the few ASCII characters that a record type has.
size_t size_of_characters(std::string_view text, size_t count) {
  if (count >= text.size()) return text.size();
  return utf8::is_ascii(text.substr(0, count)) ? count : utf8::advance(text, 0, count);
}

}  // namespace

std::string_view Operand::edit(std::string_view original, Arena& arena) const {
  for (const Edit& step : edits) {
    if (step.lowers) {
      original = unicode::lower(original, arena);
    } else {
      original.remove_prefix(size_of_characters(original, step.skip));
      original = original.substr(0, size_of_characters(original, step.length));
    }
  }
  return original;
}

std::optional<Decimal> Operand::convert(std::string_view edited, Failure& failure) const {
  // A part of a record may bring padding with it.
  if (conversion != Conversion::kLengthCall) edited = trim_spaces(edited);
  if (edited.empty()) return std::nullopt;
  const auto fail = [&](const Fault& fault) {
    failure = {&fault, slot};
    return std::optional<Decimal>();
  };
  switch (conversion) {
    case Conversion::kDecimal: {
      const auto number = parse_decimal(edited);
      return number ? number : fail(kNotPlainNumber);
    }
    case Conversion::kNumberCall: {
      const auto number = read_number(edited, decimal_mark);
      return number ? number->value : fail(kNotAnyNumber);
    }
    case Conversion::kIsoDate: {
      SpelledDate date;
      return read_iso_date(edited, date) ? Decimal{date.day} : fail(kNotIsoDate);
    }
    case Conversion::kDateCall: {
      SpelledDate date;
      return dates.read(edited, date) == nullptr ? Decimal{date.day} : fail(kNotAnyDate);
    }
    case Conversion::kBoolean: {
      const auto truth = read_boolean(edited);
      return truth ? truth : fail(kNotBoolean);
    }
    case Conversion::kLengthCall:
      break;
  }
  return Decimal{utf8::length(edited)};
}

std::string_view Operand::spell(const Decimal& converted, Arena& arena) const {
  if (type == Type::kBoolean) return converted.units != 0 ? "true" : "false";
  if (type == Type::kDate) {
    char* const iso = arena.allocate(kIsoDateSize);
    format_iso_day(static_cast<Day>(converted.units), iso);
    return {iso, kIsoDateSize};
  }
  DecimalText room;
  return arena.store(to_text(normalize(converted), room));
}

}  // namespace maskfile::filter
