#pragma once

#include <string>

#include "arguments.h"
#include "config/load.h"
#include "engine/job.h"

// What the commands that read data take from the command line.
namespace maskfile::app {

// The built-in algorithms and those of --plugin. Loaded at the first call.
const Algorithms& algorithms_for(const Arguments& arguments);
KeySources key_sources(const Arguments& arguments);
LoadSetting load_setting(const Arguments& arguments, Mode mode = Mode::kMask);
Limits limits_for(const Arguments& arguments);

// For messages.
std::string input_name(const std::string& path);
// Warns of a run without a key, unless --random-key says that it is meant.
void check_random_key(const Arguments& arguments, const Plan& plan, bool replaces_input = false);
// Throws unless --metadata is given just if something `extracts`.
void check_metadata_option(const Arguments& arguments, bool extracts);
// Throws without a key, and warns of a key that is not pinned and of the fields that stay masked.
void check_unmasking(const Plan& plan, const std::vector<std::string>& unrestored);

// Runs the job with warnings and progress on standard error.
void run_with_console(Job job, Tally& tally);

}  // namespace maskfile::app
