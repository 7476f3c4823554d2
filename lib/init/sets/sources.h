#pragma once

#include "init/sets/set_draft.h"
#include "init/sets/source_table.h"

namespace maskfile::init {

// Sorts a folder's files into tables, files to copy and files to skip.
SourceSet find_tables_in_folder(const SetRequest& request);
// Reads a dump to its end, for its DDL and its blocks.
SourceSet find_tables_in_dump(const SetRequest& request, Input& dump);

// The text of a file of DDL, which may be compressed or a whole dump.
std::string read_ddl(const std::string& path);

}  // namespace maskfile::init
