#include "init/sets/rule_editing.h"

#include <algorithm>

namespace maskfile::init {
namespace {

Json* member_in(Json& object, std::string_view key) {
  const auto found = std::ranges::find(object.items, key, &Json::key);
  return found == object.items.end() ? nullptr : &*found;
}

void remove_from(Json& format, std::string_view list, const std::string& column) {
  Json* fields = member_in(format, list);
  if (fields == nullptr || fields->is_string()) return;
  std::erase_if(fields->items,
                [&](const Json& item) { return (fields->is_object() ? item.key : item.text) == column; });
  if (fields->items.empty()) take_member(format, list);
}

}  // namespace

Json rule_of_algorithm(std::string_view algorithm) {
  Json rule = Json::object();
  rule.add("algorithm", Json::string(algorithm));
  return rule;
}

std::optional<Json> rule_of(const SourceTable& table, const std::string& column) {
  const FieldChoice* field = table.choice_for(column);
  if (field == nullptr || !field->rule) return std::nullopt;
  return field->rule->is_string() ? rule_of_algorithm(field->rule->text) : *field->rule;
}

std::string algorithm_of(const Json& rule) {
  const Json* name = rule.find("algorithm");
  return name != nullptr ? name->text : rule.text;
}

void set_rule(SourceTable& table, const std::string& column, const std::optional<Json>& rule) {
  FieldChoice* field = table.choice_for(column);
  if (field == nullptr || (!rule && !field->rule)) return;
  Json& format = table.draft.format;
  field->rule = rule;
  remove_from(format, rule ? "keep" : "mask", field->name);
  const std::string_view list = rule ? "mask" : "keep";
  if (format.find(list) == nullptr) format.add(list, rule ? Json::object() : Json::array());
  Json& fields = *member_in(format, list);
  if (rule) {
    put_member(fields, field->name, rule->is_object() && rule->items.size() == 1 ? rule->items[0] : *rule);
  } else if (fields.is_array()) {
    fields.add(Json::string(field->name));
  }
}

void unlist(SourceTable& table, const std::string& column) {
  remove_from(table.draft.format, "mask", column);
  remove_from(table.draft.format, "keep", column);
}

void put_member(Json& object, std::string_view key, Json value) {
  Json* member = member_in(object, key);
  if (member == nullptr) member = &object.add(key, {});
  *member = std::move(value);
  member->key = key;
}

std::optional<Json> take_member(Json& object, std::string_view key) {
  const auto found = std::ranges::find(object.items, key, &Json::key);
  if (found == object.items.end()) return std::nullopt;
  Json member = std::move(*found);
  object.items.erase(found);
  return member;
}

}  // namespace maskfile::init
