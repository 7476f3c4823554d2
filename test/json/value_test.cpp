#include "json/value.h"

#include <string>

#include "support/catch.h"

namespace maskfile {
namespace {

TEST_CASE("short JSON values share a line and long ones are indented") {
  Json report = Json::object();
  report.add("text", Json::string("a\"\\\n\x01é"));
  report.add("legacy", Json::string("Zo\xEB"));
  report.add("none", Json::array());
  Json& counts = report.add("counts", Json::object());
  counts.add("read", Json::count(3));
  counts.add("ok", Json::boolean(true));
  counts.add("key", Json());
  const std::string word(45, 'x');
  Json& words = report.add("words", Json::array());
  words.add(Json::string(word));
  words.add(Json::string(word));

  const std::string expected = R"({
  "text": "a\"\\\n\u0001é",
  "legacy": "Zoë",
  "none": [],
  "counts": { "read": 3, "ok": true, "key": null },
  "words": [
    ")" + word + "\",\n    \"" +
                               word + "\"\n  ]\n}\n";
  CHECK(to_text(report) == expected);
  CHECK(report.find("counts")->find("ok")->is_true());
  CHECK(report.find("absent") == nullptr);
  CHECK(report.find("words")->find("") == nullptr);
}

TEST_CASE("a JSON value knows its path") {
  Json value;
  CHECK(value.path() == "$");
  for (const char* step : {"$", ".records", "[0]"}) {
    value.place = std::make_shared<const Json::Place>(Json::Place{value.place, step});
  }
  CHECK(value.path() == "$.records[0]");
}

}  // namespace
}  // namespace maskfile
