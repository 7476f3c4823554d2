#include "sets/rows/key_digests.h"

#include <algorithm>

namespace maskfile::sets {

void KeyDigester::digest(const WatchedValues& values, const FieldList& fields, std::vector<Digest>& digests) {
  joined_.clear();
  messages_.clear();
  for (size_t record = 0; record < values.records; ++record) {
    size_t size = 0;
    bool has_null = false;
    for (const size_t field : fields) {
      size += values.at(record, field).size() + 1;
      has_null = has_null || values.at(record, field).empty();
    }
    char* const message = joined_.allocate(size);
    char* end = message;
    for (const size_t field : fields) {
      end = std::ranges::copy(values.at(record, field), end).out;
      *end++ = '\0';
    }
    messages_.emplace_back(message, has_null ? 0 : size - 1);
  }
  digests.resize(values.records);
  if (values.records == 0) return;
  const std::span<const Block> tags = cmac_.sign(messages_);
  for (size_t record = 0; record < values.records; ++record)
    digests[record] = messages_[record].empty() ? kNullKey : to_number(tags[record]);
}

void KeySet::add(Digest digest) {
  constexpr size_t kFewestUnsettled = 1 << 16;
  if (digest == kNullKey) return;
  digests_.push_back(digest);
  // References repeat their keys many times over.
  if (digests_.size() > 2 * settled_ + kFewestUnsettled) settle();
}

void KeySet::settle() {
  if (settled_ == digests_.size()) return;
  std::sort(digests_.begin(), digests_.end());
  const auto end = std::unique(digests_.begin(), digests_.end());
  repeats_ += digests_.end() - end;
  digests_.erase(end, digests_.end());
  settled_ = digests_.size();
}

bool KeySet::contains(Digest digest) const {
  return std::binary_search(digests_.begin(), digests_.end(), digest);
}

}  // namespace maskfile::sets
