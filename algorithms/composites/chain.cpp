#include <algorithm>

#include "api/algorithm.h"
#include "api/sub_batch.h"

namespace maskfile::algorithms {
namespace {

class ChainMasker final : public Cloneable<ChainMasker> {
 public:
  explicit ChainMasker(Setup& setup) : nulls_(setup.nulls()) {
    for (const Json& rule : setup.find("steps")->items) steps_.push_back({setup.rule(rule)});
    if (steps_.empty()) setup.fail("steps", R"("steps" is empty; list at least one rule)");
  }

  void mask(const Batch& batch, Results& results) override {
    start(batch);
    for (Step& step : steps_) advance(step, &SubBatch::mask, batch, results);
    finish(results);
  }

  void unmask(const Batch& batch, Results& results) override {
    start(batch);
    for (size_t i = steps_.size(); i-- > 0;) advance(steps_[i], &SubBatch::unmask, batch, results);
    finish(results);
  }

 private:
  struct Step {
    Rule rule;
    SubBatch values;
  };
  // A value on its way through the steps. Its text lies in the last step's results.
  struct Traveller {
    size_t place;
    std::string_view text;
    Marks marks;
  };

  void start(const Batch& batch) {
    travellers_.clear();
    for (size_t i = 0; i < batch.size(); ++i) travellers_.push_back({i, batch.values[i], kNumeric});
  }

  void advance(Step& step, void (SubBatch::*direction)(Rule&, Context&), const Batch& batch,
               Results& results) {
    step.values.clear();
    for (const Traveller& value : travellers_) step.values.add(value.text, batch.cells[value.place]);
    (step.values.*direction)(step.rule, batch.context);

    const Results& outcome = step.values.results();
    size_t still_going = 0;
    for (size_t j = 0; j < outcome.size(); ++j) {
      // A number stays one only if every step says so.
      const auto marks = static_cast<Marks>(((travellers_[j].marks | outcome.marks(j)) & kFallbackMarks) |
                                            (travellers_[j].marks & outcome.marks(j) & kNumeric));
      const Traveller value{travellers_[j].place, outcome.text(j), marks};
      if (const Fault* fault = outcome.fault(j)) {
        results.reject(value.place, *fault);
      } else if (value.text.empty() || std::ranges::find(nulls_, value.text) != nulls_.end()) {
        arrive(value, results);
      } else {
        travellers_[still_going++] = value;
      }
    }
    travellers_.resize(still_going);
  }

  void finish(Results& results) const {
    for (const Traveller& value : travellers_) arrive(value, results);
  }

  static void arrive(const Traveller& value, Results& results) {
    results.set(value.place, value.text);
    results.mark(value.place, value.marks);
  }

  std::vector<std::string> nulls_;
  std::vector<Step> steps_;
  std::vector<Traveller> travellers_;
};

}  // namespace

Algorithm chain_algorithm() {
  return {
      .name = "chain",
      .summary = "The result of one rule after another",
      .details =
          "Each step masks the result of the step before; its `by` and `when` still read the original "
          "record. A "
          "value that any step finds invalid is invalid, and one that becomes empty or null goes no further. "
          "`unmask` reverses a chain only if every step is reversible.",
      .construction = "The steps' own, in order.",
      .visible = "What remains visible through every step.",
      .options =
          {{.name = "steps", .type = OptionType::kRules, .summary = "The rules, in order", .required = true}},
      .example = {R"({"algorithm": "chain", "steps": ["fpe", {"algorithm": "redact", "keep_last": 4}]})",
                  "5520-1187-33", "********2-99"},
      .reversible = true,
      .all_or_nothing = true,
      .make = make_masker<ChainMasker>,
  };
}

}  // namespace maskfile::algorithms
