// The declarations of keys, and a type of file that the loader has never heard of.
#include <algorithm>
#include <set>

#include "config/common_keys.h"
#include "config/schema.h"
#include "formats/columns/column_fields.h"
#include "json/document.h"
#include "support/catch.h"
#include "support/memory_job.h"

namespace maskfile::test {
namespace {

struct CardFields final : ColumnFields {};

const FormatTypes& with_punched_cards() {
  static const CardFields fields{};
  static const FormatTypes formats = [] {
    FormatTypes all = builtin_formats();
    all.push_back(
        {.name = "cards",
         .fields = &fields,
         .file_keys = {{.name = "holes", .type = OptionType::kInteger, .summary = "Rows", .max = 12}},
         .read_file_keys = [](const Members& keys, FileSpec& spec,
                              Mistakes& /*mistakes*/) { spec.own = keys.count("holes", 10); },
         .validate = [](const FileSpec& /*spec*/, Mistakes& /*mistakes*/) {}});
    return all;
  }();
  return formats;
}

Plan cards_plan(std::string_view format) {
  return compile_plan(format, "f", {.formats = with_punched_cards(), .algorithms = builtin_algorithms()});
}

void check_declarations(const Options& keys) {
  std::set<std::string_view> names;
  Mistakes mistakes;
  for (const Option& key : keys) {
    INFO(key.name);
    CHECK((names.insert(key.name).second && !key.summary.empty()));
    if (!key.default_json.empty())
      check_option(key, parse_document(key.default_json, mistakes).value_or(Json()), mistakes);
  }
  CHECK(mistakes.lines().empty());
}

}  // namespace

TEST_CASE("every key is declared once for each type, with a summary and a default that fits") {
  for (const FormatType& type : builtin_formats()) {
    check_declarations(KeysOfType(type, builtin_formats()).top);
    for (const ObjectKind& kind : type.objects) check_declarations(kind.keys);
  }
  check_declarations(total_object().keys);
}

TEST_CASE("a new type's keys are read, checked and in the schema, from its declaration alone") {
  CHECK(std::any_cast<uint64_t>(cards_plan(R"({"type": "cards", "holes": 12})").file.own) == 12);
  CHECK_THROWS_WITH(cards_plan(R"({"type": "cards", "holes": 13})"), Catch::Contains("from 0 to 12"));
  CHECK_THROWS_WITH(cards_plan(R"({"type": "cards", "hole": 1})"), Catch::Contains(R"(mean "holes")"));
  CHECK_THROWS_WITH(cards_plan(R"({"type": "cards", "quote": "'"})"), Catch::Contains(R"(has no "quote")"));
  CHECK_THROWS_WITH(cards_plan(R"({"holes": 1})"), Catch::Contains(R"("delimited" has no "holes")"));

  const Json schema = format_schema(with_punched_cards(), {});
  CHECK(schema.find("properties")->find("holes") != nullptr);
  const auto& types = schema.find("properties")->find("type")->find("enum")->items;
  CHECK(std::ranges::count(types, "cards", &Json::text) == 1);
}

}  // namespace maskfile::test
