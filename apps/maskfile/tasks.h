#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "arguments.h"

namespace maskfile::app {

// The paths of one input and all that is made from it.
struct Task {
  std::string input;
  std::string output;
  std::optional<std::string> rejects;
  std::optional<std::string> metadata;
};

// Throws a usage error if the operands do not make sense.
std::vector<Task> plan_tasks(const Arguments& arguments);

// Throws a usage error if an output would replace an input, one of `sources`, or another output.
void refuse_overwrites(const Arguments& arguments, const std::vector<Task>& tasks,
                       std::vector<std::string> sources);

// Calls run(index, threads) for each task. Small files run side by side, and their messages keep their order.
void run_tasks(const std::vector<Task>& tasks, size_t threads,
               const std::function<void(size_t, size_t)>& run);

// With --out-dir, the folders that the outputs go into.
// False if there is nothing to make.
bool make_folders(const Arguments& arguments);

}  // namespace maskfile::app
