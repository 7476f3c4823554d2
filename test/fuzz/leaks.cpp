// The leak oracle of test/cli/leaks, with the fuzzer choosing the kept text and the damage. The first five
// bytes choose a format, limits, a damage and its place; the rest is the text of the kept notes.
#include <algorithm>

#include "base/text.h"
#include "driver/jobs.h"

namespace maskfile::fuzz {
namespace {

struct LeakCase {
  Plan plan;
  std::string_view top;
  std::string_view record;  // with % for a note and @ for the secret
};

std::vector<LeakCase> leak_cases() {
  const auto plan = [](std::string_view keys) {
    return test::plan_of(concat(R"({"version": 2,)", keys, '}'));
  };
  std::vector<LeakCase> cases;
  cases.push_back({plan(R"("mask": {"ssn": "fpe"}, "keep": ["a", "b"])"), "a,ssn,b\n", "n%,@,n%\n"});
  cases.push_back({plan(R"("mask": {"ssn": "fpe"}, "keep": "*")"), "a,ssn,b\n", "\"n%\",\"@\",\"n,%\"\n"});
  cases.push_back({plan(R"("mask": {"$2": "fpe"}, "keep": "*")"), "", "n%,@,n%\n"});
  cases.push_back({plan(R"("type": "jsonl", "mask": {"ssn": "fpe"}, "keep": ["a", "b"])"), "",
                   "{\"a\":\"%\",\"ssn\":\"@\",\"b\":\"%\"}\n"});
  return cases;
}

void add_damage(std::string& data, uint8_t kind, size_t place) {
  constexpr std::string_view kMarks = ",\"\n";
  const char mark = kMarks[kind % kMarks.size()];
  place %= data.size();
  const size_t found = std::min(data.find(mark, place), data.size());
  switch (kind / kMarks.size() % 4) {
    case 0:
      data.insert(place, 1, mark);
      break;
    case 1:
      data.erase(found, 1);
      break;
    case 2:
      data.replace(found, 1, ";");
      break;
    default:
      data.resize(place);
  }
}

const Target kLeaks("leaks", [](std::string_view bytes) {
  static const std::vector<LeakCase> cases = leak_cases();
  if (bytes.size() < 5) return;
  const auto byte = [bytes](size_t at) { return static_cast<uint8_t>(bytes[at]); };
  std::string note(bytes.substr(5, 40));
  std::erase_if(note,
                [](char c) { return c < ' ' || c > '~' || c == '"' || c == ',' || c == '\\' || c == '@'; });
  if (note.find(kSecret) != note.npos) return;

  const LeakCase& chosen = cases[byte(0) % cases.size()];
  std::string data(chosen.top);
  for (int row = 0; row < 5; ++row) {
    for (const char c : chosen.record) data += c == '%' ? note : c == '@' ? kSecret : std::string_view(&c, 1);
  }
  add_damage(data, byte(2), byte(3) + 256 * byte(4));
  const test::JobResult result = run_both_ways(chosen.plan, data, byte(1));
  require(result.output.find(kSecret) == result.output.npos, "no secret reaches the output");
});

}  // namespace
}  // namespace maskfile::fuzz
