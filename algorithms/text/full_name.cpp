#include "algorithms/choosing/name_masker.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

std::unique_ptr<Masker> make_full_name(Setup& setup) {
  return std::make_unique<NameMasker>(setup, NameField::kWhole);
}

}  // namespace

Algorithm full_name_algorithm() {
  return {
      .name = "full_name",
      .summary = "A whole name that agrees with the first_name and last_name columns",
      .details =
          R"(Each given name gets what `first_name` would give it and the surname what `last_name` would, in the same
scope. The surname is the last word with its particles (`van der Berg`), or all that stands before a comma
(`Garcia Lopez, Ida`). `Vale-Fenn` and `O'Neil` are one word each. An initial becomes another initial.
Titles, suffixes and punctuation stay, but a word that only looks like one, as in `Ida Miss`, is masked. A
word on its own is a given name, unless it has a title.

A name in another order is still masked whole, but will not agree with the columns; `template` can build
it from them instead.

A [`locale`](locales.md) adds its own titles and particles. In `es_ES` and `pt_BR`, the words before the
last are surnames too unless they are known as given names. Given names keep their sex as in `first_name`;
if the first is not known, a title such as `Herr` decides. So give `sex` to both rules or to neither. To
fit `max_length`, the longest names are chosen again, and if that is not enough the titles and middle
names go.)",
      .construction = R"(A value of over 1,000 bytes is one given name. Otherwise:

1. Words are parted by ASCII characters other than letters and digits, by U+00A0, U+00AB, U+00B7, U+00BB,
   U+2000 to U+206F (but not U+200C and U+200D), U+3000 and U+30FB, and by the commas U+060C, U+3001 and
   U+FF0C. Inside a word, `-`, `'`, the backtick, U+2010 to U+2013, U+2018 and U+2019 do not part it.
   `Ph.D` before a dot or the end is one word. An *initial* is one upper- or lower-case letter with any of
   the marks U+0300 to U+036F. Case is ignored below.
2. Set aside leading *titles* while neither a comma, a suffix nor the end comes next: capt, dame, doctor,
   dr, dra, fr, frau, herr, lt, miss, mlle, mme, mr, mrs, ms, mx, prof, professor, rev, revd, sgt, sir,
   sra, srta, and `and` between two of them.
3. Set aside trailing *suffixes*. Cpa, dds, dvm, esq, iii, jnr, jr, mba, ph.d, phd, snr and sr need a word
   before them, or two after a comma. Ii, iv, jd, md and rn need two words that are neither initials nor
   listed here, weak particles aside. The initials M and D after a comma need two such words that are no
   particles.
4. If a comma stands between the words left, the surname is the text before the first such comma, less
   suffixes as in 3. The words after it, less titles as in 2, are given names.
5. Otherwise the surname is the last word that is no initial, with the *particles* straight before it: af,
   av, bint, de, degli, dei, dem, den, der, des, dos, ibn, las, los, st, ten, ter, vande, vanden, vander,
   vom, von, zu, zum, zur, and the *weak* ones al, bin, da, das, del, della, di, do, du, el, la, le, lo,
   mac, mc, san, van. With no title, the first word is a given name all the same if only initials follow
   it, or if it is a weak particle and the next word is not a strong one. All other words are given names.
6. The surname, as one text, gets `last_name`, and each given name `first_name`. An initial that stands
   alone becomes the first letter of its `first_name` that differs from it. All else is copied.
7. With a locale, a word and the particles straight before it are one name, and each name of the surname
   gets `last_name` by itself. `lib/recognise/person_name.cpp` has the rule for several surnames.)",
      .visible = "Titles, and so often sex; suffixes; the number of given names; which words are equal.",
      .options = SexOperand::options(),
      .example = {R"("full_name")", "Dr. Ida J. Fenn", "Dr. Maricela G. Wynn"},
      .keyed = true,
      .masks_names = true,
      .make = make_full_name,
  };
}

}  // namespace maskfile::algorithms
