#pragma once

#include <string>
#include <vector>

#include "init/column.h"
#include "init/inventory/inventory.h"
#include "init/sample.h"

namespace maskfile::init {

// One record type of an inventory, as a layout.
struct TypeLayout {
  struct Place {
    const InventoryField* field = nullptr;  // null for a gap between the inventory's fields
    size_t offset = 0;                      // these two: in fixed width
    size_t width = 0;
    FieldChoice choice;
  };

  const InventoryType* type = nullptr;
  std::vector<Place> places;
  std::string when;

  size_t width() const { return places.back().offset + places.back().width; }
};

// What an inventory leaves to the data: delimiter or widths, and a names row.
struct FileLayout {
  Json dialect = Json::object();  // the keys that divide the file into rows
  bool is_fixed = false;
  bool has_names_row = false;
  std::vector<TypeLayout> types;
};

// `sample` is null if the file is not to hand. Throws if the positions cannot be followed.
FileLayout lay_out_file(const InventoryFile& file, const Sample* sample);

}  // namespace maskfile::init
