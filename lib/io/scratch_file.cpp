#include "io/scratch_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "base/text.h"
#include "io/temporary_name.h"

namespace maskfile {

ScratchFile::ScratchFile() {
  constexpr mode_t kOwnerOnly = 0600;
  const char* const chosen = std::getenv("TMPDIR");
  const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  name_ = concat("a temporary file in ", printable(folder), " (TMPDIR chooses the folder)");
#ifdef O_TMPFILE
  file_ = io::Descriptor::open(folder, O_TMPFILE | O_RDWR, kOwnerOnly);
#endif
  if (file_.is_open()) return;
  const io::TemporaryName name(folder);
  file_ = io::Descriptor::open(name.path(), O_RDWR | O_CREAT | O_EXCL, kOwnerOnly);
  if (!file_.is_open()) throw io::write_error(name_, errno);
}

void ScratchFile::write_at(uint64_t offset, std::string_view bytes) const {
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pwrite(file_.number(), bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) throw io::write_error(name_, errno);
    if (count > 0) done += count;
  }
}

void ScratchFile::read_at(uint64_t offset, std::span<char> bytes) const {
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pread(file_.number(), bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    if (count == 0 || (count < 0 && errno != EINTR)) throw io::read_error(name_, count == 0 ? EIO : errno);
    if (count > 0) done += count;
  }
}

std::string ScratchFile::path() const {
  return concat("/dev/fd/", file_.number());
}

}  // namespace maskfile
