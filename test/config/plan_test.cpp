// What the loader makes of a format file.
#include "base/text.h"
#include "support/catch.h"
#include "support/memory_job.h"

namespace maskfile::test {
namespace {

std::string column_names(const LayoutSpec& layout) {
  std::vector<std::string> names;
  names.reserve(layout.columns.size());
  for (const ColumnSpec& column : layout.columns) names.push_back(column.name);
  return join(names, " ");
}

std::string why_not(std::string_view format, Mode mode) {
  try {
    plan_of(format, mode);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("layouts stand in the order of the file, with default names") {
  const Plan plan = plan_of(R"({"trailer": {"when": "$1 = 'T'"}, "header": {"when": "$1 = 'H'"},
      "records": [{"when": "$1 = 'A'", "keep": "*"}, {"name": "rest", "keep": "*"}]})");
  std::vector<std::string> names;
  names.reserve(plan.file.layouts.size());
  for (const LayoutSpec& layout : plan.file.layouts) names.push_back(layout.name);
  CHECK(join(names, " ") == "header body1 rest trailer");
  CHECK((plan.file.layouts[0].plain && !plan.file.layouts[1].plain && plan.file.layouts[3].plain));
  CHECK(plan.routes[2].when == kNoProgram);
}

TEST_CASE("a field has one slot however often it is read, and equal rules share an instance") {
  const Plan plan = plan_of(R"({"filter": "id > 0", "keep": ["id"], "mask": {
      "a": {"algorithm": "date_shift", "by": "id"}, "b": {"algorithm": "date_shift", "by": "id"},
      "c": {"algorithm": "date_shift", "by": "id", "days": 9}}})");
  CHECK(plan.file.slots.size() == 1);
  CHECK(plan.rule_owners == std::vector<TargetId>{0, 0, 2});
}

TEST_CASE("a rule's traits do not depend on its name") {
  const Plan plan = plan_of(R"({"rules": {"same": "keep", "who": "full_name"}, "mask": {
      "a": "same", "b": "redact", "c": {"algorithm": "split", "separator": ";", "each": "who"},
      "d": [{"algorithm": "same", "when": "a = '1'"}, "hash"]}})");
  std::string traits;
  for (const FieldRule& field : plan.rules)
    traits += field.rule.traits().keeps_value ? 'k' : field.rule.traits().masks_names ? 'n' : '-';
  CHECK(traits == "k-n-");
  CHECK(plan.rules[0].algorithm == "keep");
  CHECK(plan.rules[3].algorithm == "keep or hash");
  CHECK(
      !plan_of(R"({"rules": {"keep": "redact"}, "mask": {"a": "keep"}})").rules[0].rule.traits().keeps_value);
}

TEST_CASE("a total comes after those of its record that it adds up") {
  const Plan plan = plan_of(R"({"columns": ["n"], "keep": "*", "trailer": {"when": "$1 = 'T'",
      "columns": ["t", "all", "part"], "keep": ["t"],
      "totals": {"all": {"sum": "trailer.part"}, "part": {"sum": "body.n"}}}})");
  REQUIRE(plan.totals.size() == 2);
  CHECK(plan.file.targets[plan.totals[0].target].field.name == "part");
}

TEST_CASE("the plan for a masked file lacks what was dropped") {
  const Plan plan = plan_of(R"({"columns": ["id", "Tmp_1", "tmp_2", "ssn"], "drop": ["TMP_*"],
      "mask": {"$4": "fpe", "tmp_1": "hash"}, "keep": ["id", "tmp_2"]})",
                            Mode::kUnmask);
  const LayoutSpec& layout = plan.file.layouts[0];
  CHECK(column_names(layout) == "id ssn");
  REQUIRE(layout.targets.size() == 1);
  CHECK(plan.file.targets[layout.targets[0]].field.position == 1);
  CHECK(layout.keep.size() == 1);
}

TEST_CASE("a masked file can be read, though what placed or routed its fields is gone") {
  const auto [format, data] = GENERATE(table<std::string, std::string>({
      {R"({"version": 2, "drop": ["b"], "keep": "*"})", "a,b,c\n1,2,3\n"},
      {R"({"drop": ["b"], "mask": {"$3": "hash"}, "keep": ["$1"], "filter": "$3 = 3"})", "a,b,c\n1,2,3\n"},
      {R"({"when": "t = 'A'", "columns": ["t", "n"], "mask": {"t": "hash"}, "keep": "*"})", "A,1\n"},
      {R"({"type": "jsonl", "when": "t = 'A'", "drop": ["t"], "keep": "*"})", R"({"t": "A", "n": 1})"},
      {R"({"keep": "*", "trailer": {"when": "$1 = 'T'", "mask": {"$1": "hash"}}})", "1\nT\n"},
  }));
  const JobResult masked = run_in_memory(plan_of(format), data);
  REQUIRE(masked.status == Status::kOk);
  const JobResult read = run_in_memory(plan_of(format, Mode::kInspect), masked.output);
  CHECK(read.messages.empty());
  CHECK(read.counts == masked.counts);
}

TEST_CASE("unmasking is refused where it would be a guess") {
  const auto [format, says] = GENERATE(table<std::string, std::string>({
      {R"({"mask": {"a": {"algorithm": "fpe", "on_invalid": "blank"}}})", "on_invalid"},
      {R"({"mask": {"a": [{"algorithm": "fpe", "when": "B = '1'"}, "card"], "b": "hash"}})",
       "a masked field"},
      {R"({"type": "jsonl", "mask": {"a[k='x'].v": "fpe", "a[*].k": "hash"}})", "a masked field"},
      {R"({"type": "jsonl", "mask": {"a[1]": "fpe"}, "drop": ["a[0]"]})", "dropped element"},
      {R"({"records": [{"when": "$1 = '7'", "mask": {"$1": "fpe"}}, {"keep": "*"}]})",
       "layout would be a guess"},
  }));
  CHECK(why_not(format, Mode::kMask).empty());
  CHECK_THAT(why_not(format, Mode::kUnmask), Catch::Contains(says));
}

}  // namespace maskfile::test
