#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "io/output.h"
#include "io/temporary_name.h"

namespace maskfile::sets {

// A folder that is filled under a hidden name and takes its own in one step, in place of an older one.
// Destroyed before commit(), it leaves nothing behind and the older one as it was.
class StagedFolder {
 public:
  // `files` are all the paths that it will hold. Throws a usage error if an older folder holds a file with
  // another path that maskfile did not write, since that would be lost.
  StagedFolder(const std::string& path, std::set<std::string> files, Secrecy secrecy = Secrecy::kOrdinary);

  // Where the folder is until commit().
  std::string staged_path() const { return hidden_->path() + "/new"; }
  // One of the files, as its bytes are stored. May be called from any thread.
  std::unique_ptr<Output> create(const std::string& file) const;
  // Does all that can still fail for lack of space.
  void sync() const;
  void commit();

 private:
  void refuse_to_lose_files() const;
  void make_folders() const;
  bool swap_with_older() const;

  std::string name_;  // for errors
  std::string path_;  // with links followed
  std::set<std::string> files_;
  Secrecy secrecy_;
  bool replaces_ = false;
  std::optional<io::TemporaryName> hidden_;
};

}  // namespace maskfile::sets
