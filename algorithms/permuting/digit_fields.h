#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/permuting/permuter.h"

namespace maskfile::algorithms {

// Digits that fall into fields, such as an SSN's area, group and serial. A field's numbers may be sorted into
// kinds, such as issued and never issued; the whole is permuted so that each field stays of its kind.
class DigitFields {
 public:
  // A field of up to four digits. `kind_of` gives a number from 0 to 9.
  DigitFields& add_field(size_t width, int (*kind_of)(unsigned));
  // A field whose numbers are all of one kind.
  DigitFields& add_field(size_t width);

  // The tweak is `kept`, then a digit for the kind of each field that has kinds.
  void enqueue(std::string_view digits, std::string_view kept, Permuter& permuter);
  // `digits` must still hold what was enqueued.
  void finish(std::span<char> digits, Permuter& permuter) const;

 private:
  struct Place {
    uint16_t kind;
    uint16_t rank;
  };
  struct Field {
    size_t width;
    std::vector<Place> places;                   // by number; empty if there is one kind
    std::vector<std::vector<uint16_t>> members;  // by kind and rank
  };

  std::vector<Field> fields_;
  std::string tweak_;
};

}  // namespace maskfile::algorithms
