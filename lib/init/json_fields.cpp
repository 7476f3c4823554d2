#include "init/json_fields.h"

#include <algorithm>

#include "json/path.h"
#include "recognise/field_name.h"

namespace maskfile::init {
namespace {

constexpr size_t kMostPaths = 20'000;
constexpr size_t kMostNestedKeys = 300;

bool is_data_key(std::string_view key) {
  const Traits traits = traits_of(key);
  return (traits.is_typed() && key.size() > 4) || traits.has(Trait::kHoldsUuid) ||
         std::ranges::count_if(key, is_digit) > 5 ||
         (traits.has(Trait::kFullName) && meaning_of_name(key) == Meaning::kUnknown);
}

}  // namespace

void JsonFields::add(const Row& row) {
  ++records_;
  for (size_t i = 0; i < row.cells.size(); ++i) {
    size_t id = node_for(row.paths[i]);
    nodes_[id].field.profile.add(row.cells[i]);
    for (; nodes_[id].last_record != records_; id = nodes_[id].parent) {
      nodes_[id].last_record = records_;
      ++nodes_[id].records;
    }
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
            meaning_of_name(json::parse_path(name).back().text) == Meaning::kUnknown;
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
  return fields;
}

}  // namespace maskfile::init
