#pragma once

#include <functional>
#include <vector>

#include "init/layout_draft.h"
#include "init/sample.h"

// Tries a draft on its file with the real engine, and lets what happens change the draft.
namespace maskfile::init {

class Trial {
 public:
  // `write` gives the format file of `layouts` as they are at that moment.
  Trial(Sample& sample, std::vector<LayoutDraft>& layouts, std::function<Json()> write)
      : sample_(sample), layouts_(layouts), write_(std::move(write)) {}

  // Masks the start of the file. A rule that could take few of its values, or changed none, gives way to its
  // alternative.
  void reconsider();
  // Masks the whole file, and removes each `on_invalid` that was not needed. Throws what the run throws.
  void run_whole();
  // The same for a draft made from the file's two ends. Gives the number of records in the body, or nothing
  // if those between are not like the ends.
  std::optional<uint64_t> confirm_whole();

 private:
  struct Outcome {
    FieldDraft* field = nullptr;
    uint64_t values = 0;
    uint64_t invalid = 0;
    uint64_t changed = 0;
  };

  std::vector<Outcome> outcomes_of(const Plan& plan, const Tally& tally) const;
  std::vector<Outcome> run_start() const;
  static void remove_needless_on_invalid(const std::vector<Outcome>& outcomes);

  Sample& sample_;
  std::vector<LayoutDraft>& layouts_;
  std::function<Json()> write_;
};

}  // namespace maskfile::init
