#pragma once

#include <string>

#include "config/plan.h"
#include "sets/dump/dump_reader.h"

namespace maskfile::sets {

// The text of a COPY. If it fills a partition, and the plan masks a column that decides a row's partition, it
// names the partitioned table instead, so that the database sorts the rows anew.
std::string copy_statement(const DumpPiece& piece, const Plan& plan, const sql::Schema& schema);

}  // namespace maskfile::sets
