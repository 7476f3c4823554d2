#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/columns/escapes.h"

// A rule sees a value without its escapes and returns a new text, with no word on which parts it left alone.
// Yet those parts must be written as they were: `?:` is a colon and `:` is a separator, and a line break may
// have been `\n` or `\012`. So each character that has a notable spelling somewhere in the original, which is
// an escape or a bare separator, is sought again in the result:
//
// - If the result is as long as before, and has the character in all the old places, those keep their
// spellings.
// - If it occurs as often as before, its first occurrence is spelt as the first was, and so on.
// - Otherwise each old occurrence is paired with the next new one that has the most like neighbours.
//
// What must stay true: a spelling always stands for the very bytes that it replaces, and each old occurrence
// is used once at most, so a result never gains a separator.
namespace maskfile {

class KeptSpellings {
 public:
  struct Kept {
    size_t at = 0;  // in the result
    size_t size = 0;
    std::string_view written;
  };

  // `separators` are the bytes that divide a value into parts where they stand bare, and `meanings`
  // the bytes that a rule sees in their place.
  explicit KeptSpellings(std::optional<Escapes> escapes, std::string_view separators = {},
                         std::string_view meanings = {})
      : escapes_(escapes), separators_(separators), meanings_(meanings) {}

  // The places in `result` that keep a spelling of `original`, in order and apart. Valid until the next call.
  std::span<const Kept> find(std::string_view original, std::string_view result);

 private:
  void decode(std::string_view original);
  bool keep_in_place(std::span<const Kept> old, std::string_view result);
  void pair_up(std::span<const Kept> old, std::string_view result);
  size_t likeness(const Kept& old, std::string_view result, size_t at) const;
  std::string_view meaning(const Kept& old) const { return value_.view(old.at, old.at + old.size); }

  std::optional<Escapes> escapes_;
  std::string_view separators_;
  std::string_view meanings_;
  Buffer value_;           // the original, decoded
  std::vector<Kept> old_;  // with places in value_
  std::vector<size_t> candidates_;
  std::vector<Kept> kept_;
};

}  // namespace maskfile
