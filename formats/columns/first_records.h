#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "api/chunk.h"

namespace maskfile {

// The values of each body layout's first record: a sample of what that layout's records look like.
class FirstRecords {
 public:
  using ValuesOf = std::function<std::vector<std::string>(const Record&)>;

  explicit FirstRecords(const FileSpec& spec);

  // Takes each chunk in order.
  void take(const Chunk& chunk, const ValuesOf& values_of);
  // None if the layout has had no record, or its first was very long.
  std::span<const std::string> of(size_t layout) const { return values_[layout]; }

 private:
  std::vector<std::vector<std::string>> values_;
  std::vector<uint8_t> is_awaited_;
  size_t awaited_ = 0;
};

}  // namespace maskfile
