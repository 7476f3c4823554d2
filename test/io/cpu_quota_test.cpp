#include "io/cpu_quota.h"

#include "fixtures.h"
#include "support/catch.h"

namespace maskfile::test {
namespace {

std::optional<size_t> quota_with(std::initializer_list<std::pair<std::string, std::string>> files) {
  const ScratchFolder root;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(root / name).parent_path());
    root.write(name, text);
  }
  return cpu_quota(root / "");
}

TEST_CASE("The lowest CPU quota of a control group and those above it holds") {
  const auto quota = [](const std::string& own, const std::string& above) {
    return quota_with({{"proc/self/cgroup", "0::/jobs/mask\n"},
                       {"proc/self/mountinfo", "30 24 0:26 / /groups rw shared:4 - cgroup2 cgroup2 rw\n"},
                       {"groups/jobs/mask/cpu.max", own},
                       {"groups/jobs/cpu.max", above}});
  };
  CHECK(quota("max 100000\n", "max 100000\n") == std::nullopt);
  CHECK(quota("150000 100000\n", "max 100000\n") == 2);
  CHECK(quota("800000 100000\n", "150000 50000\n") == 3);
  CHECK(quota("1000 100000\n", "") == 1);
  CHECK(quota_with({}) == std::nullopt);
}

TEST_CASE("A container of cgroup version 1 sees only its own group") {
  const auto quota = [](const std::string& microseconds) {
    return quota_with(
        {{"proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/ab12\n"},
         {"proc/self/mountinfo", "41 32 0:33 /docker/ab12 /cpu ro - cgroup cgroup rw,cpu,cpuacct\n"},
         {"cpu/cpu.cfs_quota_us", microseconds},
         {"cpu/cpu.cfs_period_us", "100000\n"}});
  };
  CHECK(quota("400000\n") == 4);
  CHECK(quota("-1\n") == std::nullopt);
}

}  // namespace
}  // namespace maskfile::test
