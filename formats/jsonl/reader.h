#pragma once

#include <memory>

#include "api/format.h"
#include "formats/jsonl/plan.h"

namespace maskfile::jsonl {

// The first two must outlive the reader.
std::unique_ptr<Reader> make_json_reader(const PathPlan& plan, const Encoding& encoding,
                                         size_t max_record_size);

}  // namespace maskfile::jsonl
