#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "init/column.h"

namespace maskfile::init {

struct TableChoices {
  std::vector<FieldChoice> fields;  // one for each column
  std::string locale;               // for the top of the format file; empty if the default will do
};

// Proposes rules for a table whose values the caller reads, such as the records of a copybook. Its memory
// does not grow with the number of rows.
class TableStudy {
 public:
  // The table's name, such as `customers`, is evidence too. It may be empty.
  TableStudy(std::string table, const std::vector<Column>& columns);
  ~TableStudy();

  // One value for each column, decoded and without padding. Null is empty.
  void add(std::span<const std::string> values);
  // Every rule that could meet an invalid value has `on_invalid`.
  TableChoices choose() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace maskfile::init
