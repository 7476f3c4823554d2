#include "api/cells.h"

namespace maskfile {

void Cells::clear() {
  cells_.clear();
  count_ = 0;
  literals_.clear();
  runs_.clear();
  metadata_.clear();
  for (Column& column : columns_) {
    column.values.clear();
    column.cells.clear();
    column.nulls = 0;
    column.all_plain = true;
    column.seen = false;
  }
}

}  // namespace maskfile
