#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "algorithms/numbers/number_values.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kBelowFirstEdge{R"(it is below the first of the rule's "edges")",
                                R"(add a lower edge, or give the rule an "on_invalid")"};
constexpr Fault kEdgeTooLong{"its lower edge would need more than 38 digits",
                             R"(give "size" fewer decimals, or give the rule an "on_invalid")"};

bool is_lower_edge(const Decimal& a, const Decimal& b) {
  return compare(a, b) < 0;
}

class BucketMasker final : public Cloneable<BucketMasker> {
 public:
  explicit BucketMasker(Setup& setup)
      : decimal_mark_(decimal_mark_of(setup)), edges_(setup.numbers("edges")) {
    if (setup.has("size") == setup.has("edges"))
      setup.fail("", R"(give either "size" or "edges", not both or neither)");
    if (setup.has("size")) {
      size_ = normalize(setup.number("size"));
      if (size_.units <= 0) setup.fail("size", "this must be above 0");
    } else if (edges_.empty() ||
               std::ranges::adjacent_find(edges_, std::not_fn(is_lower_edge)) != edges_.end()) {
      setup.fail("edges", "list one or more numbers, each above the one before");
    }
  }

  void mask(const Batch& batch, Results& results) override {
    for (size_t i = 0; i < batch.size(); ++i) {
      const std::optional<SpelledNumber> number = read_number(batch.values[i], decimal_mark_);
      if (!number) {
        results.reject(i, kNotSpelledNumber);
      } else if (const auto edge =
                     edges_.empty() ? multiple_below(number->value) : edge_below(number->value)) {
        set_bound(i, *edge, *number, results);
      } else {
        results.reject(i, edges_.empty() ? kEdgeTooLong : kBelowFirstEdge);
      }
    }
  }

 private:
  std::optional<Decimal> multiple_below(const Decimal& number) const {
    const int scale = std::max(number.scale, size_.scale);
    const auto value = rescale(number, scale);
    const auto size = rescale(size_, scale);
    if (!value || !size) return std::nullopt;
    const Int128 rest = value->units % size->units;
    return add(*value, {rest < 0 ? -rest - size->units : -rest, scale});
  }

  std::optional<Decimal> edge_below(const Decimal& number) const {
    const auto above = std::ranges::upper_bound(edges_, number, is_lower_edge);
    if (above == edges_.begin()) return std::nullopt;
    return above[-1];
  }

  char decimal_mark_;
  std::vector<Decimal> edges_;
  Decimal size_;
};

}  // namespace

Algorithm bucket_algorithm() {
  return {
      .name = "bucket",
      .summary = "The lower edge of the range that a number is in",
      .details =
          "Give `size` for ranges of one width counted from zero, or `edges` for ranges of your own, of "
          "which the last has no end. A range includes its lower edge. The result has the number's "
          "spelling and decimals, or more if the edge needs them.\n\n"
          "Invalid: what is not a number of up to 38 digits, and a number below the first of `edges`. "
          "Spellings are read as for `noise`.",
      .construction =
          "⌊value / `size`⌋ · `size`, or the greatest of `edges` that is not above the value, in exact "
          "decimals. No key is used.",
      .visible = "The range of each number, and how many decimals it had.",
      .options = {{"size", OptionType::kNumber, "The width of every range"},
                  {"edges", OptionType::kNumbers, "The lower edges, in rising order"}},
      .example = {R"({"algorithm": "bucket", "size": 10})", "47", "40"},
      .marks = kUncuttable,
      .make = make_masker<BucketMasker>,
  };
}

}  // namespace maskfile::algorithms
