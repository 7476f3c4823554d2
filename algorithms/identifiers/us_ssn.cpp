#include "algorithms/permuting/digit_fields.h"
#include "algorithms/permuting/permuting_masker.h"
#include "recognise/checksums.h"
#include "recognise/separator.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotAnSsn{"it is not nine digits, bare or grouped like 999-99-9999", kWrongShapeFix};

// Of a value with nine digits.
bool is_spelled_as_ssn(std::string_view value) {
  const size_t first = separator_size(value.substr(3));
  const size_t second = separator_size(value.substr(5 + first));
  return value.size() == 9 + first + second && (first == 0) == (second == 0);
}

class UsSsnMasker final : public PermutingMasker<UsSsnMasker> {
 public:
  explicit UsSsnMasker(Setup& setup) : PermutingMasker(setup.key()) {
    const auto is_issued = [](unsigned number) -> int { return number != 0; };
    fields_.add_field(3, [](unsigned area) -> int { return is_ssn_area(area); })
        .add_field(2, is_issued)
        .add_field(4, is_issued);
  }

  const Fault* enqueue(const Symbols& symbols) {
    if (symbols.size != 9 || !symbols.all_digits || !is_spelled_as_ssn(symbols.value)) return &kNotAnSsn;
    fields_.enqueue(symbols.text(), "", permuter_);
    return nullptr;
  }

  void finish(const Symbols& symbols) { fields_.finish(symbols.all(), permuter_); }

 private:
  DigitFields fields_;
};

}  // namespace

Algorithm us_ssn_algorithm() {
  return {
      .name = "us_ssn",
      .summary = "A US Social Security number, as issuable as the original",
      .details =
          "A number that could be issued becomes another that could, and so may be somebody's. One that "
          "could not (area 000, 666 or 900 to 999, group 00, serial 0000) becomes another with the same "
          "parts at fault.\n\n"
          "A value is invalid unless it is nine digits, bare or as 3, 2 and 4 with hyphens or spaces "
          "between.",
      .construction =
          "[*Permute by fields*](security.md#fields) of 3, 2 and 4 digits. A field is of kind 1 if it could "
          "be issued, else 0.",
      .visible = "The separators, which parts could not be issued, and which numbers are equal.",
      .example = {R"("us_ssn")", "123-45-6789", "050-68-9134"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .make = make_masker<UsSsnMasker>,
  };
}

}  // namespace maskfile::algorithms
