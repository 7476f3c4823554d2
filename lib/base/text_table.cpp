#include "base/text_table.h"

#include <utf8proc.h>

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

constexpr size_t kGutter = 2;

// The width of the one visible character at `at`, which moves past it and all that combines with it.
size_t take_grapheme(std::string_view text, size_t& at) {
  constexpr char32_t kEmojiStyle = 0xFE0F;
  constexpr char32_t kFirstFlagLetter = 0x1F1E6;
  char32_t last = utf8::next(text, at);
  size_t width = utf8proc_charwidth(last);
  utf8proc_int32_t state = 0;
  for (size_t next = at; next < text.size(); at = next) {
    const char32_t c = utf8::next(text, next);
    if (utf8proc_grapheme_break_stateful(last, c, &state)) break;
    if (c == kEmojiStyle || c - kFirstFlagLetter < 26) width = 2;
    last = c;
  }
  return width;
}

std::string cut_to(std::string text, size_t width) {
  if (display_width(text) <= width) return text;
  size_t kept = 0;
  for (size_t at = 0, used = 0; (used += take_grapheme(text, at)) < width;) kept = at;
  text.resize(kept);
  return text + "…";
}

std::string_view colour_of(TextTable::Tone tone) {
  constexpr std::string_view kCodes[] = {"", "\x1b[1m", "\x1b[2m", "\x1b[33m", "\x1b[32m"};
  return kCodes[static_cast<size_t>(tone)];
}

size_t total_width(const std::vector<size_t>& widths) {
  return widths.empty() ? 0 : std::accumulate(widths.begin(), widths.end(), kGutter * (widths.size() - 1));
}

}  // namespace

size_t display_width(std::string_view text) {
  size_t width = 0;
  for (size_t at = 0; at < text.size();) width += take_grapheme(text, at);
  return width;
}

void TextTable::add_row(std::vector<Entry> row) {
  constexpr size_t kWidest = 200;
  widths_.resize(std::max(widths_.size(), row.size()));
  for (size_t i = 0; i < row.size(); ++i) {
    std::string& text = row[i].text;
    text.resize(utf8::advance(text, 0, 8 * kWidest));
    text = cut_to(printable(text), kWidest);
    widths_[i] = std::max(widths_[i], display_width(text));
  }
  rows_.push_back(std::move(row));
}

size_t TextTable::width() const {
  return total_width(widths_);
}

std::string TextTable::render(size_t width, bool in_colour) const {
  constexpr size_t kNarrowest = 4;
  std::vector<size_t> widths = widths_;
  while (width != 0 && total_width(widths) > width && std::ranges::max(widths) > kNarrowest)
    --*std::ranges::max_element(widths);

  std::string out;
  for (const std::vector<Entry>& row : rows_) {
    size_t padding = 0;  // written only if something follows it
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string text = cut_to(row[i].text, widths[i]);
      if (!text.empty()) {
        const std::string_view colour = in_colour ? colour_of(row[i].tone) : "";
        out += concat(std::string(padding, ' '), colour, text, colour.empty() ? "" : "\x1b[0m");
        padding = 0;
      }
      padding += widths[i] - display_width(text) + kGutter;
    }
    out += '\n';
  }
  return out;
}

}  // namespace maskfile
