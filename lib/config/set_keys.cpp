#include "config/set_keys.h"

namespace maskfile {

const Options& set_keys() {
  using enum OptionType;
  static const Options keys = {
      {.name = "tables",
       .type = kObjectMap,
       .summary = "Makes the file a data set. Each table is a format, and inherits the keys at the top",
       .object = "table"},
      {"copy", kTexts, "In a set: files, or a dump's tables, that are copied unmasked"},
      {"skip", kTexts, "In a set: files, or a dump's tables, that are left out"},
  };
  return keys;
}

const Options& table_keys() {
  using enum OptionType;
  static const Options keys = {
      {.name = "files", .type = kTexts, .summary = "The table's files. `*` and `**` are wildcards", .min = 1},
      {.name = "key", .type = kTexts, .summary = "The fields that tell one row from another", .min = 1},
      {.name = "references",
       .type = kTextsMap,
       .summary = "For each field, the `table.field` whose values it holds",
       .hint = R"(one looks like {"seller": "staff.id"})"},
  };
  return keys;
}

}  // namespace maskfile
