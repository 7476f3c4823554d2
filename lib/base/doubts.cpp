#include "base/doubts.h"

namespace maskfile {

void Doubts::raise(Doubt doubt, Status status, const std::string& message) {
  if (refuses_) throw Error(status, message);
  const uint32_t bit = uint32_t{1} << static_cast<unsigned>(doubt);
  if ((warned_ & bit) == 0 && warn_) warn_(message + " (\"version\": 2 refuses this)");
  warned_ |= bit;
}

}  // namespace maskfile
