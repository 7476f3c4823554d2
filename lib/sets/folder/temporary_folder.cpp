#include "sets/folder/temporary_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "base/text.h"
#include "io/descriptor.h"

namespace maskfile::sets {
namespace {

struct DoomedFolder {
  std::atomic<bool> is_set;
  char path[PATH_MAX];
};
DoomedFolder doomed_folders[3];
struct sigaction earlier_actions[NSIG];

// By system calls alone, since a signal handler may not allocate.
void remove_tree(int parent, const char* name) {
  const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (folder < 0) return;
  // Other threads may still be adding files while a handler runs.
  for (int attempts = 100; attempts != 0 && unlinkat(parent, name, AT_REMOVEDIR) != 0; --attempts) {
    alignas(dirent64) char entries[2048];
    lseek(folder, 0, SEEK_SET);
    for (ssize_t size = 0; (size = getdents64(folder, entries, sizeof entries)) > 0;) {
      for (ssize_t at = 0; at < size;) {
        const auto* entry = reinterpret_cast<const dirent64*>(entries + at);
        at += entry->d_reclen;
        const std::string_view inner = entry->d_name;
        if (inner != "." && inner != ".." && unlinkat(folder, entry->d_name, 0) != 0)
          remove_tree(folder, entry->d_name);
      }
    }
  }
  close(folder);
}

void remove_folders_first(int signal_number) {
  for (const DoomedFolder& folder : doomed_folders) {
    if (folder.is_set) remove_tree(AT_FDCWD, folder.path);
  }
  sigaction(signal_number, &earlier_actions[signal_number], nullptr);
  raise(signal_number);
}

void catch_ending_signals() {
  struct sigaction action = {};
  action.sa_handler = remove_folders_first;
  sigfillset(&action.sa_mask);
  for (const int signal_number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction now = {};
    sigaction(signal_number, nullptr, &now);
    if (now.sa_handler != SIG_IGN && now.sa_handler != remove_folders_first)
      sigaction(signal_number, &action, &earlier_actions[signal_number]);
  }
}

}  // namespace

TemporaryFolder::TemporaryFolder(const std::string& parent, const std::string& name)
    : path_(concat(parent, "/.maskfile-XXXXXX")) {
  while (doomed_folders[slot_].is_set) {
    if (++slot_ == std::size(doomed_folders)) throw io::write_error(name, EMFILE);
  }
  if (path_.size() >= PATH_MAX) throw io::write_error(name, ENAMETOOLONG);
  catch_ending_signals();
  if (mkdtemp(path_.data()) == nullptr) throw io::write_error(name, errno);
  std::memcpy(doomed_folders[slot_].path, path_.c_str(), path_.size() + 1);
  doomed_folders[slot_].is_set = true;
}

TemporaryFolder::~TemporaryFolder() {
  remove_tree(AT_FDCWD, path_.c_str());
  doomed_folders[slot_].is_set = false;
}

}  // namespace maskfile::sets
