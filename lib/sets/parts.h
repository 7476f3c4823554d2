#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/job.h"
#include "sets/data_set.h"
#include "sets/folder/listing.h"

// Reading a set, whether its parts are the files of a folder or the COPY blocks of a dump.
namespace maskfile::sets {

struct SetInput {
  const DataSet& set;
  std::string path;  // of the folder or the dump
  Limits limits;

  // For messages.
  std::string name() const { return path == "-" ? "standard input" : path; }
};

struct Part {
  Placement placement;
  std::string path;  // within the folder, or the name of the block's table
  std::string name;  // of the file, for messages
  uint64_t first_line = 1;
  uint64_t size = 0;  // of a file
};

// Every file of the folder. Throws if one is covered by nothing, or a table has none.
std::vector<Part> list_folder(const SetInput& input);

// The same for a folder or a dump, which is read to its end.
std::vector<Part> list_parts(const SetInput& input);

// A job that reads the part and writes nothing, for the caller to add to.
Job job_for(const SetInput& input, const Part& part, Input& text);

enum class Order { kOneByOne, kSideBySide };

// Calls `read` for each part of the `tables`, with a job to run. A dump is read once, from start to end.
void read_parts(const SetInput& input, const std::vector<bool>& tables, Order order,
                const std::function<void(const Part&, Job)>& read);

// Shows the keys and references of the `tables` to selectors.
void read_watched_fields(const SetInput& input, const std::vector<bool>& tables,
                         const std::function<std::unique_ptr<Selector>(TableId)>& make_selector);

// Throws a usage error, which starts with `who`, if the set comes from a pipe.
void require_rereadable(const SetInput& input, std::string_view who);

}  // namespace maskfile::sets
