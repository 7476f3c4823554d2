#include "support/catch.h"
#include "support/rule_bench.h"
#include "values/date.h"

namespace maskfile::test {
namespace {

TEST_CASE("a count since 1970 moves like the written date and keeps its time") {
  const int64_t day = *parse_iso_day(RuleBench("date_shift").mask_one("1967-02-16").c_str());
  const auto shifted = [](const std::string& unit, const std::string& value) {
    return RuleBench(R"({"algorithm": "date_shift", "format": "epoch_)" + unit + "\"}").mask_one(value);
  };
  CHECK(shifted("days", "-1050") == std::to_string(day));
  CHECK(shifted("seconds", std::to_string(-1050 * 86'400 + 61)) == std::to_string(day * 86'400 + 61));
  CHECK(shifted("millis", std::to_string(-1050 * 86'400'000LL + 5)) == std::to_string(day * 86'400'000 + 5));
  CHECK(shifted("micros", std::to_string(-1050 * 86'400'000'000 + 5)) ==
        std::to_string(day * 86'400'000'000 + 5));
  CHECK(shifted("seconds", "1700000000000") == kInvalid);
  CHECK(shifted("days", "1967-02-16") == kInvalid);
}

TEST_CASE("a truncated count loses its time, and may stand among written dates") {
  RuleBench bench(
      R"({"algorithm": "date_truncate", "format": ["epoch_seconds", "dd.MM.yyyy"], "except": "0"})");
  CHECK(bench.mask({"1700000000.25", "15.03.1984", "-1", "0"}) ==
        Texts{"1698796800.00", "01.03.1984", "-2678400", "0"});
  CHECK((bench.outcomes({"1700000000"})[0].marks & kNumeric) != 0);
}

TEST_CASE("max_age counts whole years on the day of as_of") {
  RuleBench bench(R"({"algorithm": "date_truncate", "max_age": 89, "as_of": "visit"})");
  CHECK(bench.mask({"1934-06-16", "1934-06-15", "1920-02-02", "1984-03-15"}, {{{"visit", "2024-06-15"}}}) ==
        Texts{"1934-06-01", "1934-06-01", "1934-06-01", "1984-03-01"});
  CHECK(bench.mask({"1934-05-31", "1934-07-01"}, {{{"visit", "2024-06-15"}}}) ==
        Texts{"1934-06-01", "1934-07-01"});
  CHECK(bench.mask_one("1920-02-02", {{"visit", ""}}) == kInvalid);
  CHECK_THAT(RuleBench(R"({"algorithm": "date_truncate", "max_age": 89})").mistakes(),
             Catch::Contains("as_of"));
}

TEST_CASE("max_age does not take a two-digit year for one to come") {
  RuleBench bench(
      R"({"algorithm": "date_truncate", "to": "year", "format": "dd-MMM-yy", "max_age": 89, "as_of": "visit"})");
  CHECK(bench.mask({"05-MAY-28", "05-MAY-40", "05-MAY-84", "05-MAY-20"}, {{{"visit", "01-MAR-24"}}}) ==
        Texts{"01-JAN-34", "01-JAN-40", "01-JAN-84", "01-JAN-20"});
}

TEST_CASE("zip3 keeps the area unless few people live there") {
  CHECK(RuleBench("zip3").mask(
            {"02155", "2155", "601", "03601", "3601", "893011234", "02155 1234", "SW1A 1AA", "021555"}) ==
        Texts{"02100", "2100", "600", "00000", "0000", "000000000", "02100 0000", kInvalid, kInvalid});
}

}  // namespace
}  // namespace maskfile::test
