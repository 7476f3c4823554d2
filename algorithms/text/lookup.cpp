#include <string>
#include <vector>

#include "algorithms/choosing/list_lookup.h"
#include "algorithms/choosing/list_text.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

std::unique_ptr<Masker> make_lookup(Setup& setup) {
  if (takes_list_file(setup)) return std::make_unique<ListLookup>(setup, list_entries(read_list_file(setup)));
  const std::vector<std::string> values = setup.texts("values");
  return std::make_unique<ListLookup>(setup, std::vector<std::string_view>(values.begin(), values.end()));
}

}  // namespace

Algorithm lookup_algorithm() {
  return {
      .name = "lookup",
      .summary = "A keyed choice from your own list",
      .details =
          "Equal values get equal entries, whatever their case; different values may share one. A value that "
          "is "
          "all upper or all lower case gets its entry in that case. With 20 entries or more, the result is "
          "never the value itself. An entry that is listed twice is chosen twice as often. Changing the "
          "list, "
          "or its order, changes the results.\n\n"
          "A list file has one entry a line, in UTF-8 or Windows-1252. A BOM, blank lines and the spaces "
          "around "
          "an entry are ignored. Commas and quotes are part of the entry.",
      .construction =
          "To *fold* a text, decompose it (NFD), apply Unicode's full case folding, read `ı` as `i`, drop "
          "U+0307 "
          "straight after `i`, and compose it (NFC). Let *a* and *b* be the first and last 64 bits, "
          "big-endian, "
          "of the AES-CMAC of the folded value, and *pick*(*x*, *n*) = ⌊*x* · *n* / 2⁶⁴⌋. Of *n* entries, "
          "counted from 0, take number *i* = *pick*(*a*, *n*). If *n* ≥ 20 and that entry folds to the same "
          "as "
          "the value, take number (*i* + 1 + *pick*(*b*, *n* − 1)) mod *n* instead, or the first after it, "
          "going "
          "round, that does not. If the value has upper-case letters and no lower-case ones (`ß` is "
          "neither), "
          "the entry is put in upper case, and the other way round.",
      .visible = "Which values are equal, and so how often each occurs; whether a value was all in one case.",
      .options = {{"file", OptionType::kFile, "A file with one entry a line"},
                  {"values", OptionType::kTexts, "The entries, in place of `file`"}},
      .example = {R"({"algorithm": "lookup", "values": ["Ash", "Elm", "Oak"]})", "Willow", "Ash"},
      .keyed = true,
      .make = make_lookup,
  };
}

}  // namespace maskfile::algorithms
