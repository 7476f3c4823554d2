#include "values/picture.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.h"

namespace maskfile {
namespace {

struct SymbolRun {
  char symbol = 0;
  size_t count = 0;
};

// Takes `(12)` from the start of the text.
std::optional<size_t> take_repetition(std::string_view& text) {
  const size_t close = text.find(')');
  if (close == text.npos) return std::nullopt;
  size_t count = 0;
  for (const char digit : text.substr(1, close - 1)) {
    if (!is_digit(digit) || count > Picture::kLongest) return std::nullopt;
    count = 10 * count + (digit - '0');
  }
  text.remove_prefix(close + 1);
  return count == 0 ? std::nullopt : std::optional(count);
}

// `99(3)V9` gives 9 four times, V once and 9 once. CR and DB take two characters, as two minus signs would.
std::optional<std::vector<SymbolRun>> read_symbol_runs(std::string_view text) {
  std::vector<SymbolRun> runs;
  while (!text.empty()) {
    SymbolRun run{to_upper(text[0]), 1};
    if (equal_ignoring_case(text.substr(0, 2), "CR") || equal_ignoring_case(text.substr(0, 2), "DB"))
      run = {'-', 2};
    text.remove_prefix(run.count);
    if (text.starts_with('(')) {
      const std::optional<size_t> count = take_repetition(text);
      if (!count) return std::nullopt;
      run.count = *count;
    }
    if (runs.empty() || runs.back().symbol != run.symbol) runs.push_back({run.symbol, 0});
    runs.back().count += run.count;
  }
  return runs;
}

std::optional<Picture> number_picture(const std::vector<SymbolRun>& runs, std::string_view symbols) {
  Picture picture{.kind = Picture::Kind::kNumber, .is_signed = symbols.starts_with('S')};
  if (picture.is_signed) symbols.remove_prefix(1);
  constexpr std::string_view kOrders[] = {"9", "9V", "9V9", "V9", "9P", "9PV", "P9", "VP9"};
  if (std::ranges::count(kOrders, symbols) == 0) return std::nullopt;
  bool is_fraction = symbols.starts_with('P');
  size_t places = 0;
  for (const auto [symbol, count] : runs) {
    if (symbol == 'S' || symbol == 'V') {
      if (count != 1) return std::nullopt;
      is_fraction = is_fraction || symbol == 'V';
      continue;
    }
    places += count;
    if (places > Picture::kMostDigits) return std::nullopt;
    if (symbol == '9') picture.size += count;
    if (is_fraction) picture.scale += static_cast<int>(count);
    if (!is_fraction && symbol == 'P') picture.scale -= static_cast<int>(count);
  }
  return picture;
}

}  // namespace

std::optional<Picture> parse_picture(std::string_view text) {
  const std::optional<std::vector<SymbolRun>> runs = read_symbol_runs(text);
  if (!runs || runs->empty()) return std::nullopt;
  std::string symbols;
  size_t size = 0;
  for (const auto [symbol, count] : *runs) {
    symbols += symbol;
    if (symbol != 'V' && symbol != 'P') size += count;
  }
  const auto has_only = [&](std::string_view allowed) {
    return symbols.find_first_not_of(allowed) == symbols.npos;
  };
  if (has_only("S9VP")) return number_picture(*runs, symbols);
  if (size > Picture::kLongest) return std::nullopt;
  if (has_only("XA9B0/")) return Picture{Picture::Kind::kText, size};
  if (has_only("9VPZ*$+-.,B0/")) return Picture{Picture::Kind::kEdited, size};
  return std::nullopt;
}

}  // namespace maskfile
