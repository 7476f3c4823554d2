// The keyed results here were worked out by a separate program, from the documented constructions.

#include <set>
#include <string>

#include "base/text.h"
#include "support/catch.h"
#include "support/rule_bench.h"
#include "values/date.h"

namespace maskfile::test {
namespace {

struct PinnedValue {
  std::string input;
  std::string output;
  std::string id;
};

std::string rule_with(std::string_view algorithm, std::string_view options) {
  return concat(R"({"algorithm": ")", algorithm, '"', options.empty() ? "" : ", ", options, '}');
}

// Together, so that valid, invalid and excepted values share a batch.
void check_pinned_values(std::string_view algorithm, std::string_view options,
                         const std::vector<PinnedValue>& cases) {
  Texts inputs;
  BenchRecords records;
  for (const PinnedValue& pinned : cases) {
    inputs.push_back(pinned.input);
    records.push_back({{"id", pinned.id}});
  }
  const Texts outputs = RuleBench(rule_with(algorithm, options)).mask(inputs, records);
  for (size_t i = 0; i < cases.size(); ++i) {
    INFO(algorithm << ' ' << options << " of " << inputs[i]);
    CHECK(outputs[i] == cases[i].output);
  }
}

Day day_of_iso_text(const std::string& text) {
  return parse_iso_day(text.data()).value_or(kFirstDay);
}

BenchRecords records_with_ids(int count) {
  BenchRecords records;
  for (int id = 0; id < count; ++id) records.push_back({{"id", std::to_string(id)}});
  return records;
}

}  // namespace

TEST_CASE("date_shift moves a calendar date alike in every spelling") {
  check_pinned_values("date_shift", "",
                      {{"1984-03-15", "1984-04-08"},
                       {"19840315", "19840408"},
                       {"never", kInvalid},
                       {"15.03.1984", "08.04.1984"},
                       {"Thursday, March 15th, 1984", "Sunday, April 8th, 1984"},
                       {"1984-03-15T23:59:59.250-11:00", "1984-04-08T23:59:59.250-11:00"},
                       {"2000-02-29", "2000-02-27"},
                       {"1999-12-31", "2000-01-30"},
                       {"0100-06-01", "0100-05-24"}});
  check_pinned_values(
      "date_shift", R"("format": ["dd/MM/yy", "yyyyDDD", "yyyy-MM"])",
      {{"15/03/84", "08/04/84"}, {"1984075", "1984099"}, {"1984-03", kInvalid}, {"1984-03-15", kInvalid}});
  check_pinned_values("date_shift", R"("days": 3650)", {{"1984-03-15", "1992-01-22"}});
  check_pinned_values("date_shift", R"("whole_weeks": true)", {{"1984-03-15", "1984-04-12"}});
}

TEST_CASE("date_shift with by depends on that field alone") {
  check_pinned_values("date_shift", R"("by": "id", "except": ["1900-01-01", "0000-00-00"])",
                      {{"1984-03-15", "1984-02-19", "1042"},
                       {"2024-01-26 08:30", "2024-01-01 08:30", "1042"},
                       {"1984-03-15", "1984-03-22", "1"},
                       {"1984-03-15", "1984-04-14", "Zoë"},
                       {"1984-03-15", "1984-04-14", "Zoe\u0308"},
                       {"1984-03-15", "1984-02-22", "a-long-identifier-of-more-than-sixteen-bytes"},
                       {"1984-03-15", kInvalid, ""},
                       {"9999-12-31", kInvalid, "1"},
                       {"0001-01-01", kInvalid, "1042"},
                       {"0000-00-00", "0000-00-00", "1"},
                       {"1900-01-01", "1900-01-01", ""},
                       {"01-JAN-1900 00:00:00", "01-JAN-1900 00:00:00", "1"}});
}

TEST_CASE("date_shift uses every offset but 0") {
  const auto offsets = [](std::string_view options) {
    std::set<Day> seen;
    for (const std::string& text :
         RuleBench(rule_with("date_shift", options)).mask(Texts(300, "1970-01-01"), records_with_ids(300))) {
      seen.insert(day_of_iso_text(text));
    }
    return seen;
  };
  CHECK(offsets(R"("by": "id", "days": 3)") == std::set<Day>{-3, -2, -1, 1, 2, 3});
  CHECK(offsets(R"("by": "id", "days": 20, "whole_weeks": true)") == std::set<Day>{-14, -7, 7, 14});
}

TEST_CASE("date_replace picks from its window") {
  const std::string window = R"("min": "1950-01-01", "max": "1999-12-31")";
  check_pinned_values("date_replace", window,
                      {{"1984-03-15", "1975-04-04"},
                       {"15MAR1984:08:30:00", "04APR1975:08:30:00"},
                       {"2023-02-29", kInvalid},
                       {"2024-02-29", "1961-04-07"}});
  check_pinned_values("date_replace", window + R"(, "by": "id")",
                      {{"1984-03-15", "1958-03-10", "1042"}, {"1984-03-15", kInvalid, ""}});
  check_pinned_values("date_replace", R"("min": "2020-01-05", "max": "2020-01-05")",
                      {{"2020-01-05", "2020-01-05"}});

  RuleBench bench(rule_with("date_replace", R"("min": "1970-01-01", "max": "1970-01-20", "by": "id")"));
  std::set<Day> seen;
  for (const std::string& text : bench.mask(Texts(500, "1970-01-01"), records_with_ids(500))) {
    seen.insert(day_of_iso_text(text));
  }
  CHECK((seen.size() == 19 && *seen.begin() == 1 && *seen.rbegin() == 19));
}

TEST_CASE("date_truncate gives the start of the month or year") {
  check_pinned_values("date_truncate", R"("except": "9999-12-31")",
                      {{"1984-03-09", "1984-03-01"},
                       {"1984-03-09T08:30:15.25+02:00", "1984-03-01T00:00:00.00+02:00"},
                       {"Fri, March 9th, 1984 8:30 pm", "Thu, March 1st, 1984 12:00 am"},
                       {"9999-12-31", "9999-12-31"},
                       {"09/03/1984", kInvalid}});
  check_pinned_values("date_truncate", R"("to": "year", "keep_time": true)",
                      {{"1984-12-31 08:30", "1984-01-01 08:30"}, {"09-MAY-1984", "01-JAN-1984"}});
  check_pinned_values("date_truncate", R"("to": "year", "format": "MM/yy")", {{"07/29", "01/29"}});
}

TEST_CASE("noise keeps the spelling") {
  check_pinned_values("noise", "",
                      {{"5250.00", "5695.77"},
                       {"5.250,00 €", "5.695,77 €"},
                       {"($5,250.00)", "($5,695.77)"},
                       {"5,250", "5,696"},
                       {"-5250", "-5696"},
                       {"n/a", kInvalid},
                       {"1", "2"},
                       {"+7", "+6"},
                       {"-0.00", "-0.00"},
                       {".50", ".52"},
                       {"0000500-", "0000497-"},
                       {"12,34,567.89", "11,89,829.73"},
                       {"1.50e3", "1.38e3"},
                       {"12,5%", "13,4%"},
                       {"123456789012345678901234.56", "111780008149950696014317.31"},
                       {std::string(38, '9'), "95464364552033921296528805322534338983"}});
  check_pinned_values("noise", R"("by": "id")", {{"5250.00", "5332.15", "1042"}, {"5250.00", kInvalid, ""}});
  check_pinned_values("noise", R"("percent": 0.5)", {{"5250.00", "5272.29"}});
  check_pinned_values("noise", R"("percent": 100)", {{"5250.00", "9707.62"}});
}

TEST_CASE("noise reaches every number within its percentage, but not the original or zero") {
  const auto results = [](std::string_view options, const std::string& value) {
    const Texts texts = RuleBench(rule_with("noise", options)).mask(Texts(200, value), records_with_ids(200));
    return std::set<std::string>(texts.begin(), texts.end());
  };
  CHECK(results(R"("by": "id")", "2.9") == std::set<std::string>{"2.7", "2.8", "3.0", "3.1"});
  CHECK(results(R"("by": "id")", "5") == std::set<std::string>{"4", "6"});
  CHECK(results(R"("by": "id", "percent": 100)", "-2") == std::set<std::string>{"-1", "-3", "-4"});
}

TEST_CASE("clamp and bucket write their bounds in the value's spelling") {
  check_pinned_values("clamp", R"("min": 0.5, "max": 9000)",
                      {{"97", "97"},
                       {"+097.0", "+097.0"},
                       {"$12,345.67", "$9,000.00"},
                       {"(3)", "0.5"},
                       {"1.25E+7", "9000"},
                       {"1e-9", "0.5"},
                       {"-7,25", "0,50"},
                       {"old", kInvalid}});
  check_pinned_values("bucket", R"("size": 10)",
                      {{"47", "40"},
                       {"40", "40"},
                       {"007", "000"},
                       {"-3", "-10"},
                       {"-10", "-10"},
                       {"1,047.25", "1,040.00"},
                       {"-" + std::string(38, '9'), kInvalid}});
  check_pinned_values("bucket", R"("size": 0.25)",
                      {{"1.3", "1.25"}, {"0,99", "0,75"}, {"2", "2"}, {"1.6", "1.5"}});
  check_pinned_values("bucket", R"("edges": [0, 18, 65.5])",
                      {{"17", "0"}, {"18", "18"}, {"65.4", "18.0"}, {"120", "65.5"}, {"-1", kInvalid}});
}

TEST_CASE("date and number rules explain their mistakes") {
  struct Mistaken {
    std::string_view algorithm, options, said;
  };
  for (const auto& [algorithm, options, said] : std::initializer_list<Mistaken>{
           {"date_shift", R"("days": 0)", "$.days"},
           {"date_shift", R"("days": 6, "whole_weeks": true)", "7 or more"},
           {"date_shift", R"("format": "DD/MM/YYYY")", "write y for the year"},
           {"date_shift", R"("format": [])", "$.format"},
           {"date_replace", R"("min": "2020-01-02", "max": "2020-01-01")", "swap"},
           {"date_replace", R"("min": "01/02/2020", "max": "2021-01-01")", "1970-01-31"},
           {"noise", R"("percent": 0)", "above 0"},
           {"noise", R"("percent": 101)", "at most 100"},
           {"clamp", "", "no bound"},
           {"clamp", R"("min": 2, "max": 1)", "swap"},
           {"bucket", "", "either"},
           {"bucket", R"("size": 1, "edges": [1])", "either"},
           {"bucket", R"("size": -1)", "above 0"},
           {"bucket", R"("edges": [1, 1.0])", "each above"}}) {
    const std::string mistakes = RuleBench(rule_with(algorithm, options)).mistakes();
    INFO(algorithm << ' ' << options << ": " << mistakes);
    CHECK(mistakes.find(said) != std::string::npos);
  }
}

}  // namespace maskfile::test
