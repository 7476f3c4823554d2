#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "sets/dump/dump_text.h"
#include "sql/schema.h"

namespace maskfile::sets {

struct CopyBlock {
  sql::Name table;
  std::vector<std::string> columns;
};

// One statement of a dump, with the comments before it.
struct DumpPiece {
  std::string_view text;  // valid until the reader is used again
  uint64_t line = 0;      // of the statement
  sql::Statement statement;
  std::optional<CopyBlock> block;  // if it is a COPY, whose rows follow
};

// Takes pg_dump's plain format apart as a stream. The pieces and the blocks' rows, in order, are the whole
// dump. It throws an Error at data in any other form, and if the dump was cut off.
class DumpReader {
 public:
  // Unless `input` was opened with a stated encoding, a dump that is not in UTF-8 is refused.
  DumpReader(Input& input, const std::string& name, bool states_encoding, size_t max_statement_size);

  // Passes over any rows that were not read. Nothing at the end.
  std::optional<DumpPiece> next();
  // After a piece with a block: its rows as a delimited file in the postgres dialect, under a names row that
  // stands for the line of the COPY. The reader must outlive it, which holding `owner` may see to.
  std::unique_ptr<Input> open_block(const CopyBlock& block, std::shared_ptr<void> owner = nullptr);

  // What the statements so far have defined.
  const sql::Schema& schema() const { return schema_; }
  // Such as `dump.sql, line 12`.
  std::string place(uint64_t line) const;

 private:
  void check_start();
  void skip_rows();
  DumpPiece take(size_t size);
  DumpPiece take_end_of_rows();
  sql::Statement scan();
  CopyBlock read_copy(const DumpPiece& piece) const;
  void check_encoding(const DumpPiece& piece) const;
  [[noreturn]] void fail(uint64_t line, const Fault& fault) const;

  DumpText text_;
  bool states_encoding_;
  size_t max_statement_size_;
  sql::Schema schema_;
  bool has_started_ = false;
  bool awaits_end_of_rows_ = false;
  bool awaits_last_comment_ = false;
};

// The iconv name of the encoding that the start of a dump states; empty for UTF-8.
std::string encoding_stated_in(std::string_view start);

}  // namespace maskfile::sets
