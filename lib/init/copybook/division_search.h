#pragma once

#include "copybook/copybook.h"
#include "init/copybook/record_file.h"

namespace maskfile::init {

// Finds how the file divides into records, and places the copybook's items as the compiler did that wrote it.
// Throws if the records fit the copybook in no way.
RecordDivision find_division(copybook::Item& root, const RecordFile& file, const std::string& name);

}  // namespace maskfile::init
