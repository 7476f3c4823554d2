#include "preview/preview.h"

#include <regex>

#include "base/text.h"
#include "support/catch.h"
#include "support/memory_job.h"

namespace maskfile::test {
namespace {

void observe(const Plan& plan, std::string_view data, Observer& observer) {
  const std::unique_ptr<Input> input = open_bytes(std::string(data), plan.encoding);
  Tally tally;
  run_job({.plan = plan,
           .input = *input,
           .input_name = "in",
           .limits = {.max_rejects = 9},
           .observer = &observer},
          tally);
}

// With one space between columns.
std::string preview_of(std::string_view format, std::string_view data, uint64_t records = 9,
                       size_t width = 0) {
  const Plan plan = plan_of(format);
  Preview preview(plan, records);
  observe(plan, data, preview);
  return std::regex_replace(preview.render(width, false), std::regex(" +"), " ");
}

// Each field as `label=target`.
std::string listing_of(std::string_view format, std::string_view data) {
  struct Lister final : Observer {
    bool see(const SeenRecord& record) override {
      for (const SeenField& seen : record.fields) {
        const TargetId target = seen.field.target;
        fields.push_back(concat(seen.field.label, '=', target == kNoTarget ? "-" : std::to_string(target)));
      }
      return true;
    }
    std::vector<std::string> fields;
  } lister;
  observe(plan_of(format), data, lister);
  return join(lister.fields, " ");
}

}  // namespace

TEST_CASE("a preview shows each field's rule, before and after") {
  CHECK(preview_of(R"({"mask": {"b": "redact"}, "keep": ["a"], "drop": ["c"]})", "a,b,c\n1,Ida,x\n2,Jo,y\n",
                   1) == "line a b c\n rule keep redact drop\n2 before 1 Ida x\n after 1 *** (dropped)\n");
}

TEST_CASE("a null or filtered field shows its rule, however the format file names it") {
  const std::string shown =
      preview_of(R"({"mask": {"ÄRZTIN": "redact", "$2": "hash"}, "drop": ["t*"], "filter": "tmp = 'y'"})",
                 "Ärztin,b,tmp\n,,x\n");
  CHECK_THAT(shown, Catch::Contains("rule redact hash drop") && Catch::Contains("filtered out"));
}

TEST_CASE("records that do not fit across are shown a field to a line") {
  const std::string_view format = R"({"type": "jsonl", "mask": {"a": "redact"}, "keep": "*"})";
  CHECK_THAT(preview_of(format, "{\"a\":\"xy\"}\n{\"b\":1}\n"), Catch::Contains("\na redact xy **\n"));
  CHECK_THAT(preview_of(format, R"({"a":"xy","b":"0123456789","c":"0123456789","d":"0123456789"})", 9, 40),
             Catch::Contains("\na redact xy **\n"));
}

TEST_CASE("a listed field carries its target, and a label that holds no data") {
  CHECK(listing_of(R"({"mask": {"SSN": "fpe", "$3..": "redact"}, "keep": ["id"], "filter": "id = 0"})",
                   "id,ssn,x,y\n1,2,3,4\n") == "id=- ssn=0 $3..=1");
  CHECK(listing_of(R"({"type": "fixed", "columns": [{"name": "a", "width": 1}, {"name": "b", "width": 1}],
                       "drop": ["B"], "keep": "*"})",
                   "12\n") == "a=- b=0");
  CHECK(listing_of(R"({"type": "jsonl", "mask": {"u.*.n": "redact"}, "drop": ["old"], "keep": "*"})",
                   R"({"u":{"ida@x.org":{"n":null,"k":1}},"old":[1,{"z":2}]})") ==
        "u.<aaa@a.aaa>.n=0 u.<aaa@a.aaa>.k=- old[*]=1 old[*].z=1");
}

}  // namespace maskfile::test
