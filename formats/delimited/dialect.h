#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/columns/escapes.h"

namespace maskfile::delimited {

// The marks of one file, once the format file and detection have had their say.
struct Dialect {
  std::string delimiter = ",";
  std::optional<char> quote = '"';
  std::optional<char> escape;
  std::string terminator;  // empty: LF, CRLF or CR
  std::string comment;
  Escapes::Style escape_style = Escapes::Style::kNextByte;

  std::optional<Escapes> escapes() const {
    return escape ? std::optional(Escapes{escape_style, *escape}) : std::nullopt;
  }
  // A database takes a blank line for a row, and `\\N` for a text that is no null.
  bool is_database() const {
    return escape_style == Escapes::Style::kPostgres || escape_style == Escapes::Style::kMysql;
  }
};

// Tried in this order when the format file names no delimiter.
inline constexpr std::array<std::string_view, 4> kCommonDelimiters = {",", ";", "\t", "|"};

// Bits of Record::notes.
inline constexpr uint8_t kSpansLines = 1;
inline constexpr uint8_t kTextAfterQuote = 2;
inline constexpr uint8_t kUnclosedQuote = 4;
inline constexpr uint8_t kComment = 8;
inline constexpr uint8_t kTitle = 16;     // an undeclared line above the names row
inline constexpr uint8_t kNamesRow = 32;  // or a repeat of it
inline constexpr uint8_t kQuoteFlaws = kTextAfterQuote | kUnclosedQuote;

}  // namespace maskfile::delimited
