#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/job.h"
#include "json/value.h"

namespace maskfile::init {

// A record's values, as read by a format that keeps them all.
struct Row {
  std::vector<std::string> cells;  // none for a bad record
  std::vector<std::string> paths;  // of the cells, in JSON Lines
  std::vector<bool> are_numbers;   // the same: whether each is written without quotes
  std::string text;                // in fixed width

  size_t filled() const;
};

// The file that `init` studies. Its start is held in memory, so that even a pipe can be tried in several
// ways.
class Sample {
 public:
  Sample(std::string path, std::string name, std::string encoding, const Limits& limits,
         std::function<std::unique_ptr<Input>()> open = {});

  const std::string& name() const { return name_; }
  const std::string& stated_encoding() const { return stated_encoding_; }
  const Encoding& encoding() const { return input_->encoding(); }
  // No encoding was stated, it is not UTF-8, and its first line does not claim to be.
  bool is_windows1252() const;
  // The first lines, in UTF-8 unless the encoding is assumed.
  std::string_view head() const { return std::string_view(held_).substr(0, head_size_); }

  struct Probe {
    std::vector<Row> rows;
    bool is_whole = false;  // the rows are all that the file has
    bool failed = false;    // what follows them cannot be read
  };
  // The first records, as the file keys in `dialect` divide them.
  Probe probe(const Json& dialect) const;
  // Every record. `visit` may take the row's contents.
  void read_all(const Json& dialect, const std::function<void(Row&)>& visit);

  // Too long to be held, but it can be read again.
  bool is_long_file() const { return !holds_all_ && is_file_; }
  // These two are for such a file: its first records, and its last few lines, each read as a record.
  void read_start(const Json& dialect, const std::function<void(Row&)>& visit) const;
  std::vector<Row> last_lines(const Json& dialect) const;

  // False of a long pipe, once read_all() has used it up.
  bool can_run() const { return holds_all_ || is_file_ || !is_used_; }
  // Masks the whole file by a format file, and writes nothing.
  void run(const Plan& plan, Tally& tally, Observer* observer = nullptr);
  void run_watched(const Plan& plan, Tally& tally,
                   const std::function<std::unique_ptr<ChunkObserver>()>& watch);
  // Masks head(), past any bad records.
  void run_start(const Plan& plan, Tally& tally, Observer& observer) const;
  // Reads it anew in another encoding. It must have had none, and not have been used.
  void set_encoding(const std::string& encoding);
  bool can_set_encoding() const { return !open_ && (holds_all_ || is_file_); }

 private:
  void hold_start();
  // False if the text cannot be read to its end.
  bool run_on(std::string_view text, const Plan& plan, Tally& tally, Observer& observer) const;
  void run_all(const Plan& plan, Tally& tally, const std::function<void(Job&)>& prepare);
  std::unique_ptr<Input> reopen() const { return open_ ? open_() : open_input(path_, stated_encoding_); }

  std::string path_;
  std::string name_;
  std::string stated_encoding_;
  Limits limits_;
  std::function<std::unique_ptr<Input>()> open_;
  std::unique_ptr<Input> input_;
  std::string held_;
  size_t head_size_ = 0;
  bool holds_all_ = false;
  bool is_file_;
  bool is_used_ = false;
};

// Past any BOMs: a file that was saved twice may have two.
std::string_view without_bom(std::string_view text);

// Under a random key.
Plan compile_draft(const Json& draft);

}  // namespace maskfile::init
