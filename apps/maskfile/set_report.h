#pragma once

#include <span>

#include "report.h"
#include "sets/set_run.h"

namespace maskfile::app {

// The whole run as one outcome, with the counts of all parts added up.
Outcome outcome_of_set(const Task& task, const sets::SetRun* run, double seconds);

// What --report says of a set. `set` is null if it could not be loaded.
Json set_report(const sets::DataSet* set, const Outcome& whole, std::span<const sets::PartOutcome> parts);

// Logs one line, and with -v what log_summary() says of each table.
void log_set_summary(const sets::DataSet& set, const Outcome& whole, std::span<const sets::PartOutcome> parts,
                     std::string_view done);

}  // namespace maskfile::app
