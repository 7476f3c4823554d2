#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "init/copybook/fit.h"

namespace maskfile::init {

// A field, and the values of it that select a kind of record.
struct CodeTest {
  const copybook::Item* item = nullptr;
  std::set<std::string> codes;
};

// One way through a copybook's redefinitions, and the records that take it. It becomes a layout.
struct RecordKind {
  std::string name;
  std::vector<CodeTest> tests;
  // By each area's first item: the alternative that holds, or null if none was found to.
  std::map<const copybook::Item*, const copybook::Item*> chosen;
  // Alternatives that may describe the same bytes as a chosen one.
  std::vector<const copybook::Item*> sharers;
  std::set<const copybook::Item*> guessed;  // chosen, though others fit some of the records
  std::vector<std::string_view> records;
};

struct RecordKinds {
  std::vector<RecordKind> kinds;
  std::vector<std::string> warnings;
};

// Works out from the records which code selects which alternative.
RecordKinds find_record_kinds(const copybook::Item& root, std::vector<std::string_view> records,
                              const mainframe::CodePage& page, const FitJudge& judge);

bool is_of_kind(const RecordKind& kind, std::string_view record, const mainframe::CodePage& page,
                Arena& arena);

// The parts of a name between its hyphens.
std::vector<std::string_view> parts_of_name(std::string_view name);
// Such as `CUSTOMER-DATA (line 12)`.
std::string mention(const copybook::Item& item);

}  // namespace maskfile::init
