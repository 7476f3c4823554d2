#pragma once

#include <string>

#include "formats/mainframe/code_page.h"
#include "formats/mainframe/layouts.h"

namespace maskfile::mainframe {

// A record descriptor word (RDW): the record's length with these four bytes, high byte first, then two zeros.
inline constexpr uint32_t kDescriptorSize = 4;
inline constexpr size_t kLongestDescribed = UINT16_MAX;

// 0 unless the bytes start with a descriptor.
size_t described_length(std::string_view bytes);

// LF and CR, and in EBCDIC also NEL.
std::string_view line_breaks(const CodePage& page);

// Divides a file into records. A Record starts at its descriptor, if it has one.
class Framer {
 public:
  Framer(const Layouts& layouts, const CodePage& page) : layouts_(layouts), page_(page) {}

  // Settles how lines end. False if more bytes are needed.
  bool open(std::string_view bytes, bool at_end);
  void frame(Chunk& chunk, const Framing& framing) const;

  // The record without its descriptor.
  Span data_of(const Record& record) const {
    return {layouts_.division.has_descriptors ? std::min(record.begin + kDescriptorSize, record.end)
                                              : record.begin,
            record.end};
  }
  bool is_filler(const Chunk& chunk, const Record& record) const;
  // What is wrong with the record's framing, whatever its layout.
  std::optional<Problem> find_problem(const Chunk& chunk, const Record& record) const;
  // Would these bytes, in a text field, end the line?
  bool holds_line_end(std::string_view bytes) const;

 private:
  struct Extent {
    size_t size = 0;
    size_t with_line_end = 0;  // 0 if the bytes end before the record does
  };

  Extent measure(std::string_view bytes) const;
  size_t find_in_text(std::string_view bytes, std::string_view sought) const;
  bool is_binary_at(size_t offset) const;

  const Layouts& layouts_;
  const CodePage& page_;
  std::string line_end_;  // in the file's bytes; CR LF counts as LF
};

}  // namespace maskfile::mainframe
