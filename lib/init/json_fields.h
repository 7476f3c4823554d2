#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>

#include "init/survey.h"

namespace maskfile::init {

// Gathers the paths of JSON records into a group's fields. An object whose keys are data, such as email
// addresses or keys that rarely recur, becomes one opaque field, so that the draft neither quotes those keys
// nor grows with them.
class JsonFields {
 public:
  void add(const Row& row);
  std::vector<SurveyedField> finish();

 private:
  struct Node {
    std::map<std::string, size_t> children;  // by step, as a path spells it
    bool is_array = false;
    bool is_object = false;
    SurveyedField field;
    size_t parent = 0;
    uint64_t records = 0;  // that have it
    uint64_t last_record = 0;
  };

  void add_value(const std::string& path, std::string_view value, bool is_number);
  size_t node_for(const std::string& path);
  bool has_passing_keys(const Node& node) const;
  void collect(size_t id, std::vector<size_t>& leaves);

  std::vector<Node> nodes_ = std::vector<Node>(1);
  std::unordered_map<std::string, size_t> by_path_;
  uint64_t records_ = 0;
};

}  // namespace maskfile::init
