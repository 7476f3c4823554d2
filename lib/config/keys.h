#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/mistakes.h"
#include "json/value.h"

// The keys of a format file, declared once for validation and for the JSON Schema.
namespace maskfile {

enum class KeyShape {
  kText,
  kMark,       // a short text that is not empty
  kCharacter,  // one ASCII character, or null
  kChoice,
  kBoolean,
  kCount,  // from 1
  kTexts,
  kStarOrTexts,
  kTextOrTexts,
  kColumns,
  kLayouts,
  kLayoutOrLayouts,
  kRuleMap,
  kRuleMapOrFile,
  kTotalMap,
  kExtractMap,
};

struct KeyInfo {
  std::string_view name;
  KeyShape shape;
  std::string_view summary;
  std::string_view types;  // the file types that have it, with spaces between; empty for all
  std::vector<std::string_view> choices;
  uint64_t max = 1 << 30;  // of a count
};

using KeyTable = std::span<const KeyInfo>;

KeyTable file_keys();
KeyTable layout_keys();
KeyTable column_keys();
KeyTable total_keys();
KeyTable extract_keys();

// The members of an object that are known and have the right shape. The others are reported as mistakes.
class Members {
 public:
  Members(const Json& object, std::initializer_list<KeyTable> tables, std::string_view file_type,
          Mistakes& mistakes);

  const Json& object() const { return *object_; }
  const Json* find(std::string_view key) const;
  std::string text(std::string_view key, std::string_view fallback = "") const;
  bool flag(std::string_view key, bool fallback = false) const;
  uint64_t count(std::string_view key, uint64_t fallback) const;
  // The texts of a list, or a lone text.
  std::vector<const Json*> texts(std::string_view key) const;

 private:
  const Json* object_;
  std::vector<const Json*> sound_;
};

}  // namespace maskfile
