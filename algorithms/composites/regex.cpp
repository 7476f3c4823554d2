#include "algorithms/composites/parts.h"
#include "api/algorithm.h"
#include "base/text.h"
#include "filter/pattern.h"

namespace maskfile::algorithms {
namespace {

class RegexMasker final : public Cloneable<RegexMasker, PartsMasker> {
 public:
  explicit RegexMasker(Setup& setup)
      : Cloneable(setup), pattern_(compile(setup)), groups_(pattern_.group_count()) {
    if (groups_.empty()) {
      setup.fail("pattern",
                 "this pattern has no group, so nothing would be masked; put (...) around each part to mask");
    }
    if (!pattern_.has_flat_groups()) {
      setup.fail("pattern",
                 "a capturing group is repeated or stands inside another, so some text would escape its "
                 "rule; repeat inside the group, as in (\\d+), and write inner groups as (?:...)");
    }
    for (const Json& rule : setup.find("groups")->items) add_rule(setup.rule(rule));
    if (rule_count() != groups_.size()) {
      setup.fail("groups", concat("this list must have one rule for each group of the pattern, which has ",
                                  groups_.size(), R"(; use "keep" for a group that stays)"));
    }
  }

 private:
  static Pattern compile(Setup& setup) {
    try {
      return Pattern(setup.text("pattern"));
    } catch (const Error& error) {
      setup.fail("pattern", error.what());
      throw;  // not reached; compilers do not trust [[noreturn]] on a virtual function
    }
  }

  const Fault* divide(std::string_view value) override {
    static constexpr Fault kNoMatch{R"(the value does not match the rule's "pattern" as a whole)",
                                    R"(widen the pattern, or give the rule an "on_invalid" rule)"};
    if (!pattern_.matches(value, groups_)) return &kNoMatch;
    for (size_t i = 0; i < groups_.size(); ++i) add_part(value, groups_[i], i);
    return nullptr;
  }

  Pattern pattern_;
  std::vector<std::string_view> groups_;
};

}  // namespace

Algorithm regex_algorithm() {
  return {
      .name = "regex",
      .summary = "Each group of a regular expression masked by its own rule",
      .details =
          "The whole value must match, or it is invalid. Text outside the groups is kept, and so is a group "
          "that is empty or null. A capturing group may not be repeated or stand inside another.\n\n"
          "`unmask` restores the groups whose rules are reversible. For that the masked value must match the "
          "pattern too, with its groups in the same places, so let fixed text or a fixed width divide them.",
      .construction = "RE2 matches the value, and each group's text is replaced by its rule's result.",
      .visible = "All text outside the groups, and what each group's rule shows.",
      .options = {{.name = "pattern", .summary = "A regular expression in RE2's syntax", .required = true},
                  {.name = "groups",
                   .type = OptionType::kRules,
                   .summary = "One rule for each capturing group, in order",
                   .required = true}},
      .example = {R"j({"algorithm": "regex", "pattern": "(\\w+)/(\\d+)", "groups": ["keep", "fpe"]})j",
                  "Patient/8675309", "Patient/1137161"},
      .reversible = true,
      .make = make_masker<RegexMasker>,
  };
}

}  // namespace maskfile::algorithms
