#pragma once

#include <vector>

#include "api/format.h"
#include "formats/columns/column_map.h"
#include "formats/columns/first_records.h"
#include "formats/delimited/dialect.h"
#include "formats/delimited/field_counts.h"
#include "formats/delimited/keys.h"
#include "formats/delimited/names_row.h"

namespace maskfile::delimited {

// All that is known of a delimited file once its top has been read. Workers share it and never change it.
struct Table {
  FileSetting setting;
  const Settings& stated;
  Dialect dialect;
  NamesRow names_row;
  std::vector<ColumnMap> maps;  // by layout
  std::vector<SlotPlace> slots;
  LayoutId names_layout = kNoLayout;  // whose drops apply to the names row and to empty rows
  // The exceptions: these change, in Reader::check_in_order() alone.
  mutable std::vector<FirstCount> first_counts;  // by layout
  mutable FirstRecords first_records{setting.spec};
};

}  // namespace maskfile::delimited
