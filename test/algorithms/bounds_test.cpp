// `min` and `max` on `integer` and `noise`.
#include <algorithm>

#include "support/catch.h"
#include "support/rule_bench.h"

namespace maskfile::test {
namespace {

Texts whole_numbers(int first, int last) {
  Texts numbers;
  for (int number = first; number <= last; ++number) numbers.push_back(std::to_string(number));
  return numbers;
}

TEST_CASE("a bounded integer permutes exactly the numbers within its bounds") {
  const auto [min, max] =
      GENERATE(table<int, int>({{-128, 127}, {0, 100}, {7, 1234}, {-2050, -15}, {40, 41}}));
  RuleBench bench(R"({"algorithm": "integer", "min": )" + std::to_string(min) + R"(, "max": )" +
                  std::to_string(max) + "}");
  const Texts values = whole_numbers(min, max);
  const Texts results = bench.mask(values);
  CHECK(std::ranges::is_permutation(results, values));
  CHECK(bench.unmask(results) == values);
  CHECK(bench.mask({std::to_string(min - 1), std::to_string(max + 1), std::string(40, '9')}) ==
        Texts(3, kInvalid));
}

TEST_CASE("a bound leaves shorter numbers their results") {
  RuleBench bounded(R"({"algorithm": "integer", "max": 9223372036854775807})");
  const Texts shorter = {"7", "0042", "-9223372036854775807", "123456789012345678",
                         "-" + std::string(40, '9')};
  CHECK(bounded.mask(shorter) == RuleBench("integer").mask(shorter));
  const std::string result = bounded.mask_one("9,223,372,036,854,775,807");
  CHECK(result < "9,223,372,036,854,775,807");
  CHECK(bounded.unmask_one(result) == "9,223,372,036,854,775,807");
  CHECK_THAT(RuleBench(R"({"algorithm": "integer", "max": 1.5})").mistakes(),
             Catch::Contains("whole number"));
}

TEST_CASE("noise stays within its bounds and still moves") {
  RuleBench bench(R"({"algorithm": "noise", "percent": 50, "min": -90.5, "max": 99.995})");
  for (const std::string decimals : {"", ".25"}) {
    for (const std::string& whole : whole_numbers(-90, 99)) {
      const std::string value = whole + decimals;
      const double result = std::stod(bench.mask_one(value));
      CHECK((result >= -90.5 && result <= 99.995));
      CHECK((result != std::stod(value) || value == "0"));
    }
  }
  CHECK(bench.mask({"100", "-91"}) == Texts(2, kInvalid));
  CHECK(RuleBench(R"({"algorithm": "noise", "min": 17.5, "max": 19})").mask({"18", "19"}) ==
        Texts{"19", "18"});
  CHECK_THAT(RuleBench(R"({"algorithm": "noise", "max": 1})").fault("1"), Catch::Contains("no other number"));
}

}  // namespace
}  // namespace maskfile::test
