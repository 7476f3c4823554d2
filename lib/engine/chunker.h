#pragma once

#include <exception>
#include <optional>

#include "engine/job.h"

namespace maskfile {

// What follows a chunk's records.
struct ChunkEnd {
  bool is_last = false;
  // Why the input cannot go on: one or the other, raised only if the records before it are sound.
  std::optional<Problem> problem;
  std::exception_ptr read_error;
};

// Cuts the input into chunks of whole records. The first chunk is what precedes the body. The last records
// are always held back, so that the trailer is known on a pipe, too.
class Chunker {
 public:
  Chunker(const Job& job, Format& format);

  // False after the first chunk if the top of the file could not be read.
  bool is_open() const { return opened_; }
  bool has_read_all() const { return has_read_all_; }
  bool is_done() const { return done_; }
  ChunkEnd next(Chunk& chunk);

 private:
  bool at_end() const { return has_read_all_ && unread_.empty(); }
  void take_preamble(Chunk& chunk, ChunkEnd& ending);
  void take_body(Chunk& chunk, ChunkEnd& ending);
  void take_end(Chunk& chunk, ChunkEnd& ending);
  void read_more(Chunk& chunk, size_t limit);
  bool stop_at_oversized(Chunk& chunk, ChunkEnd& ending) const;
  // The earliest of the last `count` records that are not fillers; nothing if there are fewer.
  std::optional<size_t> find_last(const Chunk& chunk, size_t count) const;
  void carry_rest(Chunk& chunk);

  const Job& job_;
  const std::vector<LayoutSpec>& layouts_;
  Format& format_;
  size_t trailer_records_ = 0;
  Buffer carried_;
  std::string_view unread_;  // the end of carried_: read from the input, but in no chunk yet
  bool opened_ = false;
  bool has_read_all_ = false;
  bool done_ = false;
  std::exception_ptr read_error_;
};

}  // namespace maskfile
