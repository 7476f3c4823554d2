#include <algorithm>
#include <vector>

#include "api/algorithm.h"
#include "api/sub_batch.h"
#include "base/text.h"
#include "base/unicode.h"
#include "recognise/person_name.h"

namespace maskfile::algorithms {
namespace {

class FullNameMasker final : public Cloneable<FullNameMasker> {
 public:
  explicit FullNameMasker(Setup& setup)
      : first_name_(setup.stand_in("first_name")), last_name_(setup.stand_in("last_name")) {}

  void mask(const Batch& batch, Results& results) override {
    gather(batch);
    given_names_.mask(first_name_, batch.context);
    surnames_.mask(last_name_, batch.context);
    assemble(batch, results);
  }

 private:
  void gather(const Batch& batch) {
    parts_.clear();
    part_ends_.clear();
    given_names_.clear();
    surnames_.clear();
    for (size_t i = 0; i < batch.size(); ++i) {
      size_t part = parts_.size();
      reader_.read(batch.values[i], parts_);
      for (; part < parts_.size(); ++part) {
        SubBatch& names = parts_[part].role == NamePart::Role::kSurname ? surnames_ : given_names_;
        names.add(parts_[part].text, batch.cells[i]);
      }
      part_ends_.push_back(part);
    }
  }

  // Neither stand-in refuses any value, so every part has a text.
  void assemble(const Batch& batch, Results& results) {
    Buffer& out = results.bytes();
    size_t part = 0;
    size_t given = 0;
    size_t surname = 0;
    for (size_t i = 0; i < batch.size(); ++i) {
      const size_t begin = out.size();
      std::string_view rest = batch.values[i];
      for (; part < part_ends_[i]; ++part) {
        const auto [text, role] = parts_[part];
        const std::string_view name = role == NamePart::Role::kSurname ? surnames_.results().text(surname++)
                                                                       : given_names_.results().text(given++);
        const size_t gap = text.data() - rest.data();
        out.append(rest.substr(0, gap));
        out.append(role == NamePart::Role::kInitial ? other_initial(text, name) : name);
        rest.remove_prefix(gap + text.size());
      }
      out.append(rest);
      results.close(i, begin);
    }
  }

  // The name's first letter that is not the initial itself.
  std::string_view other_initial(std::string_view initial, std::string_view name) {
    arena_.clear();
    const std::string_view folded = unicode::fold(initial, arena_);
    while (name.size() > 1 && equal_ignoring_case(name.substr(0, 1), folded)) name.remove_prefix(1);
    return name.substr(0, 1);
  }

  Rule first_name_;
  Rule last_name_;
  NameReader reader_;
  std::vector<NamePart> parts_;
  std::vector<size_t> part_ends_;  // of each value
  SubBatch given_names_;
  SubBatch surnames_;
  Arena arena_;
};

}  // namespace

Algorithm full_name_algorithm() {
  return {
      .name = "full_name",
      .summary = "A whole name that agrees with the first_name and last_name columns",
      .details =
          "Each given name gets what `first_name` would give it and the surname what `last_name` would, in "
          "the "
          "same scope. The surname is the last word with its particles (`van der Berg`), or all that stands "
          "before a comma (`Garcia Lopez, Ida`). `Vale-Fenn` and `O'Neil` are one word each. An initial "
          "becomes "
          "another initial. Titles, suffixes and punctuation stay, but a word that only looks like one, as "
          "in "
          "`Ida Miss`, is masked. A word on its own is a given name, unless it has a title.\n\n"
          "A name in another order is still masked whole, but will not agree with the columns; `template` "
          "can "
          "build it from them instead.",
      .construction =
          "A value of over 1,000 bytes is one given name. Otherwise:\n\n"
          "1. Words are parted by ASCII characters other than letters and digits, by U+00A0, U+00AB, U+00B7, "
          "U+00BB, U+2000 to U+206F (but not U+200C and U+200D), U+3000 and U+30FB, and by the commas "
          "U+060C, "
          "U+3001 and U+FF0C. Inside a word, `-`, `'`, the backtick, U+2010 to U+2013, U+2018 and U+2019 do "
          "not "
          "part it. `Ph.D` before a dot or the end is one word. An *initial* is one upper- or lower-case "
          "letter "
          "with any of the marks U+0300 to U+036F. Case is ignored below.\n"
          "2. Set aside leading *titles* while neither a comma, a suffix nor the end comes next: capt, dame, "
          "doctor, dr, dra, "
          "fr, frau, herr, lt, miss, mlle, mme, mr, mrs, ms, mx, prof, professor, rev, revd, sgt, sir, sra, "
          "srta, "
          "and `and` between two of them.\n"
          "3. Set aside trailing *suffixes*. Cpa, dds, dvm, esq, iii, jnr, jr, mba, ph.d, phd, snr and sr "
          "need a "
          "word before them, or two after a comma. Ii, iv, jd, md and rn need two words that are neither "
          "initials nor listed here, weak particles aside. The initials M and D after a comma need two such "
          "words that are no particles.\n"
          "4. If a comma stands between the words left, the surname is the text before the first such comma, "
          "less suffixes as in 3. The words after it, less titles as in 2, are given names.\n"
          "5. Otherwise the surname is the last word that is no initial, with the *particles* straight "
          "before "
          "it: af, av, bint, de, degli, dei, dem, den, der, des, dos, ibn, las, los, st, ten, ter, vande, "
          "vanden, "
          "vander, vom, von, zu, zum, zur, and the *weak* ones al, bin, da, das, del, della, di, do, du, el, "
          "la, "
          "le, lo, mac, mc, san, van. With no title, the first word is a given name all the same if only "
          "initials follow it, or if it is a weak particle and the next word is not a strong one. All other "
          "words are given names.\n"
          "6. The surname, as one text, gets `last_name`, and each given name `first_name`. An initial that "
          "stands alone becomes the first letter of its `first_name` that differs from it. All else is "
          "copied.",
      .visible = "Titles, and so often sex; suffixes; the number of given names; which words are equal.",
      .example = {R"("full_name")", "Dr. Ida J. Fenn", "Dr. Maricela G. Wynn"},
      .keyed = true,
      .masks_names = true,
      .make = make_masker<FullNameMasker>,
  };
}

}  // namespace maskfile::algorithms
