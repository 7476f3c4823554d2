#include "sets/parts.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>

#include "base/text.h"
#include "io/descriptor.h"
#include "sets/dump/dump_parts.h"
#include "sets/side_by_side.h"

namespace maskfile::sets {

std::vector<Part> list_folder(const SetInput& input) {
  const DataSet& set = input.set;
  if (struct stat facts = {}; input.path != "-" && stat(input.path.c_str(), &facts) != 0)
    throw io::read_error(printable(input.path), errno);
  if (!is_folder(input.path)) {
    throw Error(Status::kUsage,
                concat(printable(input.name()), " is no folder, and the format file is a set; name ",
                       "the set's folder, or say whose file this is with --table NAME"));
  }
  std::vector<Part> parts;
  std::vector<bool> has_file(set.tables.size());
  for (const ListedFile& file : list_files(input.path, Links::kFollowed)) {
    const std::string name = path_in(input.path, file.path);
    const Placement placement = place_part(set, file.path, printable(name));
    if (!file.is_regular && placement.fate != Placement::Fate::kSkipped) {
      throw Error(Status::kData,
                  concat(printable(name), " is a pipe, a device or a broken link; put a file there, ",
                         "or add it to \"skip\""));
    }
    if (placement.fate == Placement::Fate::kMasked) has_file[placement.table] = true;
    parts.push_back({placement, file.path, name, 1, file.size});
  }
  if (const auto missing = std::find(has_file.begin(), has_file.end(), false); missing != has_file.end()) {
    throw Error(Status::kData, concat(printable(input.path), " holds no file of the table ",
                                      in_quotes(set.tables[missing - has_file.begin()].name),
                                      "; check that the extract is whole, and the table's \"files\""));
  }
  return parts;
}

std::vector<Part> list_parts(const SetInput& input) {
  if (!input.set.is_dump) return list_folder(input);
  std::vector<Part> parts;
  for (DumpParts dump(input); std::optional<Part> part = dump.next();) parts.push_back(std::move(*part));
  return parts;
}

Job job_for(const SetInput& input, const Part& part, Input& text) {
  Job job{input.set.tables[part.placement.table].plan, text, part.name, input.limits};
  job.first_line = part.first_line;
  job.has_made_up_names_row = input.set.is_dump;
  return job;
}

void read_parts(const SetInput& input, const std::vector<bool>& tables, Order order,
                const std::function<void(const Part&, Job)>& read) {
  const auto is_wanted = [&](const Part& part) {
    return part.placement.fate == Placement::Fate::kMasked && tables[part.placement.table];
  };
  if (input.set.is_dump) {
    for (DumpParts dump(input); const std::optional<Part> part = dump.next();) {
      if (is_wanted(*part)) read(*part, job_for(input, *part, *dump.open()));
    }
    return;
  }
  std::vector<Part> parts = list_folder(input);
  std::erase_if(parts, std::not_fn(is_wanted));
  const auto read_file = [&](size_t index, size_t threads) {
    const Part& part = parts[index];
    const std::unique_ptr<Input> text =
        open_input(part.name, input.set.tables[part.placement.table].plan.encoding);
    Job job = job_for(input, part, *text);
    job.limits.threads = threads;
    read(part, std::move(job));
  };
  std::vector<uint64_t> sizes(parts.size());
  std::ranges::transform(parts, sizes.begin(), &Part::size);
  if (order == Order::kSideBySide) return run_side_by_side(sizes, input.limits.threads, read_file);
  for (size_t index = 0; index < parts.size(); ++index) read_file(index, input.limits.threads);
}

void read_watched_fields(const SetInput& input, const std::vector<bool>& tables,
                         const std::function<std::unique_ptr<Selector>(TableId)>& make_selector) {
  read_parts(input, tables, Order::kSideBySide, [&](const Part& part, Job job) {
    job.make_selector = [&] { return make_selector(part.placement.table); };
    Tally tally;
    run_job(job, tally);
  });
}

void require_rereadable(const SetInput& input, std::string_view who) {
  struct stat facts = {};
  if (input.path != "-" &&
      (stat(input.path.c_str(), &facts) != 0 || S_ISREG(facts.st_mode) || S_ISDIR(facts.st_mode)))
    return;
  throw Error(Status::kUsage, concat(who, " reads a set more than once, so it cannot take a pipe; save ",
                                     printable(input.name()), " to a file, and name that"));
}

}  // namespace maskfile::sets
