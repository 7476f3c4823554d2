#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/columns/escapes.h"

// An EDI file announces its own separators in its first segment: ISA in X12, UNA in EDIFACT, MSH in HL7.
namespace maskfile::edi {

enum class Standard : uint8_t { kX12, kEdifact, kHl7 };

// Each mark is 0 where the file has none.
struct Envelope {
  Standard standard = Standard::kX12;
  char element = 0;
  char component = 0;
  char repetition = 0;
  char subcomponent = 0;
  char escape = 0;
  char truncation = 0;
  char terminator = 0;  // 0: segments end in line breaks

  // The marks that divide a segment, and in the same order the standard's usual ones, which rules see.
  std::string separators() const;
  std::string usual_separators() const;
  std::optional<Escapes> escapes() const;
  // Can a later envelope's segments be read with this one's marks?
  bool suits(const Envelope& later) const;
};

// The most bytes of a segment that read_envelope() needs.
inline constexpr size_t kLongestEnvelope = 512;

// Nothing unless `text` starts with a sound opening segment of the standard.
std::optional<Envelope> read_envelope(Standard standard, std::string_view text);

// How many bytes before a segment are no part of it: white space, a BOM, or the framing of a transfer.
size_t padding_before_segment(std::string_view text);

constexpr bool is_line_break(char byte) {
  return byte == '\n' || byte == '\r';
}

}  // namespace maskfile::edi
