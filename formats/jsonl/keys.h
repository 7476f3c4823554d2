#pragma once

#include <span>
#include <string>

#include "api/format.h"

// The keys that only the format of JSON Lines has.
namespace maskfile::jsonl {

struct ExtractSpec {
  enum class Type : uint8_t { kInteger, kNumber, kString, kBoolean };
  std::string name;
  FieldRef path;
  Type type = Type::kString;
  bool nullable = false;
};

// Empty unless the layout writes metadata.
std::span<const ExtractSpec> extracts_of(const LayoutSpec& layout);

Options layout_keys();
const ObjectKind& extract_object();
void read_layout_keys(const Members& keys, LayoutSpec& layout, Mistakes& mistakes);

}  // namespace maskfile::jsonl
