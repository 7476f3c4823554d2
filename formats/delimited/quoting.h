#pragma once

#include <string>
#include <string_view>

#include "api/cells.h"
#include "formats/columns/kept_spellings.h"
#include "formats/columns/values.h"
#include "formats/delimited/table.h"

namespace maskfile::delimited {

// Styles of cells that need more than a plain replacement.
inline constexpr Style kEscapedStyle = 1;
inline constexpr Style kRestStyle = 2;  // several fields as one value

// Writes results so that they read back as themselves, with quotes or escapes only where they need them.
class Quoter {
 public:
  explicit Quoter(const Table& table);

  bool writes_as_is(std::string_view results) const;
  const Fault* render(const Chunk& chunk, const Cell& cell, std::string_view result, Buffer& out);

 private:
  bool is_in_quotes(const Chunk& chunk, const Cell& cell) const;
  bool is_sound_rest(std::string_view text);
  bool needs_protection(const Record& record, const Cell& cell, std::string_view text);
  bool runs_into(std::string_view text, std::string_view mark);
  bool is_alone(const Record& record) const;
  void append_quoted_text(std::string_view text, Buffer& out) const;
  void append_escaped(std::string_view text, std::span<const KeptSpellings::Kept> kept, bool in_quotes,
                      Buffer& out) const;

  const Table& table_;
  const Dialect& dialect_;
  ValueCodec codec_;
  KeptSpellings spellings_{dialect_.escapes()};
  std::string special_bytes_;
  Buffer encoded_;
  Buffer joined_;
  Chunk scratch_;
};

}  // namespace maskfile::delimited
