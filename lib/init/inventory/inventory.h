#pragma once

#include <string>
#include <vector>

#include "engine/job.h"

// A Delphix file inventory: a CSV with one row for each field of each file.
namespace maskfile::init {

struct InventoryField {
  size_t row = 0;  // the names row is 1
  std::string name;
  std::string algorithm;
  std::string date_format;
  std::string notes;
  size_t position = 0;  // from 1; these two are 0 if not given
  size_t length = 0;
  bool is_masked = false;
  std::string doubt;  // why the row cannot be taken at its word
};

struct InventoryType {
  std::string name;                    // empty for "All Records"
  std::vector<InventoryField> fields;  // by position
};

struct InventoryFile {
  std::string name;
  std::vector<InventoryType> types;
};

// Throws if it is no inventory, or if a row is so damaged that its field has no place.
std::vector<InventoryFile> read_inventory(const std::string& path, const Limits& limits);

// Lower case, and only letters, digits and `+`: `Is Masked` and `IS_MASKED` are one name.
std::string squeezed(std::string_view name);

}  // namespace maskfile::init
