#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace maskfile {

// How many cores' time this process's control groups allow it, rounded up; nothing if they set no limit. A
// container sees all the cores of its host, and threads beyond its quota only get it paused. `root` stands
// before /proc and the mount points.
std::optional<size_t> cpu_quota(const std::string& root = "");

}  // namespace maskfile
