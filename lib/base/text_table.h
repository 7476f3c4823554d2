#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace maskfile {

// How many columns of a terminal printable text takes.
size_t display_width(std::string_view text);

// Texts in aligned columns, safe to send to a terminal.
class TextTable {
 public:
  enum class Tone : uint8_t { kPlain, kHeading, kFaint, kBefore, kAfter };
  struct Entry {
    std::string text;
    Tone tone = Tone::kPlain;
  };

  // Spells out control characters, and cuts very long texts short.
  void add_row(std::vector<Entry> row);
  // Of the widest line, if nothing is cut.
  size_t width() const;
  // Cuts the widest columns until lines fit in `width`; 0 is no limit.
  std::string render(size_t width, bool in_colour) const;

 private:
  std::vector<std::vector<Entry>> rows_;
  std::vector<size_t> widths_;
};

}  // namespace maskfile
