#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "api/file_spec.h"
#include "base/buffer.h"
#include "base/doubts.h"

namespace maskfile {

using RecordId = uint32_t;  // within a chunk

// Offsets into a chunk's bytes.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;
};

enum class RecordState : uint8_t {
  kLive,      // on its way to the output
  kFiller,    // not a record at all, and copied: a blank line, a comment, a names row
  kFiltered,  // left out by `filter`
  kBad,       // has a Problem
};

struct Record {
  uint32_t begin = 0;
  uint32_t end = 0;   // before the line end
  uint32_t next = 0;  // after it
  uint32_t line = 0;  // line ends in the chunk before it
  // The format's own notes: its entries in Chunk::cuts, and anything unusual.
  uint32_t first_cut = 0;
  uint32_t cut_count = 0;
  uint8_t notes = 0;
  RecordState state = RecordState::kLive;
  LayoutId layout = kNoLayout;  // headers and trailers have theirs from the start
};

// What is wrong with a record. No part of it holds a field's value.
struct Problem {
  std::string cause;
  std::string fix;
  std::string field;
  std::string shape;   // of the value, from shape_of()
  bool fatal = false;  // fails the run, whatever --max-rejects allows
  RecordId record = 0;
  Doubt doubt = Doubt::kNone;
};

// Whole records that one worker takes from reading to writing. The records cover the bytes without gaps.
struct Chunk {
  Buffer bytes;
  std::vector<Record> records;
  std::vector<uint32_t> cuts;  // where framing saw fields end, if it looks for that
  uint32_t lines = 0;          // line ends in all the records
  std::vector<Problem> problems;
  std::vector<Problem> doubts;  // that only earn a warning: the first of each kind

  std::string_view text(const Record& record) const { return bytes.view(record.begin, record.end); }
  // Where the next record starts.
  uint32_t framed_size() const { return records.empty() ? 0 : records.back().next; }

  // Makes the record bad. Its first problem is the one reported, unless a later one is fatal.
  void reject(RecordId record, Problem problem);
  // Rejects the record if the format file's version refuses doubts, and otherwise notes a warning. `describe`
  // returns the Problem, and is called only if it is needed.
  template <class Describe>
  void doubt(const FileSpec& spec, Doubt kind, RecordId record, const Describe& describe) {
    if (refuses_doubts(spec.version)) {
      reject(record, describe());
    } else if (is_first_doubt(kind, record)) {
      note_doubt(kind, record, describe());
    }
  }
  // Forgets the records from `count` on, and keeps their bytes.
  void unframe(size_t count);

 private:
  bool is_first_doubt(Doubt kind, RecordId record) const;
  void note_doubt(Doubt kind, RecordId record, Problem problem);
};

}  // namespace maskfile
