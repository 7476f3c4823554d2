#include <initializer_list>

#include "init/values/date_formats.h"
#include "init/values/profile.h"
#include "support/catch.h"

namespace maskfile::init {
namespace {

using Texts = std::vector<std::string>;

Profile profile_of(std::initializer_list<const char*> values) {
  Profile profile;
  uint64_t record = 0;
  for (const char* value : values) profile.add(value, record++);
  return profile;
}

TEST_CASE("values have their looks") {
  const std::pair<const char*, Look> cases[] = {
      {"Kerkstraat 12", Look::kStreet},
      {"東京都江東区南砂1-2-3", Look::kStreet},
      {"Rua das Flores, 12, 30130-001 Belo Horizonte", Look::kWholeAddress},
      {"SW1A 1AA", Look::kPostcode},
      {"佐藤 花子", Look::kFullName},
      {"Nguyen", Look::kLastName},
      {"Partial College", Look::kEverydayWords},
      {"POINT(-0.128 51.507)", Look::kCoordinatePair},
      {"1984年3月15日", Look::kDate},
      {"please call back about the bill", Look::kProse}};
  for (const auto& [value, look] : cases) {
    INFO(value);
    CHECK(looks_of(value).has(look));
  }
  CHECK_FALSE(looks_of("P@ssword").has(Look::kEmail));
  CHECK_FALSE(looks_of("Rua das Flores, 12, 30130-001 Belo Horizonte").has(Look::kProse));
  CHECK_FALSE(looks_of("Green").has(Look::kLastName));
}

TEST_CASE("a profile sets nulls and placeholders apart, and knows each value's record") {
  const Profile profile = profile_of({"1984-03-15", "NULL", "0000-00-00", "", "1990-12-01"});
  CHECK(profile.always(Look::kDate));
  CHECK(profile.nulls == std::set<std::string>{"NULL"});
  CHECK(profile.placeholder_dates == std::set<std::string>{"0000-00-00"});
  CHECK(profile.by_record(5) == std::vector<std::string_view>{"1984-03-15", "", "", "", "1990-12-01"});
}

TEST_CASE("one value settles the order of day and month for all spellings in a field") {
  const DateFormats formats =
      find_date_formats(profile_of({"03/25/1984", "04-05-1990"}), DayOrder::kDayFirst, true);
  CHECK(formats.patterns == Texts{"MM/dd/yyyy", "MM-dd-yyyy"});
  CHECK_FALSE(formats.order_is_guessed);
}

TEST_CASE("an order that no value settles is a guess") {
  const DateFormats formats =
      find_date_formats(profile_of({"03/04/1984", "01/02/1990"}), DayOrder::kDayFirst, true);
  CHECK(formats.patterns == Texts{"dd/MM/yyyy"});
  CHECK(formats.order_is_guessed);
}

TEST_CASE("bare numbers are dates only in a field that is known to hold dates") {
  CHECK(find_date_formats(profile_of({"25121984", "01021990"}), DayOrder::kUnknown, true).patterns ==
        Texts{"ddMMyyyy"});
  CHECK(find_date_formats(profile_of({"-3650", "7305"}), DayOrder::kUnknown, true).patterns ==
        Texts{"epoch_days"});
  CHECK(find_date_formats(profile_of({"448156800000"}), DayOrder::kUnknown, true).patterns ==
        Texts{"epoch_millis"});
  CHECK(find_date_formats(profile_of({"-3650", "7305"}), DayOrder::kUnknown, false).share_read() == 0);
}

}  // namespace
}  // namespace maskfile::init
