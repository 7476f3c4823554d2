#include "config/key_reference.h"

#include "base/text.h"
#include "config/common_keys.h"
#include "config/set_keys.h"

namespace maskfile {

std::string keys_markdown(const FormatTypes& formats) {
  std::string page = "# Keys of a format file\n\n`maskfile algorithms` describes the keys of rules.\n";
  const auto add = [&page](std::string_view title, const Options& keys) {
    if (!keys.empty()) page += concat("\n## ", title, "\n\n", options_table(keys));
  };
  add("Any file", common_file_keys(formats));
  add("Any layout", common_layout_keys());
  add("A total", total_object().keys);
  for (const FormatType& format : formats) {
    add(concat('`', format.name, "`: the file"), format.file_keys);
    add(concat('`', format.name, "`: a layout"), format.layout_keys);
    for (const ObjectKind& kind : format.objects)
      add(concat('`', format.name, "`: each ", kind.name), kind.keys);
  }
  add("A set of tables", set_keys());
  add("A table", table_keys());
  return page;
}

}  // namespace maskfile
