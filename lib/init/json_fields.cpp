#include "init/json_fields.h"

#include <algorithm>

#include "base/text.h"
#include "json/path.h"
#include "recognise/field_name.h"

namespace maskfile::init {
namespace {

constexpr size_t kMostPaths = 20'000;
constexpr size_t kMostNestedKeys = 300;

bool is_data_key(std::string_view key) {
  const Looks looks = looks_of(key);
  return (looks.is_typed() && key.size() > 4) || looks.has(Look::kHoldsUuid) ||
         std::ranges::count_if(key, is_digit) > 5 ||
         (looks.has(Look::kFullName) && kind_of_name(key) == FieldKind::kUnknown);
}

// A change feed gives a row as it was and as it is. The two must be masked alike, so each path gets the
// values of both. Empty for any other path.
std::string other_image(const std::string& path) {
  constexpr std::pair<std::string_view, std::string_view> kImages[] = {
      {"before.", "after."},
      {"payload.before.", "payload.after."},
      {"dynamodb.OldImage.", "dynamodb.NewImage."}};
  for (const auto& [old_image, new_image] : kImages) {
    if (path.starts_with(old_image)) return concat(new_image, path.substr(old_image.size()));
    if (path.starts_with(new_image)) return concat(old_image, path.substr(new_image.size()));
  }
  return "";
}

// Debezium's description of the change and of the table, which holds none of the row's values.
void mark_envelope(std::vector<SurveyedField>& fields) {
  const auto has = [&](std::string_view name) {
    return std::ranges::find(fields, name, &SurveyedField::name) != fields.end();
  };
  const std::string_view top = has("payload.source.connector") ? "payload." : "";
  if (!has(concat(top, "source.connector")) || !has(concat(top, "op"))) return;
  for (SurveyedField& field : fields) {
    const bool is_about_change = field.name.starts_with(concat(top, "source.")) ||
                                 field.name.starts_with(concat(top, "transaction")) ||
                                 field.name.starts_with(concat(top, "ts_")) ||
                                 field.name.starts_with("schema.");
    // MySQL's connector can add the statement that made the change.
    if (is_about_change && !field.name.ends_with(".query") && !field.profile.holds_identifier)
      field.is_envelope = true;
  }
}

}  // namespace

void JsonFields::add(const Row& row) {
  ++records_;
  for (size_t i = 0; i < row.cells.size(); ++i) {
    add_value(row.paths[i], row.cells[i], row.are_numbers[i]);
    if (const std::string other = other_image(row.paths[i]); !other.empty() && !row.cells[i].empty())
      add_value(other, row.cells[i], row.are_numbers[i]);
  }
}

void JsonFields::add_value(const std::string& path, std::string_view value, bool is_number) {
  size_t id = node_for(path);
  SurveyedField& field = nodes_[id].field;
  const uint64_t values = field.profile.values;
  field.profile.add(value, records_ - 1);
  if (field.profile.values != values && is_number) field.is_json_number = true;
  for (; nodes_[id].last_record != records_; id = nodes_[id].parent) {
    nodes_[id].last_record = records_;
    ++nodes_[id].records;
  }
}

size_t JsonFields::node_for(const std::string& path) {
  if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
  size_t id = 0;
  for (const json::Step& step : json::parse_path(path)) {
    (step.enters_object() ? nodes_[id].is_object : nodes_[id].is_array) = true;
    std::string name = nodes_[id].field.name;
    step.enters_object() ? json::append_key(step.text, name) : void(name += "[*]");
    if (!nodes_[id].children.contains(name)) {
      const bool is_full =
          nodes_.size() >= kMostPaths || (id != 0 && nodes_[id].children.size() >= kMostNestedKeys);
      if (is_full || (step.enters_object() && is_data_key(step.text))) nodes_[id].field.is_opaque = true;
      if (nodes_[id].field.is_opaque) break;
      nodes_[id].children.emplace(name, nodes_.size());
      nodes_.push_back({.field = {name}, .parent = id});
    }
    id = nodes_[id].children[name];
  }
  if (by_path_.size() < 2 * kMostPaths) by_path_.emplace(path, id);
  return id;
}

// True if no key is in most of the object's records, and most keys are both rare and unknown as names.
bool JsonFields::has_passing_keys(const Node& node) const {
  constexpr uint64_t kRareOneIn = 10;
  size_t rare = 0;
  for (const auto& [name, child] : node.children) {
    const uint64_t records = nodes_[child].records;
    if (2 * records > node.records) return false;
    rare += (records == 1 || kRareOneIn * records <= node.records) &&
            kind_of_name(json::parse_path(name).back().text) == FieldKind::kUnknown;
  }
  return 2 * rare > node.children.size();
}

void JsonFields::collect(size_t id, std::vector<size_t>& leaves) {
  Node& node = nodes_[id];
  // A path into it would meet the wrong container in some records.
  const bool is_scalar = node.field.profile.values != 0 || !node.field.profile.nulls.empty();
  if (is_scalar + node.is_array + node.is_object > 1 || has_passing_keys(node)) node.field.is_opaque = true;
  if (node.field.is_opaque || (node.children.empty() && id != 0)) return leaves.push_back(id);
  for (const auto& [name, child] : node.children) collect(child, leaves);
}

std::vector<SurveyedField> JsonFields::finish() {
  nodes_[0].field.name = "*";
  std::vector<size_t> leaves;
  collect(0, leaves);
  std::ranges::sort(leaves);
  std::vector<SurveyedField> fields;
  fields.reserve(leaves.size());
  for (const size_t id : leaves) fields.push_back(std::move(nodes_[id].field));
  mark_envelope(fields);
  return fields;
}

}  // namespace maskfile::init
