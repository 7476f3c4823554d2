#include "verify/judge/group_sizes.h"

#include "verify/storage/folded_list.h"

namespace maskfile::verify {
namespace {

struct Group {
  uint64_t hash;
  uint64_t size;

  uint64_t key() const { return hash; }
  void add(const Group& same) { size += same.size; }
};

}  // namespace

Risk count_groups(const SearchState& state, uint64_t memory, size_t threads) {
  Risk risk{state.quasi};
  std::mutex mutex;
  std::vector<FoldedList<Group>> lists(threads, FoldedList<Group>(memory / threads));
  for_each_hash_range(threads, [&](size_t thread, HashRange range, bool must_finish) {
    FoldedList<Group>& groups = lists[thread];
    groups.clear();
    const auto add = [&](const GroupMember& member) { return groups.add({member.hash, 1}) || must_finish; };
    if (!state.group_members.for_each(range, add)) return false;
    groups.fold();
    const std::lock_guard lock(mutex);
    for (const Group& group : groups.all()) ++risk.groups_by_size[group.size];
    return true;
  });
  return risk;
}

}  // namespace maskfile::verify
