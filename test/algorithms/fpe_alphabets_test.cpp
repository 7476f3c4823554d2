#include <set>

#include "algorithms/permuting/alphabets.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "support/catch.h"
#include "support/samples.h"

namespace maskfile::test {
namespace {

TEST_CASE("hex stays hex, in its case, and its letters move") {
  RuleBench bench(R"({"algorithm": "fpe", "alphabet": "hex"})");
  const Texts values = every_value("[0-9a-f][0-9a-f]");
  const Texts results = bench.mask(values);
  CHECK(std::set(results.begin(), results.end()) == std::set(values.begin(), values.end()));
  CHECK(bench.unmask(results) == values);

  Arena arena;
  const std::string id = bench.mask_one("d8f16adf91b7584a2265b1f5");
  CHECK(bench.mask_one("0xD8F16ADF91B7584A2265B1F5") == "0x" + std::string(unicode::upper(id, arena)));
  CHECK(bench.mask_one("\\xd8f16adf91b7584a2265b1f5") == "\\x" + id);
  CHECK(bench.mask({"12g4", "0x", "--"}) == Texts(3, kInvalid));
}

TEST_CASE("the unicode alphabet gives ASCII its usual results") {
  const Texts values = {
      "7", "123-45-6789", "Ab-123", std::string(19, '4'), std::string(60, '4'), std::string(256, 'q')};
  CHECK(RuleBench(R"({"algorithm": "fpe", "alphabet": "unicode", "keep_last": 1})").mask(values) ==
        RuleBench(R"({"algorithm": "fpe", "keep_last": 1})").mask(values));
}

TEST_CASE("every member of an alphabet has one place and the size of its peers") {
  size_t wrong = 0;
  size_t members = 0;
  for (char32_t character = 0; character < 0x10000; ++character) {
    const auto place = algorithms::place_in_alphabet(character);
    if (!place) continue;
    ++members;
    char room[4];
    const bool is_sound =
        algorithms::character_at(*place) == character && unicode::is_word_character(character) &&
        utf8::encode(character, room) == utf8::encode(algorithms::alphabet_mark(*place), room);
    wrong += is_sound ? 0 : 1;
  }
  CHECK(members > 30'000);
  CHECK(wrong == 0);
}

TEST_CASE("letters stay in their script and come back") {
  RuleBench bench(R"({"algorithm": "fpe", "alphabet": "unicode"})");
  const Texts values = {"Müller-77", "Иванова", "Σοφοκλής", "山田 たろう", "김민준",
                        "محمد ٣٤",   "प्रिया",   "Nguyễn",   "Weiß"};
  const Texts results = bench.mask(values);
  CHECK(bench.unmask(results) == values);
  for (size_t i = 0; i < values.size(); ++i)
    CHECK((results[i] != values[i] && results[i].size() == values[i].size()));
  Buffer narrow;
  CHECK(utf8::append_windows1252(bench.mask_one("Müller Ñandú Þórðarson"), narrow));
  CHECK_THAT(bench.fault("ሰላም"), Catch::Contains("script"));
}

}  // namespace
}  // namespace maskfile::test
