#pragma once

#include <algorithm>

#include "api/algorithm.h"
#include "locales/locale.h"
#include "values/number_spelling.h"

// What the number algorithms share.
namespace maskfile::algorithms {

inline constexpr Fault kNotSpelledNumber{
    "it is not a number of up to 38 digits in a known spelling",
    R"(list placeholders such as N/A in the format's "nulls", or give the rule an "on_invalid")"};

inline char decimal_mark_of(const Setup& setup) {
  return setup.locale() && setup.locale()->decimal_mark() == ',' ? ',' : '.';
}

inline void set_number(size_t i, const Decimal& number, const SpelledNumber& model, Results& results) {
  const size_t begin = results.bytes().size();
  write_number(number, model, results.bytes());
  results.close(i, begin);
}

// Makes a bound or an edge result `i`, with the decimals of `model`, or more if it needs them. It gets no
// exponent, which would show the size of the number that it hides.
inline void set_bound(size_t i, const Decimal& bound, SpelledNumber model, Results& results) {
  const Decimal shortest = normalize(bound);
  int scale = shortest.scale;
  if (model.exponent_text.empty()) scale = std::max(scale, model.value.scale);
  model.exponent = 0;
  model.exponent_text = {};
  set_number(i, rescale(shortest, scale).value_or(shortest), model, results);
}

}  // namespace maskfile::algorithms
