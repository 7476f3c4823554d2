#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

class KeepMasker final : public Cloneable<KeepMasker> {
 public:
  explicit KeepMasker(Setup& /*setup*/) {}

  void mask(const Batch& batch, Results& results) override {
    for (size_t i = 0; i < batch.size(); ++i) results.set(i, batch.values[i]);
  }
  void unmask(const Batch& batch, Results& results) override { mask(batch, results); }
};

}  // namespace

Algorithm keep_algorithm() {
  return {
      .name = "keep",
      .summary = "The value as it is",
      .details =
          "For the places where a rule is needed and nothing should change: a branch of a rule list, a "
          "group of `regex`, a part of `split`. To keep a whole field, list it in the layout's `keep`.",
      .construction = "The result is the value.",
      .visible = "Everything.",
      .example = {R"("keep")", "Leeds", "Leeds"},
      .one_to_one = true,
      .reversible = true,
      .keeps_value = true,
      .marks = kNumeric,
      .make = make_masker<KeepMasker>,
  };
}

}  // namespace maskfile::algorithms
