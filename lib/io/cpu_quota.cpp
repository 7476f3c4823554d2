// /proc/self/cgroup gives the process's group in each hierarchy, and /proc/self/mountinfo where that
// hierarchy, or a part of it, is mounted. The group and each one above it may set a quota, and the lowest
// holds.
#include "io/cpu_quota.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "io/descriptor.h"

namespace maskfile {
namespace {

std::string text_or_nothing(const std::string& path) {
  const io::Descriptor file = io::Descriptor::open(path, O_RDONLY);
  std::string text;
  char block[4096];
  for (ssize_t size = 0; file.is_open() && (size = read(file.number(), block, sizeof block)) > 0;)
    text.append(block, size);
  return text;
}

std::vector<std::string_view> parts_of(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t at = 0; at <= text.size(); at += parts.back().size() + 1)
    parts.push_back(text.substr(at, text.find(separator, at) - at));
  return parts;
}

bool lists_cpu(std::string_view controllers) {
  return std::ranges::count(parts_of(controllers, ','), "cpu") != 0;
}

// Version 2 has both numbers in one file. No limit is `max` there, and -1 in version 1.
std::optional<size_t> quota_in(const std::string& folder, bool is_version_2) {
  const std::string text = is_version_2 ? text_or_nothing(folder + "/cpu.max")
                                        : concat(text_or_nothing(folder + "/cpu.cfs_quota_us"),
                                                 text_or_nothing(folder + "/cpu.cfs_period_us"));
  const char* const end = text.data() + text.size();
  uint64_t quota = 0;
  uint64_t period = 0;
  const char* const space = std::from_chars(text.data(), end, quota).ptr;
  if (space != end) std::from_chars(space + 1, end, period);
  if (quota == 0 || period == 0) return std::nullopt;
  return (quota + period - 1) / period;
}

// Lines are like `0::/a/b` in version 2, and `4:cpu,cpuacct:/a/b` in version 1.
std::optional<std::string_view> own_group(std::string_view groups, bool is_version_2) {
  for (const std::string_view line : parts_of(groups, '\n')) {
    const std::vector<std::string_view> parts = parts_of(line, ':');
    if (parts.size() >= 3 && (is_version_2 ? parts[1].empty() : lists_cpu(parts[1])))
      return line.substr(parts[0].size() + parts[1].size() + 2);
  }
  return std::nullopt;
}

}  // namespace

std::optional<size_t> cpu_quota(const std::string& root) {
  const std::string groups = text_or_nothing(root + "/proc/self/cgroup");
  const std::string mounts = text_or_nothing(root + "/proc/self/mountinfo");
  std::optional<size_t> lowest;
  for (const std::string_view line : parts_of(mounts, '\n')) {
    // id parent device top mount-point ... - type source options
    if (line.find(" - cgroup") == line.npos) continue;
    const std::vector<std::string_view> words = parts_of(line, ' ');
    const bool is_version_2 = line.find(" - cgroup2 ") != line.npos;
    if (words.size() < 5 || !(is_version_2 || lists_cpu(words.back()))) continue;
    const std::optional<std::string_view> group = own_group(groups, is_version_2);
    if (!group) continue;
    const std::string_view top = words[3] == "/" ? "" : words[3];
    std::string_view below = group->starts_with(top) ? group->substr(top.size()) : "";
    for (;; below = below.substr(0, below.rfind('/'))) {
      if (const std::optional<size_t> quota = quota_in(concat(root, words[4], below), is_version_2))
        lowest = std::min(*quota, lowest.value_or(*quota));
      if (!below.starts_with('/')) break;
    }
  }
  return lowest;
}

}  // namespace maskfile
