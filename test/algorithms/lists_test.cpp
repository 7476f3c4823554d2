#include <algorithm>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "algorithms/choosing/list_text.h"
#include "algorithms/lists/builtin_lists.h"
#include "base/text.h"
#include "crypto/key.h"
#include "recognise/name_words.h"
#include "support/catch.h"
#include "values/currency.h"

namespace maskfile::algorithms {
namespace {

// Masked values depend on every byte of these. If this fails, restore the list: never change the digest.
TEST_CASE("the built-in lists are frozen, plain and free of repeats") {
  const std::vector<std::tuple<std::string_view, size_t, std::string>> pinned = {
      {lists::first_names, 2000, "284894a1cad7b96362a55adfad9701bf7cd0f7c25cd5d3535c7f9672fa5a1037"},
      {lists::last_names, 2000, "4e5ff0313199ab3934b0190e78cd9015441b609a46eb5202af7741f342bcac1a"},
      {lists::street_names, 426, "8e817b1d5edad39ec1aa5f1cdbfc7400a5bb7794f79e2f8a336df1c70e5315f6"},
      {lists::street_types, 18, "20826ca524e06339afbf1bfb713191fe6f9ba70583747677c1950657fcbf2dfa"},
      {lists::cities, 520, "fea9ada4e56070f902aa27649bf054296f644ab48c9fe04f40f5eaf6ed5646a8"},
      {lists::company_names, 428, "ee748ebf6fafaa3b4d7676cce261b5f14908c6cf704413dba07b67d20e5e14d3"},
      {lists::company_trades, 105, "6e1eb4c39845f1900da292d34220d59d00ec2395ffc18157e675dce141d8ea51"},
  };
  for (const auto& [text, count, digest] : pinned) {
    CHECK(sha256_hex(text) == digest);
    std::set<std::string> distinct;
    for (const std::string_view entry : list_entries(text)) {
      std::string lowered(entry);
      std::ranges::transform(lowered, lowered.begin(), to_lower);
      const bool plain =
          is_upper(entry[0]) && std::ranges::all_of(entry, [](char c) { return is_letter(c) || c == ' '; });
      if (plain) distinct.insert(lowered);
    }
    CHECK(distinct.size() == count);
    for (const char* keyword : {"null", "nan", "na", "none", "nil", "true", "false", "yes", "no", "inf"}) {
      CHECK(distinct.count(keyword) == 0);
    }
  }
}

TEST_CASE("the special words in names and the currency codes are frozen") {
  const auto digest = [](EmbeddedFiles files) {
    std::string all;
    for (const EmbeddedFile& file : files) all += file.text;
    return sha256_hex(all);
  };
  CHECK(digest(name_word_files()) == "50372cb956f31d64053ff858dbf904ed70eba78e14241f8d5bafbbb8bbb50763");
  CHECK(digest(currency_files()) == "e68bd854d1fd962c85e8ef6047523a444a1a0f87055ea10b937e1e57c3dbeaaa");
}

}  // namespace
}  // namespace maskfile::algorithms
