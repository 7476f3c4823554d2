// The new folder is built beside its destination, inside a hidden one, and the two change places in one
// rename. The older folder then goes with the hidden one. So that this never costs anyone a file, each file
// that is written here carries an extended attribute with its size and time, and an older folder may hold
// only such files and those that are about to be replaced by name.
#include "sets/folder/staged_folder.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "base/text.h"
#include "io/descriptor.h"
#include "sets/folder/listing.h"

namespace maskfile::sets {
namespace {

constexpr const char* kStampAttribute = "user.maskfile";

std::string stamp_of(const struct stat& facts) {
  return concat(facts.st_size, ' ', facts.st_mtim.tv_sec, '.', facts.st_mtim.tv_nsec);
}

bool is_as_maskfile_wrote_it(const std::string& path) {
  struct stat facts = {};
  char stamp[64];
  const ssize_t size = lgetxattr(path.c_str(), kStampAttribute, stamp, sizeof stamp);
  return size > 0 && lstat(path.c_str(), &facts) == 0 && stamp_of(facts) == std::string_view(stamp, size);
}

// It needs no staging of its own, and reaches the disk with the whole folder.
class FileInFolder final : public Output {
 public:
  FileInFolder(io::Descriptor file, std::string name) : file_(std::move(file)), name_(std::move(name)) {
    if (!file_.is_open()) throw io::write_error(name_, errno);
  }

  void write(std::string_view bytes) override {
    file_.write_all(bytes, name_);
    size_ += bytes.size();
  }
  uint64_t stored_size() const override { return size_; }
  void sync() override {}
  void commit() override {
    struct stat facts = {};
    if (fstat(file_.number(), &facts) != 0) throw io::write_error(name_, errno);
    const std::string stamp = stamp_of(facts);
    // Where there are no attributes, the file only counts as someone else's.
    fsetxattr(file_.number(), kStampAttribute, stamp.data(), stamp.size(), 0);
    file_ = io::Descriptor();
  }

 private:
  io::Descriptor file_;
  std::string name_;
  uint64_t size_ = 0;
};

std::string parent_of(const std::string& path) {
  return std::filesystem::path(path).parent_path();
}

}  // namespace

StagedFolder::StagedFolder(const std::string& path, std::set<std::string> files, Secrecy secrecy)
    : name_(printable(path)), files_(std::move(files)), secrecy_(secrecy) {
  std::error_code error;
  path_ = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  if (error) throw io::write_error(name_, error.value());
  if (path_.size() > 1 && path_.ends_with('/')) path_.pop_back();
  struct stat older = {};
  replaces_ = lstat(path_.c_str(), &older) == 0;
  if (replaces_) {
    struct statx facts = {};
    statx(AT_FDCWD, path_.c_str(), 0, 0, &facts);
    if (!S_ISDIR(older.st_mode))
      throw Error(Status::kUsage,
                  concat(name_, " is a file, but a set is written to a folder; choose another name"));
    if ((facts.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0 || lies_in(".", path_)) {
      throw Error(Status::kUsage,
                  concat(name_, " is a mount point or holds the current folder, so it cannot be ",
                         "replaced in one step; name a new folder inside it"));
    }
    if (faccessat(AT_FDCWD, path_.c_str(), W_OK, AT_EACCESS) != 0) throw io::write_error(name_, errno);
    refuse_to_lose_files();
  }
  std::filesystem::create_directories(parent_of(path_), error);
  hidden_.emplace(parent_of(path_));
  if (mkdir(hidden_->path().c_str(), 0700) != 0) throw io::write_error(name_, errno);
  if (mkdir(staged_path().c_str(), secrecy == Secrecy::kOwnerOnly ? 0700 : 0777) != 0)
    throw io::write_error(name_, errno);
  if (replaces_ && secrecy != Secrecy::kOwnerOnly) {
    const bool keeps_group = chown(staged_path().c_str(), older.st_uid, older.st_gid) == 0 ||
                             chown(staged_path().c_str(), static_cast<uid_t>(-1), older.st_gid) == 0;
    chmod(staged_path().c_str(), older.st_mode & (keeps_group ? 07777 : 0707));
  }
  make_folders();
}

void StagedFolder::refuse_to_lose_files() const {
  for (const ListedFile& file : list_files(path_, Links::kListed)) {
    if (file.is_regular && (files_.contains(file.path) || is_as_maskfile_wrote_it(path_in(path_, file.path))))
      continue;
    throw Error(Status::kUsage,
                concat(name_, " would be replaced as a whole, but it holds ", in_quotes(file.path),
                       ", which is not known to be maskfile's; move that away, or choose another folder"));
  }
}

void StagedFolder::make_folders() const {
  std::set<std::string> folders;  // each sorts before those inside it
  for (const std::string& file : files_) {
    for (size_t slash = 0; (slash = file.find('/', slash + 1)) != file.npos;)
      folders.insert(file.substr(0, slash));
  }
  for (const std::string& folder : folders) {
    if (mkdir(path_in(staged_path(), folder).c_str(), 0777) != 0) throw io::write_error(name_, errno);
  }
}

std::unique_ptr<Output> StagedFolder::create(const std::string& file) const {
  std::string name = path_in(name_, printable(file));
  mode_t mode = secrecy_ == Secrecy::kOwnerOnly ? 0600 : 0666;
  // A file that its owner has closed to others stays so.
  if (struct stat older = {}; replaces_ && stat(path_in(path_, file).c_str(), &older) == 0)
    mode &= older.st_mode | 0600;
  return std::make_unique<FileInFolder>(
      io::Descriptor::open(path_in(staged_path(), file), O_WRONLY | O_CREAT | O_EXCL, mode), std::move(name));
}

// One call for the file system costs far less than one for each of a thousand files.
void StagedFolder::sync() const {
  const io::Descriptor folder = io::Descriptor::open(staged_path(), O_RDONLY | O_DIRECTORY);
  if (!folder.is_open() || (syncfs(folder.number()) != 0 && errno != ENOSYS))
    throw io::write_error(name_, errno);
}

void StagedFolder::commit() {
  // The run may have been long.
  if (is_folder(path_)) refuse_to_lose_files();
  const bool is_in_place =
      is_folder(path_) ? swap_with_older() : std::rename(staged_path().c_str(), path_.c_str()) == 0;
  if (!is_in_place) throw io::write_error(name_, errno);
  if (const io::Descriptor parent = io::Descriptor::open(parent_of(path_), O_RDONLY); parent.is_open())
    fsync(parent.number());
  hidden_.reset();
}

bool StagedFolder::swap_with_older() const {
  const std::string staged = staged_path();
  if (renameat2(AT_FDCWD, staged.c_str(), AT_FDCWD, path_.c_str(), RENAME_EXCHANGE) == 0) return true;
  // NFS cannot exchange, so the name is free for a moment. The older folder waits where no signal removes it.
  const std::string aside = hidden_->path() + ".old";
  if (std::rename(path_.c_str(), aside.c_str()) != 0) return false;
  const bool is_in_place = std::rename(staged.c_str(), path_.c_str()) == 0;
  const int error = errno;
  std::rename(aside.c_str(), is_in_place ? staged.c_str() : path_.c_str());
  errno = error;
  return is_in_place;
}

}  // namespace maskfile::sets
