#pragma once

#include <span>
#include <string>

#include "arguments.h"

// The report of an earlier run, which must not be taken for this run's.
namespace maskfile::app {

// Is this a regular file that holds a report of maskfile's?
bool is_report(const std::string& path);

// For a run that failed before it knew its files. --report could name one that the job needs, such as the
// format's key file, so only an older report is replaced.
bool may_hold_report(const Arguments& arguments);

// If --report names an older report, replaces it with one that says that the run has not finished. It goes by
// the bare words of the command line, so that it also works when these have a mistake.
void withdraw_old_report(std::span<const char* const> words);

}  // namespace maskfile::app
