#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "formats/mainframe/code_page.h"
#include "init/draft.h"

namespace maskfile::init {

// A way in which a file of COBOL records may be divided.
struct RecordDivision {
  enum class Kind { kDescriptors, kLines, kOneLength };

  Kind kind = Kind::kOneLength;
  // For lines: how many bytes of each are taken unread, since a binary one may look like a line end.
  size_t length = 0;
};

// The data that goes with a copybook, as its own bytes. Its start is held in memory.
class RecordFile {
 public:
  using Visit = std::function<bool(std::string_view record)>;  // false to stop

  // Assumes IBM037 if no encoding is stated and the bytes look like EBCDIC.
  explicit RecordFile(const DraftRequest& request);

  const std::string& encoding() const { return encoding_.name; }
  const mainframe::CodePage& page() const { return *page_; }

  // Returns how many bytes at the end make no record, if the file is held whole.
  size_t read_start(const RecordDivision& division, const Visit& visit) const;
  // False of a long pipe, whose start is all that can be read.
  bool can_read_all() const { return is_whole_ || can_reopen_; }
  void read_all(const RecordDivision& division, const Visit& visit) const;
  std::unique_ptr<Input> open() const;

 private:
  // Removes the records from `bytes`. False if `visit` stopped it.
  bool divide(std::string_view& bytes, bool at_end, const RecordDivision& division, const Visit& visit) const;

  std::string path_;
  StatedEncoding encoding_;
  std::string start_;
  bool is_whole_ = false;
  bool can_reopen_ = false;
  std::optional<mainframe::CodePage> page_;
};

}  // namespace maskfile::init
