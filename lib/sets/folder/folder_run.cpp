#include <algorithm>
#include <mutex>
#include <numeric>

#include "base/text.h"
#include "io/stored_source.h"
#include "io/unstated_encoding.h"
#include "sets/folder/staged_folder.h"
#include "sets/set_run.h"
#include "sets/side_by_side.h"

namespace maskfile::sets {
namespace {

class FolderRun final : public SetRun {
 public:
  explicit FolderRun(SetJob job) : SetRun(std::move(job)) {}

  // The masked folder comes last, so whoever waits for it finds the others in place.
  void commit() override {
    for (std::optional<StagedFolder>* folder : {&rejects_, &metadata_, &masked_}) {
      if (*folder) (*folder)->commit();
    }
  }

  std::optional<std::string> staged_path() const override {
    return masked_ ? std::optional(masked_->staged_path()) : std::nullopt;
  }

 private:
  const Plan& plan_of(const Part& part) const { return job_.input.set.tables[part.placement.table].plan; }
  static bool is_masked(const Part& part) { return part.placement.fate == Placement::Fate::kMasked; }

  void mask_parts() override {
    const std::vector<Part> parts = list_folder(job_.input);
    std::vector<uint64_t> sizes;
    for (const Part& part : parts) {
      if (part.placement.fate == Placement::Fate::kSkipped) continue;
      outcomes_.push_back({part});
      sizes.push_back(part.size);
    }
    size_ = std::reduce(sizes.begin(), sizes.end());
    stage(masked_, job_.output, job_.secrecy, [](const Part&) { return true; });
    stage(rejects_, job_.rejects, Secrecy::kOwnerOnly, is_masked);
    stage(metadata_, job_.metadata, job_.secrecy,
          [this](const Part& part) { return is_masked(part) && plan_of(part).extracts(); });
    run_side_by_side(sizes, job_.input.limits.threads, [this](size_t index, size_t threads) {
      is_masked(outcomes_[index].part) ? mask_file(outcomes_[index], threads) : copy_file(outcomes_[index]);
    });
    for (const std::optional<StagedFolder>* folder : {&rejects_, &metadata_, &masked_}) {
      if (*folder) (*folder)->sync();
    }
    refuse_if_changed(parts);
  }

  template <class Test>
  void stage(std::optional<StagedFolder>& folder, const std::optional<std::string>& path, Secrecy secrecy,
             const Test& has_file) {
    if (!path) return;
    std::set<std::string> files;
    for (const PartOutcome& outcome : outcomes_) {
      if (has_file(outcome.part)) files.insert(outcome.part.path);
    }
    folder.emplace(*path, std::move(files), secrecy);
  }

  void mask_file(PartOutcome& outcome, size_t threads) {
    const Part& part = outcome.part;
    const Plan& own = plan_of(part);
    const std::unique_ptr<Input> input =
        open_input(part.name, own.mode == Mode::kUnmask ? encoding_for_unmasking(part.name, own.encoding)
                                                        : own.encoding);
    std::vector<std::unique_ptr<Output>> outputs;
    const auto open = [&](const std::optional<StagedFolder>& folder) {
      return folder ? outputs.emplace_back(compressed_as_named(folder->create(part.path), part.path, threads))
                          .get()
                    : nullptr;
    };
    uint64_t counted = 0;
    Job job = job_for(job_.input, part, *input);
    job.limits.threads = threads;
    job.masked = open(masked_);
    job.rejects = open(rejects_);
    if (job.plan.extracts()) job.metadata = open(metadata_);
    if (job_.subset != nullptr) job.make_selector = job_.subset->selector_for(part.placement.table);
    job.warn = one_at_a_time(job_.warn);
    job.warn_of_doubt = one_at_a_time(job_.warn_of_doubt);
    job.progress = [&] {
      const uint64_t now = input->stored_bytes_read();
      count(now - std::exchange(counted, now), 0);
    };
    outcome.run(job);
    input->check_unchanged();
    for (const std::unique_ptr<Output>& output : outputs) output->commit();
    outcome.tally.bytes_written = job.masked != nullptr ? job.masked->stored_size() : 0;
    count(outcome.bytes_read - counted, outcome.tally.bytes_written);
  }

  std::function<void(const std::string&)> one_at_a_time(const std::function<void(const std::string&)>& say) {
    return [this, &say](const std::string& message) {
      const std::scoped_lock lock(mutex_);
      if (say) say(message);
    };
  }

  void copy_file(PartOutcome& outcome) {
    outcome.has_run = true;
    if (!masked_) return;
    const auto source = io::open_stored(outcome.part.name, printable(outcome.part.name), Status::kIo);
    const std::unique_ptr<Output> output = masked_->create(outcome.part.path);
    std::string block(128 << 10, '\0');
    while (const size_t size = source->read(block.data(), block.size())) {
      output->write({block.data(), size});
      count(size, size);
    }
    source->check_unchanged();
    output->commit();
    outcome.bytes_read = outcome.tally.bytes_written = output->stored_size();
  }

  void count(uint64_t read, uint64_t written) {
    const std::scoped_lock lock(mutex_);
    bytes_read_ += read;
    bytes_written_ += written;
    if (job_.progress) job_.progress(bytes_read_, size_);
  }

  // A part that arrives during the run would be missing from a set that looks whole.
  void refuse_if_changed(std::vector<Part> before) const {
    std::vector<Part> after = list_folder(job_.input);
    for (std::vector<Part>* parts : {&before, &after})
      std::erase_if(*parts,
                    [](const Part& part) { return part.placement.fate == Placement::Fate::kSkipped; });
    const auto is_same = [](const Part& a, const Part& b) { return a.path == b.path && a.size == b.size; };
    if (std::ranges::equal(before, after, is_same)) return;
    throw Error(Status::kIo, concat(printable(job_.input.path),
                                    " changed during the run; run again once its sender has finished"));
  }

  std::optional<StagedFolder> masked_;
  std::optional<StagedFolder> rejects_;
  std::optional<StagedFolder> metadata_;
  uint64_t size_ = 0;
  std::mutex mutex_;
};

}  // namespace

std::unique_ptr<SetRun> make_folder_run(SetJob job) {
  return std::make_unique<FolderRun>(std::move(job));
}

}  // namespace maskfile::sets
