#pragma once

#include <optional>
#include <string_view>

#include "config/plan.h"
#include "values/decimal.h"

// Amounts and totals as text. `usual_mark` is as for read_number().
namespace maskfile {

// A null amount adds nothing.
std::optional<Decimal> read_figure(std::string_view text, char usual_mark);

bool has_decimal_comma(std::string_view text, char usual_mark);

// What is wrong with the declared total, if anything. The one message that may hold figures from the file.
std::optional<Problem> check_figure(const Total& total, std::string_view declared, const Decimal& counted,
                                    char usual_mark);

// Spells `figure` as `declared` was, with more decimals only if it needs them, and with zeros up to `width`.
// `amounts_use_comma` decides the decimal mark where `declared` has none.
void write_figure(const Decimal& figure, std::string_view declared, size_t width, bool amounts_use_comma,
                  char usual_mark, Buffer& out);

}  // namespace maskfile
