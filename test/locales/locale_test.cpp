#include "locales/locale.h"

#include <map>
#include <set>

#include "base/error.h"
#include "base/utf8.h"
#include "crypto/key.h"
#include "locales/builtin_files.h"
#include "locales/known_names.h"
#include "locales/plain_letters.h"
#include "support/catch.h"

namespace maskfile {
namespace {

Locale locale_of(const std::map<std::string, std::string>& files) {
  return {"own", [files](std::string_view file) {
            const auto found = files.find(std::string(file));
            return found == files.end() ? std::nullopt : std::optional(found->second);
          }};
}

// Masked values depend on every byte of these. If this fails, restore the list: never change the digest.
TEST_CASE("the built-in locales are frozen") {
  std::map<std::string, std::string> folders;
  for (const EmbeddedFile& file : builtin_locale_files()) {
    folders[std::string(file.path.substr(0, 5))].append(file.path).append(file.text);
  }
  for (auto& [name, text] : folders) text = sha256_hex(text);
  const std::map<std::string, std::string> pinned = {
      {"de_DE", "ff9b69f755582f50c994c747a8db91d5b78365c937dd2112b62dbb61ab2fa356"},
      {"en_GB", "732a7f5709f6010653501cf63576bc60fad40bccfe0f29b6d6d0d7cea7a6e531"},
      {"en_US", "3dcaa5ebc64c63abdc4598c93c65c5bebc7207777e52cf49c05b316db2734d34"},
      {"es_ES", "037017a6cd1a674c82bffd0903cd4c633cbf43b804b2155670346a083e59efb1"},
      {"fr_FR", "76152415bf80c6d3f795fc6d42c3a17537b805dd3b8fc682ef90c01752d70bb2"},
      {"it_IT", "fa28968bda56406f197c2c78fc40b2a490b9c6aefc62032147e6be4a3906e918"},
      {"nl_NL", "2fdcbcafbfb344b630b45804893226b841d8d601d62027b08a7e43d53ba49dcc"},
      {"other", "746cb7860f3cf738cd3db30de60931021582c8741f8727a27d55a2e11e83c3cd"},
      {"pt_BR", "d60954b5aeb875f04b12d066e1438b8f5f5ba6e4989415804e705c13ed773d71"},
  };
  CHECK(folders == pinned);
}

TEST_CASE("every built-in locale has enough distinct names, all in Latin-1") {
  REQUIRE(builtin_locales().size() == 8);
  Arena arena;
  for (const auto& locale : builtin_locales()) {
    INFO(locale->name());
    std::set<std::string_view> given;
    std::set<std::string_view> surnames;
    size_t repeats = 0;
    for (const LocaleList list : {LocaleList::kFemaleNames, LocaleList::kMaleNames, LocaleList::kSurnames}) {
      CHECK(locale->list(list).size() >= 300);
      for (const std::string_view name : locale->list(list)) {
        repeats +=
            (list == LocaleList::kSurnames ? surnames : given).insert(bare_word(name, arena)).second ? 0 : 1;
      }
    }
    CHECK(repeats == 0);
    CHECK(locale->places().size() > 1000);
    CHECK(locale->list(LocaleList::kMonths).size() == 12);
    CHECK(locale->decimal_mark() == (locale->name().starts_with("en") ? '.' : ','));
  }
  for (const EmbeddedFile& file : builtin_locale_files()) {
    char32_t highest = 0;
    for (size_t at = 0; at < file.text.size();) highest = std::max(highest, utf8::next(file.text, at));
    CHECK(highest <= 0xFF);
  }
}

TEST_CASE("a given name's sex is the locale's own, or else the one that most sources give") {
  const KnownNames german(*find_builtin_locale("de_DE"));
  CHECK(german.sex_of("andrea") == Sex::kFemale);
  CHECK(german.sex_of("juergen") == Sex::kMale);
  CHECK(german.sex_of("anna-xyz") == Sex::kFemale);
  CHECK(german.sex_of("giancarlo") == Sex::kMale);
  CHECK(german.sex_of("xyz") == Sex::kUnknown);
  CHECK(german.is_surname("muller"));
  CHECK(KnownNames(*find_builtin_locale("it_IT")).sex_of("andrea") == Sex::kMale);

  const SexWords words(*find_builtin_locale("de_DE"));
  CHECK(words.sex_of("w") == Sex::kFemale);
  CHECK(words.sex_of("maennlich") == Sex::kMale);
  CHECK(words.sex_of("d") == Sex::kUnknown);
}

TEST_CASE("plain letters follow the locale") {
  Arena arena;
  const PlainLetters german(*find_builtin_locale("de_DE"));
  CHECK(german.spell("Özil MÜLLER Straße René Ж", arena) == "Oezil MUELLER Strasse Rene Ж");
  CHECK(PlainLetters().spell("Łódź Œuvre Müller ×", arena) == "Lodz Oeuvre Muller ×");
  CHECK(bare_word("JOSE\u0301", arena) == "jose");
}

TEST_CASE("a folder's files are read leniently, and its mistakes are placed") {
  const Locale own = locale_of({{"surnames.txt", " Nowak \r\n\r\nKowal"},
                                {"words.txt", "# note\ntitles: Pan | Pani\r\ntitles: dr\n"}});
  CHECK(own.list(LocaleList::kSurnames).size() == 2);
  CHECK(own.word(LocaleList::kSurnames) == "Nowak");
  CHECK(own.list(LocaleList::kTitles).size() == 3);
  CHECK_THROWS_WITH(own.needed_list(LocaleList::kMaleNames), Catch::Contains("male_names.txt is missing"));
  CHECK_THROWS_WITH(own.places(), Catch::Contains("places.tsv is missing"));
  CHECK_THROWS_WITH(locale_of({{"words.txt", "\ntitels: x"}}).decimal_mark(),
                    Catch::Contains("line 2 of words.txt") && Catch::Contains("\"titles\""));
}

}  // namespace
}  // namespace maskfile
