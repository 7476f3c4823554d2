#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/format.h"
#include "config/table_setting.h"
#include "sets/data_set.h"

namespace maskfile::sets {

// A table's JSON on its way to being an ordinary format.
class TableText {
 public:
  // What the text itself says of a field.
  struct Listing {
    enum class Kind : uint8_t { kNone, kByWildcard, kByName };
    Kind kind = Kind::kNone;
    std::optional<Json> rule;  // none if it is kept
  };

  // Takes over from `root` what the table does not state.
  TableText(const Json& root, const Json& table, const FormatTypes& formats, Mistakes& mistakes);

  const std::string& name() const { return own_.key; }
  // As it stands in the file, with `files`, `key` and `references`.
  const Json& own() const { return own_; }
  const Json& format() const { return format_; }
  std::vector<WatchedField>& watched() { return watched_; }
  const std::vector<WatchedField>& watched() const { return watched_; }

  // The field's place among the watched ones.
  size_t watch(std::string_view field, const Json& where);
  Listing listing_of(size_t field) const;
  // Adds the field to `mask`, or with no rule to `keep`.
  void list(size_t field, const std::optional<Json>& rule);

 private:
  void inherit(const Json& member);
  void make_dump_block();
  std::vector<const Json*> body_layouts() const;

  const Json& own_;
  Json format_;
  Mistakes& mistakes_;
  std::vector<WatchedField> watched_;
};

bool is_dump_set(const Json& root);
// The texts of a list, or a lone text. Nothing for null or anything else.
std::vector<std::string> texts_of(const Json* value);

}  // namespace maskfile::sets
