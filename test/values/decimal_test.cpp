#include "values/decimal.h"

#include <random>
#include <string>
#include <utility>

#include "support/catch.h"
#include "values/number_spelling.h"

namespace maskfile {
namespace {

using TextPairs = std::initializer_list<std::pair<std::string, std::string>>;

std::string shown(const std::optional<Decimal>& number) {
  return number ? to_string(*number) : "none";
}

Decimal decimal_of(std::string_view text) {
  return parse_decimal(text).value_or(Decimal{-424242});
}

std::string respelled(std::string_view model, std::string_view value) {
  const auto number = read_number(model);
  if (!number) return "none";
  Buffer out;
  write_number(value.empty() ? number->value : decimal_of(value), *number, out);
  return std::string(out.view());
}

const std::string kLargest(Decimal::kMaxDigits, '9');

}  // namespace

TEST_CASE("decimals are read exactly or not at all") {
  for (const auto& [text, expected] : TextPairs{{"007", "7"},
                                                {"-1.50", "-1.50"},
                                                {"+.5", "0.5"},
                                                {"5.", "5"},
                                                {"-0", "0"},
                                                {"1e3", "1000"},
                                                {"1.50E+1", "15.0"},
                                                {"25e-3", "0.025"},
                                                {"0e99999999999", "0"},
                                                {"9007199254740993", "9007199254740993"},
                                                {kLargest, kLargest},
                                                {"-0." + kLargest, "-0." + kLargest},
                                                {std::string(50, '0') + "1", "1"},
                                                {"1." + std::string(50, '0'), "1." + std::string(37, '0')},
                                                {kLargest + "0", "none"},
                                                {"1e38", "none"},
                                                {"1e-39", "none"},
                                                {"", "none"},
                                                {"-", "none"},
                                                {".", "none"},
                                                {"1.2.3", "none"},
                                                {"1e", "none"},
                                                {"e1", "none"},
                                                {" 1", "none"},
                                                {"1,000", "none"},
                                                {"--1", "none"},
                                                {"0x10", "none"},
                                                {"NaN", "none"}}) {
    INFO(text);
    CHECK(shown(parse_decimal(text)) == expected);
  }
}

TEST_CASE("decimals compare across scales") {
  const std::vector<std::string> rising = {"-" + kLargest,  "-10", "-9.99",    "-1e-38", "0.00", "1e-38",
                                           "0." + kLargest, "1",   "1.000001", "9",      "100",  kLargest};
  for (size_t a = 0; a < rising.size(); ++a) {
    for (size_t b = 0; b < rising.size(); ++b) {
      INFO(rising[a] << " and " << rising[b]);
      CHECK(compare(decimal_of(rising[a]), decimal_of(rising[b])) == (a > b) - (a < b));
    }
  }
  CHECK(compare(decimal_of("1.50"), decimal_of("1.5")) == 0);
}

TEST_CASE("decimal arithmetic never wraps or rounds") {
  for (const auto& [got, expected] :
       TextPairs{{shown(add(decimal_of("0.1"), decimal_of("-0.25"))), "-0.15"},
                 {shown(add(decimal_of(kLargest), decimal_of("1"))), "none"},
                 {shown(add(decimal_of("-" + kLargest), decimal_of("-" + kLargest))), "none"},
                 {shown(add(decimal_of(kLargest), decimal_of("0.0"))), "none"},
                 {shown(rescale(decimal_of("1.50"), 1)), "1.5"},
                 {shown(rescale(decimal_of("1.55"), 1)), "none"},
                 {shown(rescale(decimal_of("10"), 37)), "none"},
                 {shown(normalize(decimal_of("-100.00"))), "-100"},
                 {shown(normalize(decimal_of("1.5" + std::string(30, '0')))), "1.5"}}) {
    CHECK(got == expected);
  }
}

TEST_CASE("spelled numbers are read, and written back as they were") {
  for (const auto& [text, expected] : TextPairs{{"0000500", "500"},
                                                {"-00.50", "-0.50"},
                                                {"-0.00", "0.00"},
                                                {"+5", "5"},
                                                {"5-", "-5"},
                                                {"\u22125", "-5"},
                                                {"(1,234.50)", "-1234.50"},
                                                {"$(5)", "-5"},
                                                {"-$5", "-5"},
                                                {"$ -5", "-5"},
                                                {"USD 5.00", "5.00"},
                                                {"5EUR", "5"},
                                                {"5,00\u00A0€", "5.00"},
                                                {"R$ 1.234,56", "1234.56"},
                                                {"₹12,34,567.50", "1234567.50"},
                                                {"Rs. 50", "50"},
                                                {"12 kr", "12"},
                                                {"12.5%", "12.5"},
                                                {"1,234", "1234"},
                                                {"1234,567", "1234567"},
                                                {"0,125", "125"},
                                                {"1,23", "1.23"},
                                                {"1,2345", "1.2345"},
                                                {"1.234", "1.234"},
                                                {"1.234.567", "1234567"},
                                                {"1 234,567", "1234.567"},
                                                {"1\u202F234", "1234"},
                                                {"CHF 1'234.50", "1234.50"},
                                                {",5", "0.5"},
                                                {"5.", "5"},
                                                {"1.50e3", "1500"},
                                                {"1,5E-03", "0.0015"},
                                                {"0.0e5", "0"},
                                                {kLargest, kLargest}}) {
    INFO(text);
    const auto number = read_number(text);
    CHECK(shown(number ? std::optional(number->value) : std::nullopt) == expected);
    CHECK(respelled(text, "") == text);
  }
}

TEST_CASE("what is not one number is not read as one") {
  for (const std::string_view text :
       {"",         "-",          "$",     ".",        "n/a",        "IDA 5",       "5 Elm",
        "--5",      "-5-",        "(5",    "5)",       "(-5)",       "$5€",         "1,23,4",
        "1,234,56", "1.2.3",      "12 34", "1234 567", "1,234,567,", "1.234,567.8", "192.168.1.100",
        "555-0142", "2024-01-31", "1e",    "1e9999",   "5 CR"}) {
    INFO(text);
    CHECK_FALSE(read_number(text).has_value());
  }
}

TEST_CASE("another number takes the model's spelling") {
  struct Respelling {
    std::string_view model, value, expected;
  };
  for (const auto& [model, value, expected] :
       std::initializer_list<Respelling>{{"000.30", "10.50", "010.50"},
                                         {"0003", "12345", "12345"},
                                         {"$1,000.00", "-1234567.80", "-$1,234,567.80"},
                                         {"USD 5", "-6", "USD -6"},
                                         {"1.000,00", "950.25", "950,25"},
                                         {"1.000.000", "1.5", "1,5"},
                                         {"1,00,000", "123456789", "12,34,56,789"},
                                         {"($5.00)", "6.00", "$6.00"},
                                         {"(5)", "0", "0"},
                                         {"005-", "6", "006"},
                                         {"+5", "-6", "-6"},
                                         {"5+", "-6", "6-"},
                                         {".5", "1.5", "1.5"},
                                         {".5", "0", "0"},
                                         {"1.5", "2", "2"},
                                         {"1.5e+3", "-2500", "-2.5e+3"},
                                         {"-1.5e-3", "2", "2000.0e-3"},
                                         {"1e3", "90", "0.09e3"}}) {
    INFO(model << " with " << value);
    CHECK(respelled(model, value) == expected);
  }
}

TEST_CASE("the quick reader of plain numbers agrees with the full ones") {
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (size_t size = 1 + random() % 20; size != 0; --size)
      text += "00012345678901234567890.-"[random() % 25];
    // Neither an exponent nor a trailing space goes the quick way.
    const std::string spelled = respelled(text, "-12.5");
    if (shown(parse_decimal(text)) != shown(parse_decimal(text + "e0")) ||
        respelled(text + " ", "-12.5") != (spelled == "none" ? spelled : spelled + " ")) {
      FAIL(text);
    }
  }
  SUCCEED();
}

}  // namespace maskfile
