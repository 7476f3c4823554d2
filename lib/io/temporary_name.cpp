#include "io/temporary_name.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstring>
#include <random>

#include "base/text.h"
#include "io/descriptor.h"
#include "io/files.h"

namespace maskfile {
namespace {

// A signal handler may neither lock nor follow a pointer that another thread can free, hence fixed slots.
struct TemporarySlot {
  std::atomic<bool> taken;
  std::atomic<bool> filled;
  char path[PATH_MAX];
};
TemporarySlot temporary_slots[72];

// By system calls alone, since a signal handler may not allocate.
void remove_tree(int parent, const char* name) {
  if (unlinkat(parent, name, 0) == 0) return;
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
        if (inner != "." && inner != "..") remove_tree(folder, entry->d_name);
      }
    }
  }
  close(folder);
}

void remove_temporaries_and_end(int signal_number) {
  for (const TemporarySlot& slot : temporary_slots) {
    if (slot.filled) remove_tree(AT_FDCWD, slot.path);
  }
  // Dying of the signal tells the parent what happened.
  signal(signal_number, SIG_DFL);
  raise(signal_number);
  sigset_t own;
  sigemptyset(&own);
  sigaddset(&own, signal_number);
  pthread_sigmask(SIG_UNBLOCK, &own, nullptr);
  // The first process of a container is immune to its own signals.
  _exit(128 + signal_number);
}

}  // namespace

void install_signal_handlers() {
  struct sigaction action = {};
  action.sa_handler = remove_temporaries_and_end;
  sigfillset(&action.sa_mask);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup it stays ignored.
  if (signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

namespace io {

TemporaryName::TemporaryName(const std::string& folder) {
  std::random_device random;
  path_ = concat(folder, "/.maskfile-", uint64_t{random()} << 32 | random(), ".tmp");
  if (path_.size() >= PATH_MAX) throw write_error(printable(folder), ENAMETOOLONG);
  while (temporary_slots[slot_].taken.exchange(true)) {
    if (++slot_ == std::size(temporary_slots)) throw write_error(printable(folder), EMFILE);
  }
  std::memcpy(temporary_slots[slot_].path, path_.c_str(), path_.size() + 1);
  temporary_slots[slot_].filled = true;
}

TemporaryName::~TemporaryName() {
  remove_tree(AT_FDCWD, path_.c_str());
  temporary_slots[slot_].filled = false;
  temporary_slots[slot_].taken = false;
}

}  // namespace io
}  // namespace maskfile
