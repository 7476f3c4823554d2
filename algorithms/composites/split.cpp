#include "algorithms/composites/parts.h"
#include "api/algorithm.h"
#include "base/text.h"

namespace maskfile::algorithms {
namespace {

class SplitMasker final : public Cloneable<SplitMasker, PartsMasker> {
 public:
  explicit SplitMasker(Setup& setup)
      : Cloneable(setup), separator_(setup.text("separator")), has_each_(setup.has("each")) {
    if (separator_.empty())
      setup.fail("separator", R"("separator" is empty; give the text between the parts)");
    if (const Json* parts = setup.find("parts")) {
      for (const Json& rule : parts->items) add_rule(setup.rule(rule));
    }
    if (has_each_) add_rule(setup.rule(*setup.find("each")));
    if (rule_count() == 0) setup.fail({}, R"("split" needs a rule in "each", rules in "parts", or both)");
  }

 private:
  const Fault* divide(std::string_view value) override {
    static constexpr Fault kExtraPart{R"(the value has more parts than the rule's "parts" lists)",
                                      R"(list more, or add "each" for the rest)"};
    for (size_t begin = 0, position = 0; begin <= value.size(); ++position) {
      const size_t end = std::min(value.find(separator_, begin), value.size());
      const std::string_view part = trim_spaces(value.substr(begin, end - begin));
      if (position >= rule_count() && !has_each_ && !is_left_alone(part)) return &kExtraPart;
      add_part(value, part, std::min(position, rule_count() - 1));
      begin = end + separator_.size();
    }
    return nullptr;
  }

  const Fault* check_part(std::string_view result) const override {
    static constexpr Fault kHoldsSeparator{
        R"(the result for one part holds the "separator", so it would read as two)",
        R"(choose another rule for that part, or add an "on_invalid" rule)"};
    return result.find(separator_) == std::string_view::npos ? nullptr : &kHoldsSeparator;
  }

  std::string separator_;
  bool has_each_;
};

}  // namespace

Algorithm split_algorithm() {
  return {
      .name = "split",
      .summary = "Each part of a list, or of an HL7 field, masked by a rule",
      .details =
          "Separators, the spaces around a part, and empty or null parts are kept. Invalid: a value with "
          "more "
          "parts than `parts` lists when there is no `each`, or one in which a part's result would hold the "
          "separator. Nest one `split` in another for repeats and subcomponents.\n\n"
          "`unmask` restores the parts whose rules are reversible.",
      .construction =
          "The value is cut at each separator from the left, and each part is replaced by its rule's result.",
      .visible = "The number of parts, which of them are empty, and what each part's rule shows.",
      .options = {{.name = "separator", .summary = "The text between the parts", .required = true},
                  {.name = "each",
                   .type = OptionType::kRule,
                   .summary = "The rule for every part that `parts` does not cover"},
                  {.name = "parts",
                   .type = OptionType::kRules,
                   .summary = "The rules for the first parts, in order"}},
      .example = {R"({"algorithm": "split", "separator": "^", "parts": ["fpe"], "each": "keep"})",
                  "4471902^^^Mercy^MR", "6934447^^^Mercy^MR"},
      .reversible = true,
      .make = make_masker<SplitMasker>,
  };
}

}  // namespace maskfile::algorithms
