#include "crypto/ff1.h"
#include "crypto/hex.h"
#include "identifier_samples.h"
#include "recognise/account_checks.h"
#include "recognise/checksums.h"

namespace maskfile::test {
namespace {

int remainder_with(const std::vector<int>& weights, int modulus, std::string_view value) {
  int sum = 0;
  for (size_t i = 0; i < weights.size(); ++i) sum += weights[i] * (value[i] == 'X' ? 10 : value[i] - '0');
  return (sum % modulus + modulus) % modulus;
}

bool passes_national_check(const std::string& iban) {
  const NationalCheck& check = *find_national_check(iban);
  const size_t at = iban.size() - check.from_end - check.width;
  const unsigned written = check.radix == 26 ? iban[at] - 'A' : std::stoi(iban.substr(at, check.width));
  return check.expected(std::string(iban).erase(at, check.width).substr(4)) == written;
}

}  // namespace

TEST_CASE("identifiers stay valid or not, as they were") {
  struct Case {
    std::string_view rule;
    bool (*is_valid)(std::string_view);
    std::vector<std::string_view> patterns;
  };
  for (const Case& c : std::vector<Case>{{"us_ssn", ssn_valid, {"###-##-####", "66#0#000#", "000 00 0000"}},
                                         {"aba_routing", aba_valid, {"#########", "####-####-#"}},
                                         {"nhs_number", nhs_valid, {"### ### ####"}},
                                         {"npi", npi_valid, {"##########"}},
                                         {"iban",
                                          iban_valid,
                                          {"DE## #### #### #### #### ##", "gb##@@@@##############",
                                           "NL0#^^^^##########", "LC##^^^^^#^#^#^#^#^#^#^#^#^#^#^#"}}}) {
    for (const std::string_view pattern : c.patterns) {
      const Texts values = samples_like(pattern, 700);
      check_permutation(c.rule, values, [&](const std::string& value) {
        return std::pair(layout_of(value), c.is_valid(value));
      });
    }
  }
}

TEST_CASE("an IBAN keeps its national check") {
  // The samples of the IBAN Registry.
  const Texts valid{"BA391290079401028494",         "BE68539007547034",
                    "ES9121000418450200051332",     "FI2112345600000785",
                    "FR1420041010050500013M02606",  "IT60X0542811101000000123456",
                    "MC5811222000010123456789030",  "ME25505000012345678951",
                    "MK07250120000058984",          "NO9386011117947",
                    "PT50000201231234567890154",    "RS35260005601001611379",
                    "SI56263300012039086",          "SM86U0322509800000000270100",
                    "TL380080012345678910157",      "AL47212110090000000235698741",
                    "EE382200221020145685",         "MR1300020001010000123456753",
                    "PL61109010140000071219812874", "TN5910006035183598478831",
                    "XK051212012345678906"};
  const auto validity = [](const std::string& iban) {
    return std::tuple(iban.substr(0, 2), layout_of(iban), iban_valid(iban), iban_remainder(iban) == 1,
                      passes_national_check(iban));
  };
  for (const std::string& iban : valid) {
    CAPTURE(iban);
    CHECK((iban_valid(iban) && passes_national_check(iban)));
    std::string pattern = iban;
    std::ranges::replace_if(pattern, is_digit, '#');
    check_permutation("iban", samples_like(pattern, 200), validity);
  }
  check_permutation("iban", valid, validity);
  check_permutation(R"({"algorithm": "iban", "keep_first": 8})",
                    samples_like("DE## #### #### #### #### ##", 50),
                    [](const std::string& iban) { return iban.substr(4, 10); });
}

TEST_CASE("no-break spaces and typeset dashes separate digits as plain ones do") {
  const auto typeset = [](std::string_view plain) {
    std::string text;
    for (const char c : plain) text += c == ' ' ? "\u00A0" : c == '-' ? "\u2011" : std::string(1, c);
    return text;
  };
  for (const auto& [rule, value] : {std::pair{"iban", "NO93 8601 1117 947"},
                                    {"us_ssn", "123-45-6789"},
                                    {"nhs_number", "943 476 5919"},
                                    {"aba_routing", "1234-5678-0"}}) {
    RuleBench bench(rule);
    CHECK(bench.mask_one(typeset(value)) == typeset(bench.mask_one(value)));
  }
}

TEST_CASE("check_digit keeps the remainder for any weights") {
  struct Case {
    std::vector<int> weights;
    int modulus;
    Texts values;
  };
  for (const Case& c : std::vector<Case>{{{3, 1, 7}, 10, all_digits_between("", 3)},
                                         {{2, 4, 6, 5}, 10, all_digits_between("", 4)},
                                         {{4, 3, 2, -1}, 11, all_digits_between("", 4)},
                                         {{4, 3, 2, 1}, 11, all_digits_between("", 3, "X")},
                                         {{8, 10, 1}, 23, all_digits_between("", 3, "-T")},
                                         {std::vector(38, 7), 97, samples_like(std::string(38, '#'), 50)}}) {
    std::string weights;
    for (const int weight : c.weights) weights += concat(weights.empty() ? "" : ",", weight);
    check_permutation(
        concat(R"({"algorithm": "check_digit", "weights": [)", weights, R"(], "modulus": )", c.modulus, "}"),
        c.values, [&](const std::string& value) {
          return std::tuple(remainder_with(c.weights, c.modulus, value), layout_of(value),
                            value.substr(c.weights.size()));
        });
  }
  for (const std::string_view options :
       {R"("weights": [1], "modulus": 10)", R"("weights": [1, 2.5], "modulus": 10)", R"("weights": [1, 2])",
        R"("weights": [1, 2], "modulus": 1)", R"("weights": [1, 2, 3], "modulus": 10, "keep_first": 2)"}) {
    CHECK_FALSE(RuleBench(concat(R"({"algorithm": "check_digit", )", options, "}")).mistakes().empty());
  }
}

TEST_CASE("a phone number keeps what stands before its national number") {
  for (const auto& [prefix, national] :
       std::vector<std::pair<std::string_view, std::string_view>>{{"+1 ", "(6##) ###-####"},
                                                                  {"1-", "8##-###-#### x###"},
                                                                  {"+7", "9#########"},
                                                                  {"+44 (0)", "2# #### ####"},
                                                                  {"0044 ", "7### ######"},
                                                                  {"(+353) ", "1 ### ####"},
                                                                  {"0", "3# ##### Ext. ##"},
                                                                  {"", "2##########"},
                                                                  {"1", "3#########"},
                                                                  {"", "5##-####"}}) {
    const size_t kept = prefix.size();
    check_permutation("phone", samples_like(concat(prefix, national), 200), [kept](const std::string& value) {
      return std::pair(value.substr(0, kept), layout_of(value));
    });
  }
  for (size_t kept = 0; kept <= 6; ++kept) {
    for (const std::string_view pattern : {"+332#########", "+331##########", "+339#######"}) {
      const size_t shown = kept == 0 ? 3 : 3 + kept;
      check_permutation(concat(R"({"algorithm": "phone", "keep_first": )", kept, "}"),
                        samples_like(pattern, 100),
                        [shown](const std::string& value) { return value.substr(0, shown); });
    }
  }
}

TEST_CASE("a North American number stays possible, and masks alike however it is written") {
  check_permutation("phone", samples_like("##########", 2000), [](const std::string& n) {
    return n[0] >= '2' && n[1] != '9' && n[3] >= '2' && n.substr(1, 2) != "11" && n.substr(4, 2) != "11";
  });
  RuleBench bench("phone");
  const std::string bare = bench.mask_one("6175550142");
  CHECK(bench.mask({"+16175550142", "16175550142", "0016175550142"}) ==
        Texts{"+1" + bare, "1" + bare, "001" + bare});
}

TEST_CASE("a UUID keeps its version, variant and case") {
  const auto in_capitals = [](std::string text) {
    std::ranges::transform(text, text.begin(), to_upper);
    return text;
  };
  const auto trait = [](const std::string& value) {
    const size_t start = value[0] == '{';
    return std::tuple(value.size(), value[start + 14], value[start + 19],
                      std::ranges::any_of(value, is_upper), std::ranges::any_of(value, is_lower));
  };
  Texts values = samples_like("%%%%%%%%-%%%%-%%%%-%%%%-%%%%%%%%%%%%", 200);
  Texts results = check_permutation("uuid", values, trait);
  std::ranges::transform(values, values.begin(), in_capitals);
  std::ranges::transform(results, results.begin(), in_capitals);
  CHECK(check_permutation("uuid", values, trait) == results);
  for (const std::string_view pattern :
       {"########-####-4###-8###-############", "########-####-4###-B###-############",
        "{A%%%%%%%-%%%%-4%%%-b%%%-%%%%%%%%%%%%}"}) {
    check_permutation("uuid", samples_like(pattern, 50), trait);
  }
}

TEST_CASE("a UUID whose first result has no letter is masked again, so that its case survives") {
  const Key key = MasterKey::from_text(kExampleKey, "test").derive("uuid", "");
  Ff1<Uint128> ff1(key);
  ff1.add(2, 120, "48", 0x1234, (Uint128{1} << 120) - 1);
  std::string value(30, '0');
  write_hex(&to_block(ff1.run(Direction::kBackward)[0])[1], value.size(), value.data());
  value.insert(18, "-").insert(15, "-8").insert(12, "-4").insert(8, "-");
  check_permutation("uuid", {value},
                    [](const std::string& uuid) { return std::ranges::any_of(uuid, is_lower); });
}

TEST_CASE("IP addresses stay distinct, and every spelling masks alike") {
  RuleBench bench("ip");
  Texts values = samples_like("2001:db8::%%%%:%%%%", 500);
  for (int n = 0; n < 2000; ++n) values.push_back(concat("10.0.", n / 256, '.', n % 256));
  const Texts results = bench.mask(values);
  CHECK(std::set(results.begin(), results.end()).size() == values.size());
  CHECK(std::ranges::count(bench.mask(results), kInvalid) == 0);
  CHECK(bench.mask_one("2001:0DB8:0:0:0:0:0:1") == bench.mask_one("2001:db8::1"));
  CHECK(bench.mask_one("::FFFF:c000:201") == "::ffff:" + bench.mask_one("192.0.2.1"));
}

TEST_CASE("an IPv6 result is written as RFC 5952 says") {
  const Key key = MasterKey::from_text(kExampleKey, "test").derive("ip", "");
  const Uint128 mapped = Uint128{1} << 32;
  Ff1<Uint128> ff1(key);
  for (const auto& [groups, spelling] : std::vector<std::pair<std::array<int, 8>, std::string>>{
           {{}, "::"},
           {{0, 0, 0, 0, 0, 0, 0, 1}, "::1"},
           {{1}, "1::"},
           {{1, 0, 2, 3, 4, 5, 6, 0xabc}, "1:0:2:3:4:5:6:abc"},
           {{1, 0, 0, 2, 0, 0, 3, 4}, "1::2:0:0:3:4"},
           {{1, 0, 0, 2, 0, 0, 0, 3}, "1:0:0:2::3"}}) {
    Uint128 address = 0;
    for (const int group : groups) address = address << 16 | group;
    ff1.add(2, 128, "", address > mapped ? address - mapped : address, ~mapped);
    std::string value(32, '0');
    write_hex(to_block(ff1.run(Direction::kBackward)[0] + mapped).data(), value.size(), value.data());
    for (size_t at = 28; at != 0; at -= 4) value.insert(at, ":");
    CHECK(RuleBench("ip").mask_one(value) == spelling);
  }
}

TEST_CASE("tokens come back exactly, and only if they are whole and ours") {
  Texts values{"Zo\u00EB", "Zoe\u0308", std::string("a\0b", 3), std::string(1 << 20, 'x')};
  for (size_t size = 1; size <= 40; ++size) values.emplace_back(size, '=');
  const Texts tokens = check_permutation("tokenize", values, [](const std::string&) { return true; });
  CHECK(tokens[0] != tokens[1]);
  RuleBench bench("tokenize");
  const std::string token = bench.mask_one("ab");
  std::string stray_bit = token;
  ++stray_bit.back();
  CHECK(bench.unmask({token + "a", token.substr(1), stray_bit, "!" + token, "a"}) == Texts(5, kInvalid));
  CHECK(RuleBench(R"({"algorithm": "tokenize", "scope": "other"})").unmask_one(token) == kInvalid);
}

TEST_CASE("a hash reads NFC, minds case, and is the start of a longer one") {
  const Texts longest =
      RuleBench(R"({"algorithm": "hash", "length": 64})").mask({"Zo\u00EB", "Zoe\u0308", "zo\u00EB"});
  CHECK(longest[0] == longest[1]);
  CHECK(longest[0] != longest[2]);
  for (const size_t length : {1, 7, 32, 33}) {
    CHECK(RuleBench(concat(R"({"algorithm": "hash", "length": )", length, "}")).mask_one("Zo\u00EB") ==
          longest[0].substr(0, length));
  }
}

TEST_CASE("a value of the wrong shape is invalid, and spoils none beside it") {
  const std::string huge(1 << 20, '7');
  struct Case {
    std::string_view rule;
    std::string sound;
    Texts wrong;
  };
  for (Case c : std::vector<Case>{
           {"fpe",
            "a1",
            {"---", "Zo\u00EB1", "Zoe\u03081", "山田1", "1\u0663", "Ⓘⓓⓐ1", "⠊⠙⠁1", "\uE0001",
             std::string(257, 'a'), std::string(256, '-') + "1"}},
           {R"({"algorithm": "fpe", "keep_first": 2, "keep_last": 2})", "12345", {"12-34", "1"}},
           {"card", "4111111111111111", {"41111111111", "41111111111111111111", "4.11111111111E+15", "-"}},
           {R"({"algorithm": "card", "keep_first": 8, "keep_last": 4})", "41111111111111", {"4111111111111"}},
           {"integer",
            "12",
            {"1.0", "-", "1e5", "--1", "1-", "12,34", "1,234 567", ",123", "1,2,3", "1234,567", "$12"}},
           {"us_ssn",
            "123456789",
            {"12345678", "12-3456789", "123-456789", "12345-6789", "123-45-6789-", "123-45-678a",
             "123/45/6789", "1234567890"}},
           {"aba_routing", "123456780", {"12345678", "12345678a", "1234.56780"}},
           {"nhs_number", "9434765919", {"943476591", "943476591X"}},
           {"npi", "1234567893", {"123456789", "808401234567893"}},
           {R"({"algorithm": "check_digit", "weights": [10, 1], "modulus": 100})",
            "",
            {"12", "1", "1234", "a1"}},
           {"iban",
            "NO9386011117947",
            {"NO938601111794", "NO938601111794A", "ZZ9386011117947", "NO93.86011117947", "N", "-"}},
           {"phone",
            "5550142",
            {"000-000-0000", "911", "+", "1-800-FLOWERS", "5550142 x", "5550142 Ida 1", "tel:5550142"}},
           {"uuid",
            "00000000-0000-0000-0000-000000000000",
            {"00000000000000000000000000000000", "0000000g-0000-0000-0000-000000000000",
             "0000000-00000-0000-0000-000000000000", "{00000000-0000-0000-0000-000000000000"}},
           {"ip",
            "::",
            {"1.2.3", "1.2.3.256", "01.2.3.4", "1.2.3.4/8", "1.2.3.4:80", "1::2::3", "fe80::1%eth0",
             std::string("1.2.3.4\0x", 9)}}}) {
    CAPTURE(c.rule);
    RuleBench bench(c.rule);
    c.wrong.push_back(huge);
    Texts expected(c.wrong.size(), kInvalid);
    if (!c.sound.empty()) {
      c.wrong.push_back(c.sound);
      expected.push_back(bench.mask_one(c.sound));
      CHECK(expected.back() != kInvalid);
    }
    CHECK(bench.mask(c.wrong) == expected);
  }
}

}  // namespace maskfile::test
