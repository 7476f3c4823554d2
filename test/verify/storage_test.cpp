#include <cmath>

#include "support/catch.h"
#include "verify/judge/chance.h"
#include "verify/judge/group_sizes.h"

namespace maskfile::verify {

TEST_CASE("a block that is spilled comes back as it was") {
  SpillStore store(10);
  const SpillStore::Block held = store.put("held");
  const SpillStore::Block spilled = store.put("too long to be held");
  Buffer scratch;
  CHECK(store.spilled_bytes() == 19);
  CHECK(store.get(held, scratch) == "held");
  CHECK(store.get(spilled, scratch) == "too long to be held");
}

TEST_CASE("a range of hashes that is too large for memory is halved") {
  SearchState state({}, 0, {});
  SearchState::Writers& writers = state.borrow_writers();
  for (uint64_t group = 0; group < 9000; ++group) {
    for (uint64_t member = 0; member <= group % 3; ++member) writers.group_members.add({mix(group, 0)});
  }
  state.flush_writers();
  const std::map<uint64_t, uint64_t> sizes = {{1, 3000}, {2, 3000}, {3, 3000}};
  CHECK(count_groups(state, 1, 2).groups_by_size == sizes);
  CHECK(count_groups(state, 1 << 30, 1).groups_by_size == sizes);
}

TEST_CASE("the chance of a count, and the limit that many tests share") {
  CHECK(chance_of_at_least(1, 0.01) == Approx(1 - std::exp(-0.01)));
  CHECK(chance_of_at_least(3, 1) == Approx(1 - 2.5 * std::exp(-1)));
  CHECK(chance_of_at_least(1, 0) == 0);
  CHECK(limit_for_finds(std::vector<double>(1000, 1e-9)) == Approx(0.004));
  CHECK(limit_for_finds(std::vector<double>(100, 5)) <= 0.004 / 100);
}

}  // namespace maskfile::verify
