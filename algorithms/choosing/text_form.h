#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "locales/locale.h"

namespace maskfile::algorithms {

// A locale's pattern, such as `{name}straße {number}`.
class TextForm {
 public:
  // Throws an Error about the locale's `list` unless every name in braces is one of `slots`.
  TextForm(std::string_view text, std::initializer_list<std::string_view> slots, const Locale& locale,
           LocaleList list);

  bool uses(size_t slot) const;

  // `append_slot` is called with each slot's place in `slots`.
  template <class AppendSlot>
  void append(Buffer& out, AppendSlot append_slot) const {
    for (const Piece& piece : pieces_) {
      out.append(piece.before);
      append_slot(piece.slot);
    }
    out.append(ending_);
  }

 private:
  struct Piece {
    std::string before;
    size_t slot;
  };
  std::vector<Piece> pieces_;
  std::string ending_;
};

}  // namespace maskfile::algorithms
