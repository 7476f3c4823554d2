#include <string>
#include <tuple>
#include <vector>

#include "base/text.h"
#include "support/catch.h"
#include "support/rule_bench.h"

namespace maskfile::test {
namespace {

std::string free_text_with(std::string_view options) {
  return concat(R"({"algorithm": "free_text", )", options, '}');
}

TEST_CASE("free_text gives each find its own algorithm's result, in the same scope") {
  const std::vector<std::pair<std::string, std::string>> finds = {{"email", "6175550142@sms.example"},
                                                                  {"card", "4111 1111 1111 1111"},
                                                                  {"us_ssn", "123-45-6789"},
                                                                  {"iban", "DE89 3704 0044 0532 0130 00"},
                                                                  {"phone", "+1 (617) 555-0142"},
                                                                  {"ip", "192.0.2.1"},
                                                                  {"ip", "2001:db8::1"}};
  Texts texts = {"Nothing here", ""};
  Texts expected = texts;
  for (const auto& [algorithm, value] : finds) {
    const std::string masked =
        RuleBench(concat(R"({"scope": "s", "algorithm": ")", algorithm, "\"}")).mask_one(value);
    texts[1] += concat("see ", value, "; ");
    expected[1] += concat("see ", masked, "; ");
    texts.push_back(value);
    expected.push_back(masked);
  }
  CHECK(RuleBench(free_text_with(R"("scope": "s")")).mask(texts) == expected);
}

TEST_CASE("free_text replaces the values of fields where they stand as words") {
  const BenchRecord record = {{"first", "Zoé", "Ann"},
                              {"last", "van der Berg", "McKay"},
                              {"kana", "山田", "Lee"},
                              {"caps", "O'NEIL", "FOX"},
                              {"ssn", "123-45-6789", "hidden"},
                              {"gone", "Bo", ""},
                              {"kept", "192.0.2.1"},
                              {"null", "", ""},
                              {"pasted", "Otto\u00A0", "Ned\t"},
                              {"tail", "Berg Road", "Elm Way"}};
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"Zoé, ZOÉ, zoe\u0301's (Zoé)", "Ann, ANN, ann's (Ann)"},
      {"Zoéy, Zoe, Chloézoé, Berg", "Zoéy, Zoe, Chloézoé, Berg"},
      {"Zoé Van  der\nBerg_1", "Ann McKay_1"},
      {"山田さんへ", "Leeさんへ"},
      {"O’Neil, o'neil", "FOX, fox"},
      {"is 123-45-6789", "is hidden"},
      {"Bo left", " left"},
      {"ask Otto.", "ask Ned."},
      {"Bo=1", "**=1"},
      {"van der Berg Road", "McKay ****"},
      {"zoé@a.org", RuleBench("email").mask_one("zoé@a.org")},
      {"192.0.2.1", RuleBench("ip").mask_one("192.0.2.1")}};
  RuleBench bench(free_text_with(
      R"("fields": ["first", "last", "kana", "caps", "ssn", "gone", "kept", "null", "pasted", "tail"])"));
  for (const auto& [text, expected] : cases) CHECK(bench.mask_one(text, record) == expected);
  CHECK(bench.mask_one("a record without those fields") == kInvalid);
}

TEST_CASE("free_text's own options") {
  const std::vector<std::tuple<std::string, std::string, std::string>> cases = {
      {R"("words": ["St Mary", "st mary's ward", "HIV", ""])", "ST MARY'S WARD, St Mary's, hiv+, shiver, St",
       "**************, *******'s, ***+, shiver, St"},
      {R"("patterns": ["MRN\\d+", "\\bé*"])", "MRN12, xMRN3 aé", "*****, x**** a*"},
      {R"("patterns": "#\\d+", "replacement": {"algorithm": "constant", "value": "[id]"})", "see #12",
       "see [id]"},
      {R"("words": "Ida Fenn", "replacement": "email")", "refused: Ida Fenn", "refused: *** ****"},
      {R"("find": "email")", "192.0.2.1 ida.fenn@mail.example", "192.0.2.1 iz4ghvpnpy7dcuyr@example.com"},
      {R"("find": "email")", "ida@a-.org", "***@*-.***"}};
  for (const auto& [options, text, expected] : cases) {
    CHECK(RuleBench(free_text_with(options)).mask_one(text) == expected);
  }
  CHECK(RuleBench(free_text_with(R"("patterns": ["a", "(b"])")).mistakes().find("pattern 2") !=
        std::string::npos);
}

// Work that grew with the square of these texts would not end.
TEST_CASE("free_text gets through long texts of near misses") {
  RuleBench bench(free_text_with(R"("fields": "name", "words": "a a b")"));
  for (const std::string_view piece : {"a ", "1", "1 ", "1:", "a@", "a.", "\u0301"}) {
    std::string text;
    while (text.size() < 200000) text += piece;
    const BenchRecord record = {{"name", text.substr(0, 100000) + "z", "Ann"}};
    CHECK((bench.mask_one(text, record) == text));
  }
}

TEST_CASE("free_text looks through escapes and writes its results with them") {
  RuleBench bench(R"({"algorithm": "free_text", "fields": ["name"]})");
  const BenchRecord record = {{"name", "Zoë Quirk", "Renée Vale"}};
  const std::string email = RuleBench("email").mask_one("ida@mail.example");
  const std::string local = email.substr(0, email.find('@'));
  for (const std::string at : {"%40", "%2540", "&#64;", "&#x40;", "&commat;", "&amp;#64;", "\\u0040", "＠"}) {
    CHECK(bench.mask_one(concat("/in?to=ida", at, "mail.example&ref=1"), record) ==
          concat("/in?to=", local, at, "example.com&ref=1"));
  }
  CHECK(bench.mask_one("?q=Zo%C3%AB+Quirk&n=1+2", record) == "?q=Ren%C3%A9e+Vale&n=1+2");
  CHECK(bench.mask_one("Hi%20Zo%EB%20Quirk%21", record) == "Hi%20Ren%C3%A9e%20Vale%21");
  CHECK(bench.mask_one("<b>Zo&euml; Quirk</b>", record) == "<b>Renée Vale</b>");

  std::string wide;
  for (const char c : RuleBench("us_ssn").mask_one("123-45-6789"))
    wide += c == '-' ? "－" : concat("\xEF\xBC", static_cast<char>(0x90 + c - '0'));
  CHECK(bench.mask_one("番号１２３－４５－６７８９です", record) == concat("番号", wide, "です"));
  CHECK(bench.mask_one("10%4111111111111111", record) ==
        "10%" + RuleBench("card").mask_one("4111111111111111"));
  CHECK(bench.mask_one("100% &c; \\u12 a+b %zz", record) == "100% &c; \\u12 a+b %zz");
}

TEST_CASE("free_text finds every match of a pattern in a long text") {
  std::string text;
  for (size_t length = 1; length < 700; ++length)
    text += concat("K", std::string(length, '7'), std::string(length % 9 * 100, '-'));
  const std::string masked =
      RuleBench(R"({"algorithm": "free_text", "find": [], "patterns": ["K.*Z|K7+"]})").mask_one(text);
  CHECK(masked.size() == text.size());
  CHECK(masked.find_first_of("K7") == std::string::npos);
}

TEST_CASE("what free_text finds of every kind agrees with the columns of its locale") {
  for (const std::string locale : {"", R"(, "locale": "de_DE")"}) {
    const auto column = [&locale](std::string_view algorithm, const std::string& value) {
      return RuleBench(concat(R"({"algorithm": ")", algorithm, '"', locale, '}')).mask_one(value);
    };
    RuleBench bench(concat(R"({"algorithm": "free_text", "find": "all")", locale, '}'));
    CHECK(bench.mask_one("Anna Okafor, 88213907, 03.03.2021, ida@mail.example: Dr. Okafor, Anna") ==
          concat(column("full_name", "Anna Okafor"), ", ", RuleBench("fpe").mask_one("88213907"),
                 ", **.**.****, ", column("email", "ida@mail.example"), ": Dr. ",
                 column("last_name", "Okafor"), ", ", column("first_name", "Anna")));
  }
}

TEST_CASE("a listed field wins over a guessed name, and kinds that are not sought stay") {
  RuleBench bench(R"({"algorithm": "free_text", "find": ["name"], "fields": ["last"]})");
  CHECK(bench.mask_one("Saw Wendell Okafor on 03.03.2021, ref 88213907", {{"last", "Okafor", "X1"}}) ==
        concat("Saw ", RuleBench("first_name").mask_one("Wendell"), " X1 on 03.03.2021, ref 88213907"));
}

}  // namespace
}  // namespace maskfile::test
