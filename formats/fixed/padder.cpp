#include "formats/fixed/padder.h"

#include <algorithm>

namespace maskfile::fixed {

Padder::Padder(const Grid& grid)
    : grid_(grid),
      ruler_(grid.setting),
      codec_(grid.setting.spec, grid.setting.encoding),
      is_utf8_(grid.setting.encoding.is_utf8()) {}

const Fault* Padder::write(std::string_view result, Marks marks, const Room& room, std::string_view original,
                           std::string_view line, Buffer& out) {
  std::string_view bytes = result;
  Ruler::Reach reach{std::min<size_t>(bytes.size(), room.width), std::min<size_t>(bytes.size(), room.width)};
  if (!is_utf8_ || !utf8::is_ascii(result)) {
    encoded_.clear();
    if (const Fault* fault = codec_.encode(result, original, line, encoded_)) return fault;
    bytes = encoded_.view();
    reach = ruler_.fit(bytes, room.width);
    if (room.counts_bytes) reach.bytes = reach.units = std::min<size_t>(bytes.size(), room.width);
  }
  if (holds_line_end(result)) return &kLineEndInResult;
  if (reach.bytes < bytes.size() && (marks & kUncuttable) != 0) return &kTooWideForColumn;

  const auto spaces = [space = ruler_.ascii_width()](size_t units) {
    return space == 1 ? units : units / space;
  };
  // Spaces on the side that is not padding stay, as far as the result leaves room.
  const size_t spare = spaces(room.width - reach.units);
  const size_t first = original.find_first_not_of(' ');
  size_t before = first == original.npos ? 0 : std::min(first, spare);
  if (room.right_aligned) {
    const size_t after =
        original.size() - (original.find_last_not_of(' ') + 1) + spaces(room.width - room.present);
    before = spare - (first == original.npos ? 0 : std::min(after, spare));
  }
  const size_t used = before * ruler_.ascii_width() + reach.units;
  before += spaces(room.gap);
  const size_t size = before + reach.bytes + (room.present > used ? spaces(room.present - used) : 0);
  char* const padded = out.extend(size);
  std::fill_n(padded, size, ' ');
  std::copy_n(bytes.data(), reach.bytes, padded + before);
  return nullptr;
}

bool Padder::holds_line_end(std::string_view result) const {
  if (grid_.settings.record_length != 0) return false;
  if (!grid_.terminator.empty() && result.find(grid_.terminator) != result.npos) return true;
  return result.find('\n') != result.npos || result.find('\r') != result.npos;
}

}  // namespace maskfile::fixed
