#include "json/schema_parts.h"

#include "base/text.h"

namespace maskfile::schema_parts {

Json object_with(std::string_view key, Json member) {
  Json object = Json::object();
  object.add(key, std::move(member));
  return object;
}

Json strings(const std::vector<std::string_view>& texts) {
  Json list = Json::array();
  for (const std::string_view text : texts) list.add(Json::string(text));
  return list;
}

Json typed(std::string_view type) {
  return object_with("type", Json::string(type));
}

Json list_of(Json item) {
  Json schema = typed("array");
  schema.add("items", std::move(item));
  return schema;
}

Json map_of(Json member) {
  Json schema = typed("object");
  schema.add("additionalProperties", std::move(member));
  return schema;
}

Json either(Json first, Json second) {
  Json both = Json::array();
  both.add(std::move(first));
  both.add(std::move(second));
  return object_with("anyOf", std::move(both));
}

Json reference_to(std::string_view name) {
  return object_with("$ref", Json::string(concat("#/$defs/", name)));
}

}  // namespace maskfile::schema_parts
