#include <random>
#include <string>

#include "recognise/email_address.h"
#include "support/catch.h"
#include "support/rule_bench.h"

namespace maskfile::test {
namespace {

TEST_CASE("email is pinned in both styles") {
  const Texts values = {"ida@a.org", "Ida.Fenn+news@Mail.Example.CO.UK", "zoé@bücher.example",
                        "root@localhost"};
  CHECK(RuleBench("email").mask(values) ==
        Texts{"homnbjuu75bn2y33@example.com", "xja3nnae22seiacy@example.com", "gm432k4jkpvimgnp@example.com",
              "2lh3bwmqvno7tmna@example.com"});
  CHECK(RuleBench(R"({"algorithm": "email", "style": "name"})").mask(values) ==
        Texts{"deanne.mccray.75bn2y33gopz@example.com", "nathanial.callahan.22seiacywxps@example.com",
              "corinne.cote.kpvimgnpllaw@example.com", "rodney.wheeler.vno7tmnah7zw@example.com"});
}

TEST_CASE("email's domain options change only the domain") {
  const std::string local = RuleBench("email").mask_one("zoé@a.org").substr(0, 16);
  CHECK(RuleBench(R"({"algorithm": "email", "domain": "qa.test"})").mask_one("ZOE\u0301@A.org") ==
        local + "@qa.test");
  CHECK(RuleBench(R"({"algorithm": "email", "keep_domain": true})").mask_one("Zoé@A.org") ==
        local + "@A.org");
  for (const std::string options :
       {R"("domain": "@a.org")", R"("domain": "")", R"("domain": "a.org", "keep_domain": true)"}) {
    CHECK(RuleBench(R"({"algorithm": "email", )" + options + "}").mistakes().find("$.domain") !=
          std::string::npos);
  }
}

TEST_CASE("email takes one address and nothing else") {
  RuleBench bench(R"({"algorithm": "email", "keep_domain": true})");
  for (const char* value : {"a@b", "o'neil=x/y@a-b.org", "ida..f.@a.org", "\"ida fenn\"@a.org",
                            "ida@[192.0.2.1]", "ida@[IPv6:2001:db8::1]", "山田@例え.jp", "-ida@a.org"}) {
    CAPTURE(value);
    CHECK(bench.mask_one(value).substr(16) == std::string(value).substr(std::string(value).find('@')));
  }
  for (const char* value :
       {"ida", "ida@", "@a.org", "ida@a@b.org", "ida.fenn@a.org otto@b.net", "ida.fenn@a.org;otto",
        "ida.fenn@a.org,Otto", "ida.fenn@a.org/otto", "ida@a.org (Otto)", "ida@a.org\u00A0Otto",
        "ida@a.org\nOtto", "Ida <ida@a.org>", "mailto:ida@a.org", "ida fenn@a.org", "ida@a..org",
        "ida@a.org.", "ida@-a.org", "ida@[Otto]", "\"a\" \"b\"@a.org"}) {
    CAPTURE(value);
    CHECK(bench.mask_one(value) == kInvalid);
  }
}

TEST_CASE("the shortcut for plain addresses agrees with the parser") {
  const std::string signs = "@@@@....--_+ ,/:[`{\x7F\xC3";
  std::mt19937 random(1);
  size_t valid = 0;
  for (int round = 0; round < 40000; ++round) {
    std::string text(1 + random() % (round % 8 == 0 ? 110 : 40), "azAZ09"[round % 6]);
    for (size_t left = random() % 5; left != 0; --left)
      text[random() % text.size()] = signs[random() % signs.size()];
    const bool expected = parses_as_email_address(text);
    if (is_email_address(text) != expected) FAIL(text);
    valid += expected ? 1 : 0;
  }
  CHECK(valid > 3000);
}

}  // namespace
}  // namespace maskfile::test
