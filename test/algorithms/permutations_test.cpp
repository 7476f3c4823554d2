// fpe, card and integer, and through them the permuter and its shortcut.
#include "crypto/ff1.h"
#include "identifier_samples.h"
#include "recognise/checksums.h"
#include "support/instruction_sets.h"

namespace maskfile::test {

TEST_CASE("fpe keeps the layout at every length, with all of them in one batch") {
  Texts values;
  for (size_t size = 1; size <= 256; size += size < 45 ? 1 : 53 - size % 4) {
    for (const std::string_view unit : {"#", "@", "^#-@#", "# "}) {
      std::string pattern;
      while (pattern.size() < size) pattern += unit;
      for (const std::string& value : samples_like(pattern.substr(0, size), 3)) values.push_back(value);
    }
    for (const char extreme : {'0', '9', 'a', 'Z'}) values.emplace_back(size, extreme);
  }
  values.insert(values.end(), {std::string(256, 'z'), std::string(256, '9'), "€12—ab✓"});
  const Texts results = check_permutation("fpe", values, layout_of);

  RuleBench bench("fpe");
  for (size_t i = 0; i < values.size(); i += 7) CHECK(bench.mask_one(values[i]) == results[i]);
}

TEST_CASE("fpe is FF1 with the documented tweak") {
  const Key key = MasterKey::from_text(kExampleKey, "test").derive("fpe", "");
  Ff1<uint64_t> ff1(key);
  ff1.add(10, 9, "#########", 123456789, 999'999'999);
  ff1.add(10, 7, "ac#######9", 1234567, 9'999'999);
  ff1.add(2, 22, "@#####", 200'042, 2'599'999);
  const std::span<const uint64_t> expected = ff1.run(Direction::kForward);

  CHECK(std::stoull(RuleBench("fpe").mask_one("123456789")) == expected[0]);
  const std::string kept =
      RuleBench(R"({"algorithm": "fpe", "keep_first": 2, "keep_last": 1})").mask_one("A-C1234567.9");
  CHECK(std::stoull(kept.substr(3)) == expected[1]);
  const std::string mixed = RuleBench("fpe").mask_one("C00042");
  CHECK((mixed[0] - 'A') * 100'000 + std::stoull(mixed.substr(1)) == expected[2]);
}

TEST_CASE("case and punctuation have no effect on fpe") {
  const Texts results = RuleBench("fpe").mask({"ab12345", "AB-123.45"});
  CHECK(results[1] == concat(to_upper(results[0][0]), to_upper(results[0][1]), '-', results[0].substr(2, 3),
                             '.', results[0].substr(5)));
}

TEST_CASE("small domains are permuted whole, with nothing left in place") {
  for (int width = 1; width <= 4; ++width) check_permutation("fpe", all_digits_between("", width), layout_of);
  check_permutation(R"({"algorithm": "fpe", "keep_first": 3})", all_digits_between("0", 3, "-7"),
                    [](const std::string& value) { return value.substr(0, 3); });
}

TEST_CASE("the shortcut for one layout gives what a value gives alone, with each instruction set") {
  const std::vector<std::pair<std::string_view, std::vector<std::string_view>>> cases{
      {"fpe",
       {"##-##-##", "###-##-####", "(#######)", "#############", "################",
        "# # # # # # # # # # # # # # # #."}},
      {R"({"algorithm": "fpe", "keep_first": 2, "keep_last": 3})", {"###########", "####-####-####-####"}},
      {"card",
       {"#############", "###############", "################", "#### #### #### ####", "#### ###### #####"}},
      {R"({"algorithm": "card", "keep_first": 0})", {"################"}},
      {R"({"algorithm": "card", "keep_first": 4, "keep_last": 4})", {"####-####-####-####"}},
      {R"({"algorithm": "card", "keep_last": 1})", {"################"}}};
  for (const auto& [rule, patterns] : cases) {
    RuleBench bench(rule);
    for (const std::string_view pattern : patterns) {
      Texts values = samples_like(pattern, 270);
      for (size_t at = 0; at < pattern.size(); ++at) values[1 + 3 * at][at] = "/:x5"[at % 4];
      values[2].push_back('1');
      std::ranges::replace_if(values[3], is_digit, '9');
      Texts alone;
      Texts valid;
      for (const std::string& value : values) {
        alone.push_back(bench.mask_one(value));
        if (alone.back() != kInvalid) valid.push_back(value);
      }
      INFO(rule << ' ' << pattern);
      for_each_instruction_set([&] {
        CHECK(bench.mask(values) == alone);
        CHECK(bench.unmask(bench.mask(valid)) == valid);
      });
    }
  }
}

TEST_CASE("a card keeps its ends, its layout and its Luhn validity") {
  for (const size_t last : {0, 1, 4}) {
    const std::string rule = concat(R"({"algorithm": "card", "keep_last": )", last, "}");
    for (const std::string_view pattern : {"############", "###### ##-#######", "###################"}) {
      check_permutation(rule, samples_like(pattern, 300), [last](const std::string& value) {
        return std::tuple(layout_of(value), luhn_valid(value), value.substr(0, 6),
                          value.substr(value.size() - last));
      });
    }
  }
  CHECK_FALSE(RuleBench(R"({"algorithm": "card", "keep_first": 10, "keep_last": 8})").mistakes().empty());
}

TEST_CASE("an integer keeps its sign, padding and digit count") {
  Texts values{"+7", "-0042", "1,234,567", "-12 345", "0'012"};
  for (int n = 1; n < 3000; ++n) values.push_back(std::to_string(n));
  for (size_t size = 5; size <= 45; ++size) {
    values.insert(values.end(), {"1" + std::string(size, '0'), "-" + std::string(size, '9')});
  }
  check_permutation("integer", values, [](const std::string& value) {
    return std::pair(layout_of(value), value.find_first_of("123456789"));
  });
  RuleBench bench("integer");
  CHECK(bench.mask({"0", "-000", "-0042"}) == Texts{"0", "-000", "-00" + bench.mask_one("42")});
}

}  // namespace maskfile::test
