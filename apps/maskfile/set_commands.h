#pragma once

#include <optional>
#include <string>

#include "arguments.h"
#include "sets/rows/subset.h"

// The commands that take a whole data set.
namespace maskfile::app {

Status mask_set(const Arguments& arguments, Mode mode);
Status check_set(const Arguments& arguments);
// False if the input is one ordinary file. If that is a pipe, which has now been opened, `pipe` is all of it.
bool init_set(const Arguments& arguments, std::unique_ptr<Input>& pipe);

// Finds the rows that --subset keeps. Null without that option.
std::unique_ptr<sets::Subset> find_subset(const Arguments& arguments, const sets::SetInput& input);
// As check_random_key() does for one plan.
void check_key_of_set(const Arguments& arguments, const sets::DataSet& set, bool replaces_input = false);

}  // namespace maskfile::app
