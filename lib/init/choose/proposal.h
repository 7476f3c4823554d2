#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "json/value.h"

namespace maskfile::init {

// What to do with a field.
struct Proposal {
  std::string algorithm;  // empty: keep the field
  std::string reason;     // never holds a value
  Json options = Json::object();
  bool is_unsure = false;
  // The rule for values that the algorithm cannot take; null if it takes all. A trial removes it if it was
  // not used, unless it `always_needs_on_invalid`: the field had no values, or the need depends on the key.
  Json on_invalid;
  bool always_needs_on_invalid = false;
  // At most one each: what a trial turns to if many values are invalid, or if none changes.
  std::vector<Proposal> if_invalid;
  std::vector<Proposal> if_unchanged;
  // A list of rules with `when`, in place of the algorithm and its options.
  Json branches;

  bool keeps() const { return algorithm.empty(); }
  // Does the rule take any text?
  bool takes_all() const;
  // These give the proposal back, so that calls can follow one another.
  Proposal& with(std::string_view option, Json value);
  Proposal& with(std::string_view option, std::string_view text) { return with(option, Json::string(text)); }
  Proposal& unsure(bool holds = true);

  // As it stands in `mask`.
  Json rule() const;
  // As it stands inside another rule: with no description, and just a name if that will do.
  Json nested_rule() const;
};

// One text, or a list of several.
Json text_or_list(const auto& texts) {
  Json list = Json::array();
  for (const std::string& text : texts) list.add(Json::string(text));
  return list.items.size() == 1 ? list.items[0] : list;
}

// A column's name or a JSON path as a condition or `by` spells it.
std::string operand_for(std::string_view field, bool is_path);
// A text as a condition spells it.
std::string text_constant(std::string_view text);

}  // namespace maskfile::init
