#pragma once

#include "arguments.h"
#include "config/load.h"
#include "sets/data_set.h"

// What --format names: one format, or a set of them. The file is read once, since it may be a pipe.
namespace maskfile::app {

// Is it a set, from which --table picks no single format? False if it cannot be read.
bool names_whole_set(const Arguments& arguments);

// The format, or with --table that table's.
Plan load_format(const Arguments& arguments, const LoadSetting& setting);
sets::DataSet load_set(const Arguments& arguments, const LoadSetting& setting);

}  // namespace maskfile::app
