#include <optional>

#include "algorithms/numbers/bounds.h"
#include "algorithms/numbers/number_values.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

class ClampMasker final : public Cloneable<ClampMasker> {
 public:
  explicit ClampMasker(Setup& setup) : decimal_mark_(decimal_mark_of(setup)), bounds_(setup) {
    if (!bounds_.given())
      setup.fail("", R"(with no bound it would change nothing; add "min", "max" or both)");
  }

  void mask(const Batch& batch, Results& results) override {
    for (size_t i = 0; i < batch.size(); ++i) {
      const std::optional<SpelledNumber> number = read_number(batch.values[i], decimal_mark_);
      if (!number) {
        results.reject(i, kNotSpelledNumber);
      } else if (bounds_.is_below(number->value)) {
        set_bound(i, *bounds_.min, *number, results);
      } else if (bounds_.is_above(number->value)) {
        set_bound(i, *bounds_.max, *number, results);
      } else {
        results.set(i, batch.values[i]);
      }
    }
  }

 private:
  char decimal_mark_;
  Bounds bounds_;
};

}  // namespace

Algorithm clamp_algorithm() {
  return {
      .name = "clamp",
      .summary = "A number held within bounds",
      .details =
          "Hides outliers, such as ages over 90. A number beyond a bound becomes that bound, in its own "
          "spelling and with its own decimals, or more if the bound needs them. Give `min`, `max` or "
          "both.\n\n"
          "Invalid: what is not a number of up to 38 digits. Spellings are read as for `noise`.",
      .construction = "Exact comparison with each bound. No key is used.",
      .visible = "Every number within the bounds, unchanged; and which bound each of the others passed.",
      .options = {{"min", OptionType::kNumber, "The least result"},
                  {"max", OptionType::kNumber, "The greatest result"}},
      .example = {R"({"algorithm": "clamp", "min": 18, "max": 90})", "97", "90"},
      .marks = kUncuttable | kNumeric,
      .make = make_masker<ClampMasker>,
  };
}

}  // namespace maskfile::algorithms
