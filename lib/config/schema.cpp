#include "config/schema.h"

#include <algorithm>

#include "config/accepted_finds.h"
#include "config/common_keys.h"
#include "config/set_keys.h"
#include "json/schema_parts.h"
#include "rules/reference.h"

namespace maskfile {
namespace {

// Two types may declare one key in two ways, as they do `columns`. Then either is allowed.
void add_property(const Option& key, Json& properties) {
  Json schema = option_schema(key);
  const auto earlier = std::ranges::find(properties.items, key.name, &Json::key);
  if (earlier == properties.items.end()) {
    properties.add(key.name, std::move(schema));
  } else if (to_text(*earlier) != to_text(schema)) {
    *earlier = schema_parts::either(*earlier, std::move(schema));
    earlier->key = key.name;
  }
}

void describe_object(Json& schema, const std::vector<const Options*>& tables) {
  schema.add("type", Json::string("object"));
  schema.add("additionalProperties", Json::boolean(false));
  Json& properties = schema.add("properties", Json::object());
  for (const Options* table : tables) {
    for (const Option& key : *table) add_property(key, properties);
  }
}

}  // namespace

Json format_schema(const FormatTypes& formats, const Algorithms& algorithms) {
  Options common = common_file_keys(formats);
  std::ranges::find(common, "type", &Option::name)->choices.push_back(kDumpType);
  std::vector<const Options*> top = {&common};
  std::vector<const Options*> layout = {&common_layout_keys()};
  std::vector<const ObjectKind*> objects = {&total_object(), &accepted_find_object()};
  for (const FormatType& format : formats) {
    top.push_back(&format.file_keys);
    layout.push_back(&format.layout_keys);
    for (const ObjectKind& kind : format.objects) objects.push_back(&kind);
  }
  top.insert(top.end(), layout.begin(), layout.end());

  Json schema = Json::object();
  schema.add("$schema", Json::string("https://json-schema.org/draft/2020-12/schema"));
  schema.add("title", Json::string("maskfile format file"));
  std::vector<const Options*> table = top;
  table.push_back(&table_keys());
  top.push_back(&set_keys());
  describe_object(schema, top);
  Json& definitions = schema.add("$defs", Json::object());
  describe_object(definitions.add("layout", Json::object()), layout);
  describe_object(definitions.add("table", Json::object()), table);
  for (const ObjectKind* kind : objects)
    describe_object(definitions.add(kind->name, Json::object()), {&kind->keys});
  definitions.add("rule", rule_schema(algorithms));
  return schema;
}

}  // namespace maskfile
