#pragma once

#include <optional>
#include <string>

#include "init/sets/source_table.h"

// Changing a table's draft. Only the fields of a table with one layout are reached.
namespace maskfile::init {

Json rule_of_algorithm(std::string_view algorithm);
// The column's rule, as an object unless it is a list. Nothing if the column is kept.
std::optional<Json> rule_of(const SourceTable& table, const std::string& column);
std::string algorithm_of(const Json& rule);
// With no rule, the column is kept.
void set_rule(SourceTable& table, const std::string& column, const std::optional<Json>& rule);
// Takes the column out of `mask` and `keep`.
void unlist(SourceTable& table, const std::string& column);

// In place, if the object has such a member already.
void put_member(Json& object, std::string_view key, Json value);
std::optional<Json> take_member(Json& object, std::string_view key);

}  // namespace maskfile::init
