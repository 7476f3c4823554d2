#include <algorithm>
#include <cstdio>
#include <functional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "algorithms/choosing/letter_style.h"
#include "algorithms/choosing/list_text.h"
#include "algorithms/lists/builtin_lists.h"
#include "base/text.h"
#include "support/catch.h"
#include "support/rule_bench.h"

namespace maskfile::test {
namespace {

std::string lookup_of(const Texts& entries, int scope = -1) {
  return concat(R"({"algorithm": "lookup", "values": [")", join(entries, R"(", ")"), "\"]",
                scope < 0 ? "" : concat(R"(, "scope": ")", scope, '"'), '}');
}

Texts numbered_trees(size_t count) {
  Texts trees;
  while (trees.size() < count) trees.push_back(concat("Tree", trees.size()));
  return trees;
}

// A file in the working folder, for as long as the object lasts.
class ListFile {
 public:
  explicit ListFile(std::string_view content) {
    std::FILE* file = std::fopen(kName, "wb");
    std::fwrite(content.data(), 1, content.size(), file);
    std::fclose(file);
  }
  ~ListFile() { std::remove(kName); }
  std::string rule(std::string_view algorithm) const {
    return concat(R"({"algorithm": ")", algorithm, R"(", "file": ")", kName, "\"}");
  }

 private:
  static constexpr const char* kName = "lookup_test.list";
};

// These results were worked out from the documented constructions, by a separate program.
TEST_CASE("choices from lists are pinned") {
  const Texts values = {"Ida",  "IDA",      "zoé", "van der Berg", "O'Neil-Vale", "Жуковский",
                        "山田", "Straße 7", "J"};
  const std::vector<std::pair<std::string, Texts>> pinned = {
      {"first_name",
       {"Maricela", "MARICELA", "clare", "Fredric", "Jewel", "Melba", "Ernesto", "Aurora", "GLENN"}},
      {"last_name",
       {"Prescott", "PRESCOTT", "youngblood", "Doss", "Zavala", "Helton", "Harrison", "Hays", "MATA"}},
      {"city",
       {"Williamsburg", "WILLIAMSBURG", "vineland", "Greenville", "Hampton", "Clinton", "Kokomo", "Asheville",
        "ALTOONA"}},
      {"street",
       {"Jefferson Trail", "JEFFERSON TRAIL", "bluff place", "Pleasant Circle", "Poplar Avenue",
        "Tamarack Avenue", "West Court", "9757 Cooper Circle", "THIRD TERRACE"}},
      {"company",
       {"Copperbrook Textiles Ltd", "COPPERBROOK TEXTILES LTD", "larkdale mining co", "Oakpoint Glass Group",
        "Copperview Travel Group", "Clearcrest Freight Co", "Goldcrest Logistics LLC", "Baydale Energy Co",
        "BIRCHRIDGE APPAREL LTD"}},
      {lookup_of(numbered_trees(20)),
       {"Tree17", "TREE17", "tree1", "Tree12", "Tree16", "Tree15", "Tree15", "Tree18", "TREE2"}},
  };
  for (const auto& [rule, expected] : pinned) CHECK(RuleBench(rule).mask(values) == expected);
}

TEST_CASE("the second choice, for a value that chose itself, is pinned") {
  const std::vector<std::tuple<std::string, std::string, std::string>> pinned = {
      {lookup_of(numbered_trees(20)), "Tree9", "Tree6"},
  };
  for (const auto& [rule, value, expected] : pinned) CHECK(RuleBench(rule).mask_one(value) == expected);
}

TEST_CASE("a choice ignores case and normal form, and follows the case style") {
  RuleBench bench(lookup_of({"Éire McKay"}));
  CHECK(bench.mask({"Ida", "iDA", "IDA 7", "ida", "ЖУК", "жук", "STRAßE", "山田", "42"}) ==
        Texts{"Éire McKay", "Éire McKay", "ÉIRE MCKAY", "éire mckay", "ÉIRE MCKAY", "éire mckay",
              "ÉIRE MCKAY", "Éire McKay", "Éire McKay"});
  const Texts names = RuleBench("last_name").mask({"Zoé", "Zoe\u0301", "zOÉ"});
  CHECK(names == Texts(3, names[0]));
}

TEST_CASE("a short value has the case style that a long one with its letters has") {
  for (int byte = 0; byte < 128; ++byte) {
    for (const std::string_view start : {"", "A", "z...", "12345678", "Z234567890.2345"}) {
      const std::string text = concat(start, static_cast<char>(byte));
      REQUIRE(algorithms::letter_style(text) == algorithms::letter_style(text + std::string(16, ' ')));
    }
  }
}

TEST_CASE("from 20 entries up the result is never the value, however the list repeats it") {
  Texts entries(17, "Élan");
  entries.insert(entries.begin() + 5, {"ÉLAN", "Oak", "e\u0301lan"});
  const Texts trees = numbered_trees(20);
  for (int scope = 0; scope < 40; ++scope) {
    REQUIRE(RuleBench(lookup_of(entries, scope)).mask({"Élan", "E\u0301LAN"}) == Texts{"Oak", "OAK"});
    const Texts masked = RuleBench(lookup_of(trees, scope)).mask(trees);
    for (size_t i = 0; i < trees.size(); ++i) REQUIRE(masked[i] != trees[i]);
  }
}

TEST_CASE("no street is its own result") {
  Texts streets;
  for (const std::string_view name : algorithms::list_entries(algorithms::lists::street_names)) {
    for (const std::string_view type : algorithms::list_entries(algorithms::lists::street_types)) {
      streets.push_back(concat(name, ' ', type));
    }
  }
  // Under each key, one street on average chooses itself first.
  for (int scope = 0; scope < 6; ++scope) {
    const Texts masked =
        RuleBench(concat(R"({"algorithm": "street", "scope": ")", scope, "\"}")).mask(streets);
    CHECK(std::ranges::equal(masked, streets, std::not_equal_to()));
  }
}

TEST_CASE("every entry of a built-in list can be chosen") {
  const Texts masked = RuleBench("city").mask(numbered_trees(8000));
  CHECK(std::set<std::string>(masked.begin(), masked.end()).size() ==
        algorithms::list_entries(algorithms::lists::cities).size());
}

TEST_CASE("a list file may be saved in any ordinary way") {
  for (const char* content :
       {"Zoé\nOak, \"Jr\"", "\xEF\xBB\xBFZoé\r\n\r\n \t\r\n Oak, \"Jr\" \r\n", "Zo\xE9\rOak, \"Jr\"\r"}) {
    const Texts masked = RuleBench(ListFile(content).rule("lookup")).mask(numbered_trees(40));
    CHECK(std::set<std::string>(masked.begin(), masked.end()) == std::set<std::string>{"Zoé", "Oak, \"Jr\""});
  }
}

TEST_CASE("map gives its entries and refuses all else") {
  const Texts values = {"Zoe\u0301", "a,\"b\"", "ZOÉ", "Otto"};
  const Texts expected = {"Ida", "", kInvalid, kInvalid};
  for (const char* content :
       {"Zoé,Ida\n\"a,\"\"b\"\"\" , \"\"\nZoé,Ida", "\xEF\xBB\xBFZoé\tIda\r\n\r\na,\"b\"\t\r\n",
        "Zo\xE9 ; Ida\na,\"b\";", R"( {"Zoé": "Ida", "a,\"b\"": ""})"}) {
    CHECK(RuleBench(ListFile(content).rule("map")).mask(values) == expected);
  }
  RuleBench any_case(R"({"algorithm": "map", "values": {"Zoé": "Ida"}, "ignore_case": true})");
  CHECK(any_case.mask(values) == Texts{"Ida", kInvalid, "Ida", kInvalid});
}

TEST_CASE("a list or map that cannot be used is a mistake that shows no entry") {
  const auto file_mistakes = [](std::string_view algorithm, std::string_view content) {
    return RuleBench(ListFile(content).rule(algorithm)).mistakes();
  };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {RuleBench("lookup").mistakes(), "needs"},
      {RuleBench(R"({"algorithm": "map", "values": {"a": "b"}, "file": "x"})").mistakes(), "both"},
      {RuleBench(lookup_of(Texts(20, "Otto"))).mistakes(), "all the same"},
      {file_mistakes("lookup", "\n \n"), "empty"},
      {file_mistakes("lookup", std::string_view("\xFF\xFEO\0t\0", 6)), "UTF-16"},
      {file_mistakes("map", ""), "empty"},
      {file_mistakes("map", "a,b\n\nOtto,c,d"), "line 3"},
      {file_mistakes("map", "a,b\n\"Otto,c"), "line 2"},
      {file_mistakes("map", "Otto,b\r\nOtto,c"), "line 2"},
      {file_mistakes("map", R"({"Otto": 1})"), "entry 1"},
      {file_mistakes("map", R"({"Otto": "a", "Otto": "b"})"), "twice"},
      {file_mistakes("map", R"({"Otto": "a")"), "JSON"}};
  for (const auto& [message, part] : cases) {
    CAPTURE(message, part);
    CHECK((message.find(part) != std::string::npos && message.find("Otto") == std::string::npos));
  }
}

}  // namespace
}  // namespace maskfile::test
