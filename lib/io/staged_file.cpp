#include "io/staged_file.h"

#include <fcntl.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

#include <cerrno>
#include <cstdio>

#include "base/text.h"

namespace maskfile::io {
namespace {

constexpr mode_t kOwnerOnlyMode = 0600;

std::string path_of_open_file(const Descriptor& file) {
  return concat("/proc/self/fd/", file.number());
}

// With an access list the group's bits are only its upper bound, so the mode alone would widen access.
void copy_access_list([[maybe_unused]] const std::string& from, [[maybe_unused]] const Descriptor& to) {
#ifdef __linux__
  constexpr const char* kAttribute = "system.posix_acl_access";
  std::string list(XATTR_SIZE_MAX, '\0');
  const ssize_t size = getxattr(from.c_str(), kAttribute, list.data(), list.size());
  if (size > 0) {
    fsetxattr(to.number(), kAttribute, list.data(), size, 0);
  } else {
    fremovexattr(to.number(), kAttribute);
  }
#endif
}

}  // namespace

StagedFile::StagedFile(Destination destination, std::string name, Secrecy secrecy, Staging staging)
    : destination_(std::move(destination)), name_(std::move(name)) {
  struct stat old = {};
  const bool replaces = stat(destination_.path.c_str(), &old) == 0;
  const mode_t mode = replaces || secrecy == Secrecy::kOwnerOnly ? kOwnerOnlyMode : 0666;
  if (staging == Staging::kNamelessIfPossible) open_nameless(mode);
  if (!file_.is_open()) {
    file_ =
        Descriptor::open(temporary_.emplace(destination_.folder).path(), O_WRONLY | O_CREAT | O_EXCL, mode);
    if (!file_.is_open()) fail();
  }
  if (secrecy == Secrecy::kOwnerOnly) {
    fchmod(file_.number(), kOwnerOnlyMode);
  } else if (replaces) {
    inherit_permissions(old);
  }
}

void StagedFile::open_nameless([[maybe_unused]] mode_t mode) {
#ifdef O_TMPFILE
  file_ = Descriptor::open(destination_.folder, O_TMPFILE | O_WRONLY, mode);
  // Without /proc it could never be given a name.
  if (file_.is_open() && access(path_of_open_file(file_).c_str(), F_OK) != 0) file_ = Descriptor();
#endif
}

void StagedFile::inherit_permissions(const struct stat& old) const {
  const bool keeps_group = fchown(file_.number(), old.st_uid, old.st_gid) == 0 ||
                           fchown(file_.number(), static_cast<uid_t>(-1), old.st_gid) == 0;
  mode_t mode = old.st_mode & 0777;
  // Another group gets no more than everyone had.
  if (!keeps_group) mode &= ~S_IRWXG | (mode & S_IRWXO) << 3;
  copy_access_list(destination_.path, file_);
  fchmod(file_.number(), mode);
}

void StagedFile::write(std::string_view bytes) {
  file_.write_all(bytes, name_);
  size_ += bytes.size();
  synced_ = false;
#ifdef SYNC_FILE_RANGE_WRITE
  // The disk works while we do, which leaves little for the last fsync. In memory this does nothing.
  constexpr uint64_t kStride = 8 << 20;
  if (const uint64_t whole = size_ - size_ % kStride; whole != sent_to_disk_) {
    sync_file_range(file_.number(), sent_to_disk_, whole - sent_to_disk_, SYNC_FILE_RANGE_WRITE);
    sent_to_disk_ = whole;
  }
#endif
}

void StagedFile::sync() {
  if (!synced_ && fsync(file_.number()) != 0 && errno != EINVAL && errno != ENOTSUP) fail();
  synced_ = true;
}

void StagedFile::commit() {
  sync();
  // A link cannot replace a file, so only then is a nameless file ever seen under a temporary name.
  if (!temporary_ && !link_as(destination_.path)) {
    if (errno != EEXIST || !link_as(temporary_.emplace(destination_.folder).path())) fail();
  }
  if (temporary_ && std::rename(temporary_->path().c_str(), destination_.path.c_str()) != 0) fail();
  temporary_.reset();
  sync_folder();
}

bool StagedFile::commit_as_new() {
  sync();
  if (link_as(destination_.path)) {
    temporary_.reset();
    sync_folder();
    return true;
  }
  // Where there are no hard links, an empty file claims the name.
  if (errno != EEXIST &&
      Descriptor::open(destination_.path, O_WRONLY | O_CREAT | O_EXCL, kOwnerOnlyMode).is_open()) {
    commit();
    return true;
  }
  if (errno != EEXIST) fail();
  return false;
}

std::string StagedFile::staged_path() const {
  return temporary_ ? temporary_->path() : path_of_open_file(file_);
}

bool StagedFile::link_as(const std::string& path) const {
  const std::string own =
      temporary_ && temporary_->path() != path ? temporary_->path() : path_of_open_file(file_);
  return linkat(AT_FDCWD, own.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

// The file is in place by now, so a folder that cannot be synced is no reason to report failure.
void StagedFile::sync_folder() const {
  const Descriptor folder = Descriptor::open(destination_.folder, O_RDONLY | O_DIRECTORY);
  if (folder.is_open()) fsync(folder.number());
}

void StagedFile::fail() const {
  throw write_error(name_, errno);
}

}  // namespace maskfile::io
