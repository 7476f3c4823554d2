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
      {"de_DE", "cc5e98af0dd0521d048e23523d511a94b0a3eb83a456db737e0171f24ec01b68"},
      {"en_GB", "1b5d3d6539253cd3cde911a5028594ae747c292dca18e5b10ff491d1e3690dba"},
      {"en_US", "fe9903e099584b2b6af93fa53c021695f9d0655826886e7d68801566018f886a"},
      {"es_ES", "ddb9f395750acaeb99ad607032ba44d3128afacea0a902e63584a1f2e65065a2"},
      {"fr_FR", "f773fffa8be4f3e6765d0ddc59d83458547afccd2472bafa30e49b51f4d8ac03"},
      {"it_IT", "2508aa6ac1a2d482083d6b05249c247a2bc1409f990f8b432423d68148e0f466"},
      {"nl_NL", "b09d853a4d8707dae36b7cb0d0e75d11177d55c3efb3f49552ae82b20241d973"},
      {"other", "746cb7860f3cf738cd3db30de60931021582c8741f8727a27d55a2e11e83c3cd"},
      {"pt_BR", "2a52bc9e1ba80542006ac49ddef4575ceccfdc468891ce7d34e7d664d97d7863"},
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
  CHECK_FALSE(german.is_mostly_given("muller"));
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
