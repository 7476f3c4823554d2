// Both ways of being wrong, on seeded tables. docs/verify.md quotes the counts of the first test.
#include <iostream>

#include "customer_table.h"
#include "in_memory.h"
#include "support/catch.h"

namespace maskfile::test {
namespace {

struct Errors {
  size_t false_alarms = 0;
  size_t misses = 0;
};

Errors count_errors(size_t records, size_t tables) {
  const VerifiedFormat format(CustomerTable::kFormat);
  const auto passes = [&](const CustomerTable& table) {
    const std::string original = table.text();
    const verify::Findings findings = format.verify(original, format.mask(original));
    REQUIRE(findings.mismatches.empty());
    for (const verify::Finding& find : findings.finds)
      UNSCOPED_INFO(find.field.field << " from " << find.from.field);
    return findings.is_clean();
  };
  Errors errors;
  for (size_t seed = 0; seed < tables; ++seed) {
    CustomerTable table(seed * 1'000'003 + records, records);
    errors.false_alarms += passes(table) ? 0 : 1;
    table.plant(static_cast<CustomerTable::Leak>(1 + seed % CustomerTable::kLeakKinds));
    errors.misses += passes(table) ? 1 : 0;
  }
  return errors;
}

}  // namespace

TEST_CASE("at most one clean table in 100 fails, and a planted leak is nearly always found") {
  Errors all;
  size_t all_tables = 0;
  for (const auto& [records, tables] : {std::pair<size_t, size_t>{2, 60}, {20, 60}, {200, 24}, {2000, 6}}) {
    const Errors errors = count_errors(records, tables);
    all = {all.false_alarms + errors.false_alarms, all.misses + errors.misses};
    all_tables += tables;
  }
  CHECK(100 * all.false_alarms <= all_tables);
  CHECK(25 * all.misses <= all_tables);
}

TEST_CASE("the error rates at each size", "[.][rates]") {
  for (const auto& [records, tables] : {std::pair<size_t, size_t>{2, 1200},
                                        {10, 1200},
                                        {100, 1200},
                                        {1000, 600},
                                        {10'000, 120},
                                        {100'000, 12}}) {
    const Errors errors = count_errors(records, tables);
    std::cout << "| " << records << " | " << tables << " | " << errors.false_alarms << " | " << errors.misses
              << " |" << std::endl;
    CHECK(errors.false_alarms <= (tables + 99) / 100);
  }
}

TEST_CASE("the findings depend on neither threads, memory nor chunks") {
  const VerifiedFormat format(CustomerTable::kFormat);
  CustomerTable table(5, 4000);
  for (int leak = 1; leak <= CustomerTable::kLeakKinds; ++leak)
    table.plant(static_cast<CustomerTable::Leak>(leak));
  const std::string original = table.text();
  const std::string masked = format.mask(original);
  const auto describe = [](const verify::Findings& findings) {
    std::string text = concat(findings.records, ' ', findings.risk->unique_records(), ' ',
                              findings.risk->groups_by_size.size());
    for (const auto* list : {&findings.finds, &findings.by_chance}) {
      for (const verify::Finding& find : *list)
        text +=
            concat('\n', find.field.field, ' ', find.from.field, ' ', find.count, ' ', find.lines[0].number);
    }
    return text;
  };
  const std::vector<std::string> quasi = {"depot", "state"};
  const verify::Findings roomy = format.verify(original, masked, {.quasi = quasi});
  const verify::Findings spilled = format.verify(original, masked, {.memory = 1, .quasi = quasi}, 3000);
  const verify::Findings threaded = format.verify(original, masked, {.threads = 4, .quasi = quasi}, 5000);
  CHECK(roomy.finds.size() >= 4);
  CHECK(roomy.spilled_bytes == 0);
  CHECK(spilled.spilled_bytes != 0);
  CHECK(describe(spilled) == describe(roomy));
  CHECK(describe(threaded) == describe(roomy));
}

}  // namespace maskfile::test
