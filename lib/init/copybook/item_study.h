#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "init/copybook/kind_columns.h"
#include "init/table_study.h"

namespace maskfile::init {

// What the rest of `init` makes of the columns of one kind of record.
struct ColumnStudy {
  TableChoices choices;
  std::vector<bool> is_all_digits;  // by field; false if it had no value
  std::vector<bool> has_values;
  std::vector<bool> has_control_bytes;
  std::vector<std::set<std::string>> words;  // the first few thousand, in lower case, short ones aside
};

ColumnStudy study_columns(const mainframe::RecordShape& shape, const RecordKind& kind,
                          const mainframe::CodePage& page);
// The same for fields that stand on their own, each at its `offset`.
ColumnStudy study_views(const std::vector<mainframe::Field>& views, const RecordKind& kind,
                        size_t steady_width, const mainframe::CodePage& page);

// By field, and then by occurrence. Null is empty.
using RecordValues = std::vector<std::vector<std::string_view>>;
void read_records(const mainframe::RecordShape& shape, const RecordKind& kind,
                  const mainframe::CodePage& page, const std::function<void(const RecordValues&)>& take);

// Such as `-999.99` and `999.99`.
std::pair<std::string, std::string> limits_of(const NumberStorage& number);

}  // namespace maskfile::init
