#include "formats/mainframe/field_values.h"

#include <algorithm>

namespace maskfile::mainframe {
namespace {

// A line may have lost the spaces at its end.
bool is_trimmed_away(const Field& field, std::string_view bytes, const CodePage& page) {
  return bytes.empty() || (field.number->usage == Usage::kZoned && page.trim(bytes).empty());
}

}  // namespace

std::optional<std::string_view> read_value(const Field& field, std::string_view bytes, size_t fewest_digits,
                                           const CodePage& page, Arena& arena) {
  if (!field.number) return page.read(page.trim(bytes), arena);
  if (bytes.size() < field.width)
    return is_trimmed_away(field, bytes, page) ? std::optional(std::string_view()) : std::nullopt;
  char text[NumberCodec::kLongestText];
  const std::optional<size_t> size =
      NumberCodec(*field.number, page.is_ebcdic()).read(bytes.data(), fewest_digits, text);
  return size ? std::optional(arena.store({text, *size})) : std::nullopt;
}

bool is_readable(const Field& field, std::string_view bytes, const CodePage& page) {
  if (!field.number) return true;
  return bytes.size() < field.width ? is_trimmed_away(field, bytes, page)
                                    : NumberCodec(*field.number, page.is_ebcdic()).is_valid(bytes.data());
}

const Fault& unreadable_number(const Field& field) {
  static constexpr std::string_view kFix =
      "check this column's \"pic\" and \"usage\", those before it, and that the file was transferred in "
      "binary";
  static constexpr Fault kNotZoned{"it is not a zoned number of its picture", kFix};
  static constexpr Fault kNotPacked{"it is not a packed number of its picture", kFix};
  static constexpr Fault kCutShort{"the record ends inside this binary number", kFix};
  return field.number->is_binary()               ? kCutShort
         : field.number->usage == Usage::kPacked ? kNotPacked
                                                 : kNotZoned;
}

void write_padded(std::string_view text, std::string_view bytes, size_t width, bool right_aligned,
                  const CodePage& page, Buffer& out) {
  const std::string_view old = page.trim(bytes);
  const size_t old_begin = old.empty() ? 0 : old.data() - bytes.data();
  const size_t old_end = old_begin + old.size();
  // Padding on the other side stays, as far as the result leaves room.
  const size_t spare = width - text.size();
  const size_t begin =
      right_aligned ? spare - std::min(old.empty() ? 0 : width - old_end, spare) : std::min(old_begin, spare);
  const size_t beside = right_aligned ? old_begin - 1 : old_end;
  const char padding = beside < bytes.size() && bytes[beside] == 0 ? '\0' : page.space();

  const size_t size = std::max(bytes.size(), begin + text.size());
  char* const field = out.extend(size);
  std::fill_n(std::copy(bytes.begin(), bytes.end(), field), size - bytes.size(), padding);
  std::fill(field + old_begin, field + (old.empty() ? bytes.size() : old_end), padding);
  std::copy(text.begin(), text.end(), field + begin);
}

}  // namespace maskfile::mainframe
