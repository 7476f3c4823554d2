#include "algorithms/choosing/keyed_choice.h"

#include "support/catch.h"

namespace maskfile::test {
namespace {

using algorithms::Case;
using ChoiceTexts = std::vector<std::string_view>;

std::vector<Block> copied(std::span<const Block> blocks) {
  return {blocks.begin(), blocks.end()};
}

std::vector<Block> tags_of(const ChoiceTexts& messages) {
  return copied(Cmac(Key{7}).sign(messages));
}

}  // namespace

TEST_CASE("a keyed choice is the CMAC of a text's normal form") {
  algorithms::KeyedChoice choice(Key{7});
  const ChoiceTexts texts{"Ida", "ZOE\u0308", "", "Zo\u00EB of a longer name"};
  CHECK(copied(choice.digest(texts, Case::kExact)) ==
        tags_of({"Ida", "ZO\u00CB", "", "Zo\u00EB of a longer name"}));
  CHECK(copied(choice.digest(texts, Case::kFolded)) ==
        tags_of({"ida", "zo\u00EB", "", "zo\u00EB of a longer name"}));
}

TEST_CASE("two texts are digested with a byte between them that neither can hold") {
  algorithms::KeyedChoice choice(Key{7});
  const ChoiceTexts texts{"Xy", "X", "E\u0308"};
  const ChoiceTexts partners{"z", "yz", ""};
  CHECK(copied(choice.digest(texts, partners, Case::kExact)) ==
        tags_of({"Xy\xFFz", "X\xFFyz", "\u00CB\xFF"}));
  CHECK(copied(choice.digest(texts, partners, Case::kFolded)) ==
        tags_of({"xy\xFFz", "x\xFFyz", "\u00EB\xFF"}));
}

TEST_CASE("more bits follow from a digest and leave it as it is") {
  algorithms::KeyedChoice choice(Key{7});
  const std::span<const Block> digests = choice.digest(ChoiceTexts{"a"}, Case::kExact);
  const std::string message = "\xFE\x02" + std::string(digests[0].begin(), digests[0].end());
  CHECK(copied(choice.more(digests, 2)) == tags_of({message}));
  CHECK(copied(digests) == tags_of({"a"}));
}

}  // namespace maskfile::test
