#include "algorithms/choosing/text_form.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile::algorithms {

TextForm::TextForm(std::string_view text, std::initializer_list<std::string_view> slots, const Locale& locale,
                   LocaleList list) {
  for (size_t open = text.find('{'); open != text.npos; open = text.find('{')) {
    const size_t close = text.find('}', open);
    const auto* const slot = std::ranges::find(slots, text.substr(open + 1, close - open - 1));
    if (close == text.npos || slot == slots.end()) {
      const std::vector<std::string> known(slots.begin(), slots.end());
      locale.fail(list, concat("has an unknown name in braces; it may use {", join(known, "}, {"), '}'));
    }
    pieces_.push_back({std::string(text.substr(0, open)), static_cast<size_t>(slot - slots.begin())});
    text.remove_prefix(close + 1);
  }
  ending_ = text;
}

bool TextForm::uses(size_t slot) const {
  return std::ranges::count(pieces_, slot, &Piece::slot) != 0;
}

}  // namespace maskfile::algorithms
