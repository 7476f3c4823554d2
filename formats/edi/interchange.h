#pragma once

#include <vector>

#include "api/format.h"
#include "formats/columns/column_map.h"
#include "formats/edi/envelope.h"

namespace maskfile::edi {

// All that is known of an EDI file once its envelope has been read. Workers share it and never change it.
struct Interchange {
  FileSetting setting;
  Envelope envelope;
  std::vector<ColumnMap> maps;  // by layout
  std::vector<SlotPlace> slots;
};

}  // namespace maskfile::edi
