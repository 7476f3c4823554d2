#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string>

#include "io/descriptor.h"
#include "io/destination.h"
#include "io/output.h"
#include "io/temporary_name.h"

namespace maskfile::io {

// A regular file that is written beside its destination and takes its name only when complete.
class StagedFile final : public Output {
 public:
  // A nameless file vanishes even if the program is killed, but not every file system has them.
  enum class Staging { kNamelessIfPossible, kNamed };

  // `name` is for errors.
  StagedFile(Destination destination, std::string name, Secrecy secrecy,
             Staging staging = Staging::kNamelessIfPossible);

  void write(std::string_view bytes) override;
  void sync() override;
  void commit() override;
  uint64_t stored_size() const override { return size_; }
  // Like commit(), but false if the name is taken.
  bool commit_as_new();
  // By which this process can read what has been written, until commit().
  std::string staged_path() const;

 private:
  void open_nameless(mode_t mode);
  void inherit_permissions(const struct stat& old) const;
  bool link_as(const std::string& path) const;
  void sync_folder() const;
  [[noreturn]] void fail() const;

  Destination destination_;
  std::string name_;
  std::optional<TemporaryName> temporary_;
  Descriptor file_;
  uint64_t size_ = 0;
  uint64_t sent_to_disk_ = 0;
  bool synced_ = false;
};

}  // namespace maskfile::io
