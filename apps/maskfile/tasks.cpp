#include "tasks.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <map>
#include <mutex>

#include "base/text.h"
#include "console.h"
#include "io/files.h"
#include "sets/side_by_side.h"

namespace maskfile::app {
namespace {

std::vector<Task> plan_many(const Arguments& arguments) {
  std::vector<Task> tasks;
  std::map<std::string, std::string> inputs_by_name;
  for (const std::string& input : arguments.operands) {
    const std::string name = input.substr(input.rfind('/') + 1);
    if (input == "-" || name.empty() || name == "." || name == "..") {
      arguments.fail_usage(concat("--out-dir needs files with names, and ", in_quotes(input), " is none"));
    }
    if (const auto [other, fresh] = inputs_by_name.emplace(name, input); !fresh) {
      throw Error(Status::kUsage,
                  concat(in_quotes(other->second), " and ", in_quotes(input),
                         " would have the same name in --out-dir; mask them into different folders"));
    }
    const auto in_folder = [&](std::string_view option) -> std::optional<std::string> {
      const std::optional<std::string> folder = arguments.text(option);
      if (!folder) return std::nullopt;
      return concat(*folder, folder->ends_with('/') ? "" : "/", name);
    };
    tasks.push_back({input, *in_folder("--out-dir"), in_folder("--rejects"), in_folder("--metadata")});
  }
  return tasks;
}

void make_folder(const std::string& path, mode_t mode) {
  struct stat status {};
  if (stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode)) return;
  const size_t slash = path.find_last_of('/', path.find_last_not_of('/'));
  if (slash != std::string::npos && slash != 0) make_folder(path.substr(0, slash), 0777);
  if (mkdir(path.c_str(), mode) == 0) return;
  const int error = errno;
  if (stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode)) return;  // another job was quicker
  throw Error(Status::kIo, concat("cannot make the folder ", printable(path), ": ", std::strerror(error),
                                  "; check the path and its permissions"));
}

}  // namespace

std::vector<Task> plan_tasks(const Arguments& arguments) {
  if (arguments.has("--out-dir")) return plan_many(arguments);
  const std::vector<std::string>& operands = arguments.operands;
  if (operands.size() > 2) arguments.fail_usage("several inputs need --out-dir");
  if (operands.size() == 1 && !arguments.has("--in-place"))
    arguments.fail_usage("OUT is missing; - is standard output");
  if (arguments.has("--in-place") &&
      (operands.front() == "-" || operands.back() == "-" ||
       (operands.front() != operands.back() && !is_same_file(operands.back(), operands.front())))) {
    arguments.fail_usage(
        "--in-place takes one file; for several, add --out-dir with the folder that holds them");
  }
  return {{operands.front(), operands.back(), arguments.text("--rejects"), arguments.text("--metadata")}};
}

void refuse_overwrites(const Arguments& arguments, const std::vector<Task>& tasks,
                       std::vector<std::string> sources) {
  for (const std::string_view option : {"--format", "--key-file", "--plugin"}) {
    for (const std::string& path : arguments.texts(option)) sources.push_back(path);
  }
  // By identity: the role of each file that is taken, and the task that may replace it in place.
  std::map<std::string, std::pair<std::string, const Task*>> taken;
  for (const std::string& path : sources)
    taken[identify_file(path, 0)] = {concat("needs ", in_quotes(path)), nullptr};
  for (const Task& task : tasks) {
    taken.emplace(identify_file(task.input, 0), std::pair(concat("reads ", in_quotes(task.input)), &task));
  }
  const auto claim = [&](const std::optional<std::string>& path, std::string_view role, const Task* task) {
    std::string identity = path ? identify_file(*path, 1) : "";
    if (identity.empty() && path == "-") identity = "standard output";
    if (identity.empty()) return;
    const auto [other, fresh] = taken.emplace(identity, std::pair<std::string, const Task*>());
    const bool is_own_input = !fresh && task != nullptr && other->second.second == task;
    if (!fresh && !(is_own_input && arguments.has("--in-place"))) {
      throw Error(
          Status::kUsage,
          concat(role, ' ', in_quotes(*path), " would replace a file, but the job ", other->second.first,
                 is_own_input ? "; if that is meant, add --in-place" : "; choose another name"));
    }
    other->second = {concat("also writes ", role, " there"), nullptr};
  };
  for (const Task& task : tasks) {
    claim(task.output, "the output", &task);
    claim(task.rejects, "--rejects", nullptr);
    claim(task.metadata, "--metadata", nullptr);
    for (const auto& other : {std::optional(task.output), task.metadata, arguments.text("--report")}) {
      if (!task.rejects || !other || !is_same_stream(*task.rejects, *other)) continue;
      throw Error(Status::kUsage,
                  concat("--rejects ", in_quotes(*task.rejects), " and ", in_quotes(*other),
                         " are one stream, and rejected records are not masked; write them to a file"));
    }
  }
  claim(arguments.text("--report"), "--report", nullptr);
}

void run_tasks(const std::vector<Task>& tasks, size_t threads,
               const std::function<void(size_t, size_t)>& run) {
  // Each may need temporary names, of which there are few.
  constexpr size_t kMostAtOnce = 16;
  std::vector<uint64_t> sizes;
  for (const Task& task : tasks) {
    if (struct stat facts{}; stat(task.input.c_str(), &facts) != 0 || S_ISREG(facts.st_mode))
      sizes.push_back(facts.st_size);
  }
  // Pipes may be fed one after the other.
  if (threads == 1 || tasks.size() == 1 || sizes.size() != tasks.size()) {
    for (size_t index = 0; index < tasks.size(); ++index) run(index, threads);
    return;
  }
  std::mutex mutex;
  std::vector<std::function<void()>> messages(tasks.size());  // of the tasks that are done
  size_t logged = 0;
  sets::run_side_by_side(sizes, std::min(threads, kMostAtOnce), [&](size_t index, size_t own_threads) {
    std::function<void()> held = [] {};
    own_threads == 1 ? void(held = hold_messages([&] { run(index, 1); })) : run(index, threads);
    const std::scoped_lock lock(mutex);
    messages[index] = std::move(held);
    while (logged < messages.size() && messages[logged]) messages[logged++]();
  });
}

bool make_folders(const Arguments& arguments) {
  if (!arguments.has("--out-dir")) return false;
  for (const std::string_view option : {"--out-dir", "--rejects", "--metadata"}) {
    if (arguments.has(option)) make_folder(arguments.required(option), option == "--rejects" ? 0700 : 0777);
  }
  return true;
}

}  // namespace maskfile::app
