#include "recognise/finders.h"

#include <random>
#include <string>
#include <vector>

#include "base/text.h"
#include "support/catch.h"

namespace maskfile {
namespace {

// Each case marks its finds as {algorithm:text}.
TEST_CASE("identifiers are found in prose, and ordinary numbers are not") {
  const std::vector<std::string> cases = {
      "Write to {email:ida.o'neil+x@mail.a-b.org}.",
      "<{email:a@b.co}>,'{email:zoé@bücher.de}' or...{email:c@d.org}...",
      "mailto:{email:ida@a.org}?subject=x",
      "連絡は{email:ida@a.org}まで、{email:山田@例え.jp}",
      "2@5.00, meet@noon, @ida, a @ b.org",
      "{card:4111111111111111}, {card:4111-1111-1111-1111} and {card:3782 822463 10005}.",
      "{card:4111 1111 1111 1111} {card:5555 5555 5555 4444} 123",
      "no{card:4111\u00A01111\u00A01111\u00A01111} 12/27",
      "ref 5000 {card:4111 1111 1111 1111}",
      "typo {card:4111 1111 1111 1112}",
      "{card:4222222222222}",
      "order 4111111111111112 in 2021 2022 2023 2025, at 1700000000004 ms, p=0.4111111111111111",
      "{us_ssn:123-45-6789}, {us_ssn:123 45 6789}, ID-{us_ssn:999.12.3456}, SSN: {us_ssn:123456789}",
      "order 123456789, BP 120/80 1030, 100.25 2000",
      "to {iban:DE89 3704 0044 0532 0130 00} 12 times, IBAN{iban:GB82WEST12345698765432}.",
      "{iban:nl91abna0417164300} typo {iban:NL92 ABNA 0417 1643 00}",
      "AT12 went home with some more words",
      "{phone:+1 (617) 555-0142} 12 times, {phone:(617)555-0142}, ({phone:617.555.0142})",
      "{phone:1-800-555-0142x12}",
      "{phone:617-555-0142, Ext. 12}. {phone:555-0142} extra 2",
      "{phone:555-0142} x {card:4111 1111 1111 1111}",
      "05/27 {card:4111 1111 1111 1111}, 05/27 {phone:617-555-0142}",
      "05/27 {phone:617-555-0142}, tel {phone:555 0142} {card:4111 1111 1111 1111}",
      "{phone:+44 20 7946 0958} {us_ssn:123-45-6789}, {phone:020 7946 0958} {ip:10.0.0.1}",
      "{phone:+33 1 23 45 67 89} {phone:06 12 34 56 78}",
      "in 2028 {card:4111 1111 1111 1111}",
      "{iban:NO93\u00A08601\u00A01117\u00A0947} {iban:NO93  8601  1117  947}",
      "{email:ida&otto@a.org}",
      "{phone:020 7946 0958} 12/03/2024",
      "{phone:+44 (0)20 7946 0958}. 12 more: {phone:+4915112345678}, {phone:(+33) 1 23 45 67 89}",
      "{phone:020 7946 0958}, {phone:07700900123}, {phone:06.12.34.56.78}, {phone:(02) 5550 1234}",
      "{phone:555-0142}, {phone:6175550142}, {phone:617-555-0142}/{phone:617-555-0143}",
      "Tel: {phone:98765 43210}",
      "call on 2024-01-05 10:30 or 01/02/2024 10:30 or 01.02.24 1030",
      "2024-01-05T08:30:00+01:00, 02155-1234",
      "+12345678.50, $1,234,567.89, 1999-2004, 123e4567-e89b-12d3-4456-026614174007",
      "{ip:192.0.2.1}:80, {ip:10.0.0.255}/24 and {ip:192.168.100.200}.",
      "1.2.3, 1.2.3.4.5, 1.2.3.256",
      "[{ip:2001:db8::1}]:80, source:{ip:fe80::a:1}, {ip:::1}. {ip:::ffff:192.0.2.1}: ",
      "{ip:::ffff:192.0.2.1}: {ip:2001:db8:0:0:0:0:0:1}:443",
      "12:30:45, 00:1a:2b:3c:4d:5e, std::vec3"};
  for (const std::string& marked : cases) {
    std::string text;
    for (size_t at = 0; at < marked.size(); ++at) {
      if (marked[at] == '{') {
        at = marked.find(':', at);
      } else if (marked[at] != '}') {
        text += marked[at];
      }
    }
    std::vector<Find> finds;
    find_identifiers(text, finds);
    std::string got;
    size_t copied = 0;
    for (const auto& [found, kind] : finds) {
      const size_t begin = found.data() - text.data();
      got += concat(text.substr(copied, begin - copied), '{', kFindAlgorithms[static_cast<size_t>(kind)], ':',
                    found, '}');
      copied = begin + found.size();
    }
    CHECK(got + text.substr(copied) == marked);
  }
}

TEST_CASE("a value is recognised only if it is one find") {
  CHECK(recognise_identifier("4111 1111 1111 1111") == FindKind::kCard);
  CHECK(recognise_identifier("6175550142@sms.example") == FindKind::kEmail);
  for (const char* value : {"", "Ida", "see ida@a.org"}) CHECK_FALSE(recognise_identifier(value));
}

TEST_CASE("finds in any text lie in order within it") {
  const std::vector<std::string> pieces = {"0", "1", "41", "617", "4111", "DE89", "a", "é", " ",
                                           "-", ".", ":",  "::",  "(",    ")",    "+", "@"};
  std::mt19937 random(1);
  size_t found = 0;
  for (int round = 0; round < 10000; ++round) {
    std::string text;
    for (size_t left = random() % 24; left != 0; --left) text += pieces[random() % pieces.size()];
    std::vector<Find> finds;
    find_identifiers(text, finds);
    const char* taken = text.data();
    for (const Find& find : finds) {
      const char* const end = find.text.data() + find.text.size();
      if (find.text.empty() || find.text.data() < taken || end > text.data() + text.size()) FAIL(text);
      if (find.kind != FindKind::kEmail) taken = end;
    }
    found += finds.size();
  }
  CHECK(found > 300);
}

}  // namespace
}  // namespace maskfile
