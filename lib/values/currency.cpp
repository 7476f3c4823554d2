#include "values/currency.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

// A sign stands before any that it starts with.
constexpr auto kCurrencySigns = std::to_array<std::string_view>(
    {"$",   "US$", "A$",  "AU$", "C$",  "CA$", "HK$", "MX$", "NT$", "NZ$", "R$", "S$", "Fr.", "Ft", "Kč",
     "kr.", "kr",  "Kr.", "Kr",  "lei", "RM",  "Rp",  "Rs.", "Rs",  "R",   "TL", "zł", "円",  "元"});

// The file is in order, four bytes a line. Withdrawn codes that old extracts still hold are in it too.
bool is_currency_code(std::string_view code) {
  static const std::string_view codes = embedded_text(currency_files(), "codes.txt");
  size_t low = 0;
  for (size_t high = codes.size() / 4; high - low > 1;) {
    const size_t middle = (low + high) / 2;
    (code < codes.substr(4 * middle, 3) ? high : low) = middle;
  }
  return code == codes.substr(4 * low, 3);
}

bool is_currency_symbol(char32_t character) {
  return (character >= U'¢' && character <= U'¥') || (character >= U'₠' && character <= U'\u20C0') ||
         character == U'฿' || character == U'￥';
}

}  // namespace

size_t currency_size(std::string_view text) {
  if (text.empty() || (text[0] != '$' && static_cast<unsigned char>(text[0]) < 'A')) return 0;
  if (is_upper(text[0]) && is_currency_code(text.substr(0, 3))) return 3;
  if (size_t size = 0; is_currency_symbol(utf8::next(text, size))) return size;
  const auto* sign = std::ranges::find_if(kCurrencySigns, [text](std::string_view known) {
    return text[0] == known[0] && text.starts_with(known);
  });
  return sign == kCurrencySigns.end() ? 0 : sign->size();
}

}  // namespace maskfile
