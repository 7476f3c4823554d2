#pragma once

#include <string>

#include "base/embedded_files.h"
#include "init/column.h"
#include "init/inventory/inventory.h"

namespace maskfile::init {

EmbeddedFiles inventory_data();

// What a row of an inventory asks for. A row that cannot be mapped is redacted and marked as unsure, and its
// reason says why. Every rule has `on_invalid`. `width` is 0 outside fixed width.
FieldChoice choose_for_row(const InventoryField& field, size_t width);

FieldChoice redacted(const std::string& name, const std::string& reason);

}  // namespace maskfile::init
