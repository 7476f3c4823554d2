#include "formats/columns/escapes.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace maskfile {
namespace {

using EscapeStyle = Escapes::Style;

// Each letter that may follow a backslash, and then the control character that it stands for.
std::string_view control_letters(EscapeStyle style) {
  using namespace std::string_view_literals;
  if (style == EscapeStyle::kBackslash) return "n\nr\rt\t";
  if (style == EscapeStyle::kPostgres) return "n\nr\rt\tb\bf\fv\v";
  if (style == EscapeStyle::kMysql) return "n\nr\rt\tb\b0\0Z\x1A"sv;
  return {};
}

// Returns how many digits gave the byte.
size_t read_byte(std::string_view digits, int base, char& byte) {
  unsigned number = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  byte = static_cast<char>(number);
  return read.ptr - digits.data();
}

Escapes::Step read_next_byte(EscapeStyle style, std::string_view text, char* out) {
  if (style == EscapeStyle::kPostgres) {
    if (const size_t digits = read_byte(text.substr(1, 3), 8, *out)) return {1 + digits, 1};
    if (const size_t digits = text[1] == 'x' ? read_byte(text.substr(2, 2), 16, *out) : 0)
      return {2 + digits, 1};
  }
  *out = text[1];
  const std::string_view letters = control_letters(style);
  for (size_t i = 0; i < letters.size(); i += 2) {
    if (letters[i] == text[1]) *out = letters[i + 1];
  }
  return {2, 1};
}

// Highlighting, a change of character set, or a command such as `.in+4`: none of them is text.
bool is_hl7_formatting(std::string_view code) {
  const auto rest_is_of = [code](size_t from, std::string_view bytes) {
    return code.find_first_not_of(bytes, from) == code.npos;
  };
  if (code == "H" || code == "N") return true;
  if (code[0] == 'C' || code[0] == 'M')
    return (code.size() == 5 || code.size() == 7) && rest_is_of(1, "0123456789ABCDEF");
  constexpr std::array<std::string_view, 8> kCommands = {".sp", ".br", ".fi", ".nf",
                                                         ".in", ".ti", ".sk", ".ce"};
  constexpr size_t kLongestCommand = 7;
  return std::ranges::count(kCommands, code.substr(0, 3)) != 0 && code.size() <= kLongestCommand &&
         rest_is_of(3, " +-0123456789");
}

// A sequence that the standard does not define may hold anything, so it is left as text for the rule to mask.
Escapes::Step read_hl7(const Escapes& escapes, std::string_view text, char* out) {
  const size_t end = text.find(escapes.mark, 1);
  const std::string_view code = end == text.npos ? std::string_view() : text.substr(1, end - 1);
  if (const size_t letter = code.size() == 1 ? Escapes::kHl7Letters.find(code[0]) : code.npos;
      letter != code.npos && escapes.hl7_marks[letter] != 0) {
    *out = escapes.hl7_marks[letter];
    return {end + 1, 1};
  }
  if (code.size() >= 3 && code[0] == 'X' && code.size() % 2 == 1) {
    size_t size = 0;
    while (1 + 2 * size < code.size() && read_byte(code.substr(1 + 2 * size, 2), 16, out[size]) == 2) ++size;
    if (1 + 2 * size == code.size()) return {end + 1, size};
  } else if (!code.empty() && is_hl7_formatting(code)) {
    // A control character parts words, and no rule takes it for a letter or trims it like a space.
    *out = code == ".br" ? '\n' : '\x1F';
    return {end + 1, 1};
  }
  *out = escapes.mark;
  return {1, 1};
}

}  // namespace

Escapes::Step Escapes::read(std::string_view text, char* out) const {
  if (text.size() > 1)
    return style == Style::kHl7 ? read_hl7(*this, text, out) : read_next_byte(style, text, out);
  *out = mark;
  return {1, 1};
}

std::string_view Escapes::decode(std::string_view written, Arena& arena) const {
  char* const value = arena.allocate(written.size());
  size_t size = 0;
  for (size_t at = 0; at < written.size();) {
    if (written[at] != mark) {
      value[size++] = written[at++];
      continue;
    }
    const Step step = read(written.substr(at), value + size);
    at += step.written;
    size += step.decoded;
  }
  return {value, size};
}

void Escapes::append_escaped(char byte, Buffer& out) const {
  out.push_back(mark);
  if (style == Style::kHl7) {
    constexpr std::string_view kDigits = "0123456789ABCDEF";
    const size_t letter = std::ranges::find(hl7_marks, byte) - hl7_marks.begin();
    if (byte != 0 && letter != hl7_marks.size()) {
      out.push_back(kHl7Letters[letter]);
    } else {
      out.push_back('X');
      out.push_back(kDigits[static_cast<unsigned char>(byte) >> 4]);
      out.push_back(kDigits[byte & 15]);
    }
    return out.push_back(mark);
  }
  // MySQL writes a tab or a line feed as itself after the mark, and only the zero byte by a letter.
  const bool uses_letter = style == Style::kPostgres || (style == Style::kMysql && byte == 0);
  const std::string_view letters = uses_letter ? control_letters(style) : std::string_view();
  for (size_t i = 0; i < letters.size(); i += 2) {
    if (letters[i + 1] == byte) return out.push_back(letters[i]);
  }
  out.push_back(byte);
}

}  // namespace maskfile
