#include "engine/totals/total_figure.h"

#include "base/text.h"
#include "values/number_spelling.h"

namespace maskfile {

std::optional<Decimal> read_figure(std::string_view text, char usual_mark) {
  if (ShortDecimal plain; parse_short_decimal(text, plain) && (plain.scale != 3 || usual_mark == '.'))
    return Decimal{plain.units, plain.scale};
  if (text.empty()) return Decimal{};
  const std::optional<SpelledNumber> number = read_number(text, usual_mark);
  return number ? std::optional(number->value) : std::nullopt;
}

bool has_decimal_comma(std::string_view text, char usual_mark) {
  if (text.find(',') == text.npos) return false;
  const std::optional<SpelledNumber> number = read_number(text, usual_mark);
  return number && number->decimal_mark == ',';
}

std::optional<Problem> check_figure(const Total& total, std::string_view declared, const Decimal& counted,
                                    char usual_mark) {
  const std::optional<Decimal> figure = read_figure(declared, usual_mark);
  if (!figure) {
    return Problem{.cause = "the total is not a number",
                   .fix = "check the layout's columns",
                   .shape = shape_of(declared)};
  }
  if (compare(*figure, counted) == 0) return std::nullopt;
  const std::string fix =
      "it may have been cut off or edited; to rewrite the total regardless, set \"verify\": false";
  if (total.sums_hidden) {
    return Problem{
        declared.empty()
            ? "the file declares no total"
            : concat("the file declares a ", compare(*figure, counted) < 0 ? "lower" : "higher",
                     " total than its records give (the figures are of a masked field, and not shown)"),
        fix};
  }
  const std::string found = to_string(counted);
  // A figure far longer than the true one may be a value that has strayed from another field.
  constexpr size_t kMostExtraDigits = 2;
  const std::string stated = declared.empty() ? "no total"
                             : to_string(*figure).size() > found.size() + kMostExtraDigits
                                 ? concat("a total shaped ", shape_of(declared))
                                 : concat("a total of ", to_string(*figure));
  return Problem{concat("the file declares ", stated, ", but its records give ", found), fix};
}

void write_figure(const Decimal& figure, std::string_view declared, size_t width, bool amounts_use_comma,
                  char usual_mark, Buffer& out) {
  const std::optional<SpelledNumber> spelled = read_number(declared, usual_mark);
  SpelledNumber model = spelled && spelled->exponent == 0 ? *spelled : read_number("0", usual_mark).value();
  const Decimal value =
      rescale(figure, spelled ? model.value.scale : figure.scale).value_or(normalize(figure));
  if (amounts_use_comma && model.decimal_mark == 0 && model.separator != ",") model.decimal_mark = ',';
  const size_t begin = out.size();
  if (width != 0 && model.separator.empty()) {
    // A first try shows how much room the sign and the decimals take.
    model.padded_digits = Decimal::kMaxDigits;
    write_number(value, model, out);
    const size_t others = out.size() - begin - Decimal::kMaxDigits;
    model.padded_digits = width > others ? static_cast<int>(width - others) : 0;
    out.truncate(begin);
  }
  write_number(value, model, out);
}

}  // namespace maskfile
