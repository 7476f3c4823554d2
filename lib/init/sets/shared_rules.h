#pragma once

#include "init/sets/source_table.h"

// Equal values must mask alike in every table, so one kind of value gets one named rule with one set of
// bounds.
namespace maskfile::init {

// For each key and all that refers to it. Adds to `named`, an object.
void share_key_rules(SourceSet& set, Json& named);
// For names, streets and the like. Comes after the keys.
void share_value_rules(SourceSet& set, Json& named);

// Adds the rule under a name like `wanted` that no other rule or algorithm has, and returns that.
std::string add_named_rule(Json& named, std::string wanted, Json rule);

}  // namespace maskfile::init
