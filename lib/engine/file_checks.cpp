#include "engine/file_checks.h"

#include "base/text.h"

namespace maskfile {

void FileChecks::check_parent_names() const {
  if (plan_.mode != Mode::kMask) return;
  for (Slot slot = 0; slot < plan_.file.slots.size(); ++slot) {
    const Slot inherited = plan_.links[slot].slot;
    if (inherited == filter::kNoSlot || !format_.lacks_field(slot) || !format_.lacks_field(inherited))
      continue;
    const SlotSpec& spec = plan_.file.slots[slot];
    fail(0, spec.layout,
         {"neither the record nor its parent has this field",
          "check its spelling, and the parent's \"columns\"", spec.field.name});
  }
}

void FileChecks::check_end(const ChunkEnd& ending, const Ledger& ledger, const Tally& tally,
                           Doubts& doubts) const {
  if (ending.read_error) std::rethrow_exception(ending.read_error);
  if (ending.problem) fail(messenger_.line(), kNoLayout, *ending.problem);
  if (const std::optional<Problem> open = ledger.find_open()) fail(0, kNoLayout, *open);
  if (const std::optional<Problem> problem = format_.check_end()) {
    if (problem->doubt == Doubt::kNone) fail(0, kNoLayout, *problem);
    doubts.raise(problem->doubt, Status::kData, messenger_.describe(0, kNoLayout, *problem));
  }
  check_targets_occurred(tally);
  warn_of_absent_sources(tally);
  if (tally.totals_unverified != 0) {
    messenger_.warn_of_input(
        concat(tally.totals_unverified,
               " of the totals could not be verified, since rejected records took values "
               "with them; they were rewritten"));
  }
}

void FileChecks::check_targets_occurred(const Tally& tally) const {
  for (TargetId id = 0; id < plan_.file.targets.size(); ++id) {
    const Target& target = plan_.file.targets[id];
    if (tally.targets[id].seen || tally.layouts[target.layout].written == 0 || !format_.must_occur(id))
      continue;
    const bool is_masked = target.action == Target::Action::kMask;
    fail(0, target.layout,
         {concat("no record has this field, so what it should ", is_masked ? "mask" : "drop",
                 " may stand elsewhere"),
          concat(plan_.type->fields->advice_on_absent_field(),
                 is_masked ? "; if it may be absent, add \"optional\": true to its rule" : ""),
          target.field.name});
  }
}

// Records may rightly lack an optional field, but a misspelt one would count as null in all of them.
void FileChecks::warn_of_absent_sources(const Tally& tally) const {
  for (Slot slot = 0; slot < tally.slots.size(); ++slot) {
    if (tally.slots[slot] != Presence::kSought) continue;
    const SlotSpec& spec = plan_.file.slots[slot];
    messenger_.warn(
        messenger_.describe(0, spec.layout,
                            {"a rule is built from this field, but no record has it, so it counts as null",
                             std::string(plan_.type->fields->advice_on_absent_field()), spec.field.name}));
  }
}

void FileChecks::fail(uint64_t line, LayoutId layout, const Problem& problem) const {
  throw Error(Status::kData, messenger_.describe(line, layout, problem));
}

}  // namespace maskfile
