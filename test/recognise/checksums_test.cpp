#include "recognise/checksums.h"

#include "support/catch.h"

namespace maskfile::test {

TEST_CASE("the issuers' rules") {
  struct Case {
    bool (*rule)(std::string_view);
    std::vector<std::string_view> accepted;
    std::vector<std::string_view> refused;
  };
  const std::string very_long(100, '0');
  for (const Case& c : std::vector<Case>{
           {luhn_valid,
            {"18", "79927398713", "4111 1111-1111 1111"},
            {"", "0", "79927398710", "1a8", very_long}},
           {card_valid, {"378282246310005", "6011 0009 9013 9424"}, {"79927398713", "378282246310006"}},
           {iban_valid,
            {"DE89 3704 0044 0532 0130 00", "gb82west12345698765432", "NO9386011117947",
             "MT84MALT011000012345MTLCAST001S"},
            {"", "DE", "DE88370400440532013000", "DE8937040044053201300", "ZZ89370400440532013000",
             "GB82 1234 12345698765432", "DE89.370400440532013000"}},
           {aba_valid, {"123456780", "0110-0001-5"}, {"123456789", "130000006", "11000015"}},
           {nhs_valid, {"943 476 5919"}, {"943 476 5918", "943476591"}},
           {npi_valid, {"1234567893"}, {"1234567890", "3234567899"}},
           {ssn_valid,
            {"123-45-6789", "899010001"},
            {"000-45-6789", "666-45-6789", "900-45-6789", "123-00-6789", "123-45-0000", "12345678"}}}) {
    for (const std::string_view text : c.accepted) CHECK((c.rule(text) ? "" : std::string(text)).empty());
    for (const std::string_view text : c.refused)
      CHECK((c.rule(text) ? "accepted " + std::string(text) : "").empty());
  }
}

TEST_CASE("runs of digits of every length are read and written") {
  for (const std::string_view all : {"1234567890123456789", "9999999999999999999", "0000000100000000000"}) {
    for (size_t size = 1; size <= all.size(); ++size) {
      const std::string digits(all.substr(0, size));
      std::string written(size, 'x');
      write_digit_run(std::stoull(digits), written);
      CHECK((written == digits && read_digit_run(digits) == std::stoull(digits) && is_all_digits(digits)));
      for (const char other : {'/', ':', 'a', '\0', '\xB0', '\xCF'}) {
        written[size / 2] = other;
        CHECK_FALSE(is_all_digits(written));
      }
    }
  }
}

}  // namespace maskfile::test
