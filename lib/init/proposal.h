#pragma once

#include <string>
#include <string_view>

#include "init/profile.h"
#include "json/value.h"
#include "recognise/field_name.h"

namespace maskfile::init {

struct FieldFacts {
  const Profile& profile;
  Meaning meaning = Meaning::kUnknown;
  size_t width = 0;  // in fixed width
  bool is_json = false;
  bool is_person_key = false;
};

// What to do with a field. The reason never holds a value.
struct Proposal {
  std::string algorithm;  // empty: keep the field
  std::string reason;
  Json options = Json::object();
  // A trial cannot show that the rule always works: the field had no values, or it depends on the key.
  bool needs_fallback = false;

  // Does the rule take any text?
  bool is_infallible() const;
  // Would the field's value identify someone, if it stood in a note?
  bool is_worth_seeking() const;
};

Proposal propose_rule(const FieldFacts& facts);

}  // namespace maskfile::init
