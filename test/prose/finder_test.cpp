#include "prose/finder.h"

#include <algorithm>
#include <map>
#include <string>

#include "base/text.h"
#include "support/catch.h"

namespace maskfile::prose {
namespace {

// The text with each find as `[kind text]`.
std::string marked(const std::string& locale, std::string_view text) {
  static constexpr std::string_view kKinds[] = {"given", "surname", "name",   "town",
                                                "date",  "street",  "number", "url"};
  static std::map<std::string, Finder> finders;
  Finder& finder =
      finders.try_emplace(locale, *find_builtin_locale(locale), Sought{true, true, true, true, true})
          .first->second;
  std::vector<Find> finds;
  finder.find(text, {}, finds);
  std::ranges::sort(finds, {}, [](const Find& find) { return find.text.data(); });
  std::string result;
  for (const auto& [place, kind] : finds) {
    const size_t gap = place.data() - text.data();
    result += concat(text.substr(0, gap), '[', kKinds[static_cast<size_t>(kind)], ' ', place, ']');
    text.remove_prefix(gap + place.size());
  }
  return result.append(text);
}

void check_marks(const std::string& locale, std::string_view expected) {
  std::string text;
  for (size_t at = 0; at < expected.size(); ++at) {
    if (expected[at] == '[') {
      at = expected.find(' ', at);
    } else if (expected[at] != ']') {
      text += expected[at];
    }
  }
  CHECK(marked(locale, text) == expected);
}

TEST_CASE("names are told from everyday words, and keep their roles") {
  check_marks(
      "en_US",
      "Spoke with [name Wendell Okafor]. [given Wendell] will call; [surname Okafor]'s file is open.");
  check_marks("en_US",
              "Seen by Dr. [surname Hill] and Mr [surname van der Berg], with [name J. K. Lindqvist].");
  check_marks("en_US", "Will you call? Didn't work. Long wait today. May I ask why?");
  check_marks("en_US", "my name is [name tomasz wieczorek], tell [given jennifer]");
  check_marks("en_US", "CALLED [name MARIA GONZALEZ] ABOUT THE BALANCE");
  check_marks("en_US", "Ask [surname O'Sullivan] or [name Björn Åkesson] in [town Tucson].");
}

TEST_CASE("in a text without capitals, a strange word is a name") {
  check_marks("en_US",
              "rang [surname nkechi] in [surname swindon], she is rebooting it and won't reply til tmrw");
  check_marks("es_ES", "dolor en el hipocondrio");
  check_marks("en_US", "Rang about the sacroiliac pain.");
  check_marks("en_US", "SPOKE WITH WIFE [given JOY]");
}

TEST_CASE("codes, ages and dates are found in hasty spellings") {
  check_marks("en_US",
              "a [number 45yo] at [number sw9 8pq], seen [date 12 mar] and [date 3 sept 88], on b12 1mg");
  check_marks("en_US", "Plate [number BD51 SMR], voucher [number ZX9QTB]; those 2 may differ.");
}

TEST_CASE("dates are found in words and digits") {
  check_marks(
      "en_US",
      "On the [date 3rd of March 2021], [date June 14th, 2020], [date 15-MAR-24] and [date 04/12/2019].");
  check_marks("en_US",
              "Since [date 1998], last [date Friday], in [date May], at [date 2021-03-03T10:30:00Z].");
  check_marks("en_US", "You may pay 1/2 at 10:30; it weighs 2000 kg.");
}

TEST_CASE("streets take their house and flat numbers") {
  check_marks("en_US", "Send it to [street 4410 N Ashland Ave Apt 3B] or [street 22 baker street] today.");
  check_marks("en_GB", "Lives off [street Elm Road], [number NW11 0HP], a 3 hour drive away.");
  check_marks("en_US", "It went to [surname Kungsgatan] [number 5] by mistake.");
}

TEST_CASE("long numbers, codes and ages are found, and quantities stay") {
  check_marks("en_US",
              "A [number 67]-year-old, ref [number RF-20931-X7], card ending [number 4417], id [number 28 28 "
              "20943].");
  check_marks("en_US", "Paid $12500 and 1,250.00 for 5000 mg; pressure 120/80, 10-15 days, 12%.");
  check_marks("en_US",
              "See https://www.[url social.example/in/ida-77], [url fenn.org] and @[url ida_f] now.");
}

TEST_CASE("addresses of other countries lose their numbers and regions") {
  check_marks("en_US",
              "At [surname Király] u. [number 15], then [town Boulder], [number CO] [number 80301].");
  check_marks("en_US", "[name South Africa] is far. Born in [surname SUND], now in ICU.");
  check_marks("en_US", "Sent to [number 1016] [number DV] for [name VAN DER MERWE].");
  check_marks("en_US", "ask [name wei zhangyi] about it");
}

TEST_CASE("ages, times of dates, logins and passwords are found by the words around them") {
  check_marks("en_US", "She was [number 12] then, is [number 31] y/o, and he had 2 cars.");
  check_marks("en_US",
              "Seen [date 2000-04-16 11:34:35] by [number idafenn7], id [number QQ] [number 12 34 56].");
  check_marks("en_US",
              "Her password is [number tr0ut!Fly], username: [number ida_f]. Password reset failed.");
  check_marks("en_US", "From [number de:ad:be:ef:00:01], j.[surname smith] had to login 3 times.");
}

TEST_CASE("English headings stay, and firms of everyday words do not") {
  check_marks("en_US", "Under the Civil Rights Act the Court read Guilty Pleasures, in street_name.");
  check_marks("en_US", "Called [surname Sparrow] today. [name United Kingdom] next.");
  check_marks("en_US",
              "She works for [name Credit Karma] and the [name Harvest Foundation]; ask [surname Sparrow].");
}

TEST_CASE("each language has its own words") {
  check_marks(
      "es_ES",
      "Apellidos: [surname De Miguel Rivera]. Vive en [street C/ Limón, 5, 2 B] desde [date junio de 2007].");
  check_marks("de_DE",
              "Frau [surname Koch] hat die Rechnung am [date 3. März 2021] an die Lieferadresse [street "
              "Lindenweg 5] geschickt.");
  check_marks("fr_FR",
              "Mme [surname Lefèvre] habite au [street 12 rue de la Paix] depuis le [date 1er août 2019].");
  check_marks("it_IT",
              "Il signor [surname Esposito] abita in [street via Roma 14] dal [date 2 giugno 2020].");
  check_marks("nl_NL",
              "Mevrouw [surname de Vries] woont aan de [street Kerkstraat 12] sinds [date 4 mei 2018].");
  check_marks(
      "pt_BR",
      "A cliente [name Ana dos Santos] mora na [street Rua Augusta, 150] desde [date 5 de maio de 2017].");
}

TEST_CASE("a long text is searched to its end") {
  std::string text;
  std::string expected;
  for (int i = 0; i < 3000; ++i) {
    text += "We wrote to Okafor about the delivery. ";
    expected += "We wrote to [surname Okafor] about the delivery. ";
  }
  CHECK((marked("en_US", text) == expected));
}

}  // namespace
}  // namespace maskfile::prose
