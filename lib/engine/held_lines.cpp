#include "engine/held_lines.h"

#include <deque>

namespace maskfile {

Problem too_many_held_lines() {
  return {"over a million blank lines or comments, or over 64 MiB of them, follow here",
          "check that it is the right file; if so, remove them first, as with grep -v '^$'"};
}

std::optional<size_t> find_overlong_hold(const Chunk& chunk, const Format& format, size_t trailer_records,
                                         size_t max_record_size) {
  const size_t most_records = kMostHeldLines + trailer_records;
  const size_t most_bytes = (size_t{64} << 20) + trailer_records * max_record_size;
  if (trailer_records == 0 || (chunk.records.size() <= most_records && chunk.framed_size() <= most_bytes))
    return std::nullopt;
  std::deque<size_t> last_records;
  for (size_t at = 0; at < chunk.records.size(); ++at) {
    if (!format.is_filler(chunk, chunk.records[at])) last_records.push_back(at);
    if (last_records.size() > trailer_records) last_records.pop_front();
    const size_t first = last_records.size() == trailer_records ? last_records.front() : 0;
    if (at - first >= most_records || chunk.records[at].next - chunk.records[first].begin > most_bytes)
      return first;
  }
  return std::nullopt;
}

}  // namespace maskfile
