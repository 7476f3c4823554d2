#include <array>

#include "algorithms/choosing/phrase_lookup.h"
#include "algorithms/lists/builtin_lists.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

class CompanyMasker final : public Cloneable<CompanyMasker, PhraseLookup> {
 public:
  explicit CompanyMasker(Setup& setup) : Cloneable(setup, lists::company_names, lists::company_trades) {}

 private:
  void append_suffix(Draws draws, Buffer& out) const override {
    static constexpr std::array<std::string_view, 7> kForms = {"",     " Co",  " Corp", " Group",
                                                               " Inc", " LLC", " Ltd"};
    out.append(draws.among(kForms));
  }
};

}  // namespace

Algorithm company_algorithm() {
  return {
      .name = "company",
      .summary = "A company name from built-in lists",
      .details =
          "One of about 300,000 made-up names, with only letters and spaces in it. Case is treated as by "
          "`lookup`, and the result is never the value itself.",
      .construction =
          "Take *a* and *b* as for `lookup`, and *p* = *pick*(*a*, 428 · 105). Join with spaces: entry ⌊*p* "
          "/ "
          "105⌋ of `company_names.txt`, entry *p* mod 105 of `company_trades.txt`, and number *pick*(*b*, 7) "
          "of: "
          "nothing, `Co`, `Corp`, `Group`, `Inc`, `LLC`, `Ltd`. If that folds to the same as the value, use "
          "the "
          "next company name, going round. Set the case as for `lookup`.",
      .visible = "Which records share a company, so the largest ones can be told by their share.",
      .example = {R"("company")", "Fenn & Daughters", "Larkpoint Packaging Corp"},
      .keyed = true,
      .make = make_masker<CompanyMasker>,
  };
}

}  // namespace maskfile::algorithms
