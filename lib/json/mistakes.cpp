#include "json/mistakes.h"

#include "base/error.h"
#include "base/text.h"

namespace maskfile {

void Mistakes::add(const std::string& path, const std::string& message) {
  std::string line = printable(concat(path, ": ", message));
  if (known_.insert(line).second) lines_.push_back(std::move(line));
}

void Mistakes::throw_if_any(const std::string& file) const {
  constexpr size_t kMostShown = 200;
  if (lines_.empty()) return;
  if (lines_.size() == 1) throw Error(Status::kUsage, concat(printable(file), ": ", lines_[0]));
  std::string message = concat(printable(file), " has ", lines_.size(), " mistakes:");
  for (size_t i = 0; i < lines_.size() && i < kMostShown; ++i) message += concat("\n  ", lines_[i]);
  if (lines_.size() > kMostShown) message += concat("\n  and ", lines_.size() - kMostShown, " more");
  throw Error(Status::kUsage, message);
}

}  // namespace maskfile
