#pragma once

#include <atomic>
#include <map>
#include <string>

#include "engine/selector.h"
#include "sets/data_set.h"
#include "sets/dump/dump_reader.h"

namespace maskfile::sets {

// A masked key may lie above the value that the dump gives its sequence, and the first new row could then
// take a key that is in use. So the setval of such a sequence is raised to the highest masked key.
class Sequences {
 public:
  // Adds to `selector`, which may be empty, what notes the highest masked keys of the block.
  SelectorMaker watch(const CopyBlock& block, const Table& table, const sql::Schema& schema,
                      SelectorMaker selector);
  // The piece's text, with its number raised if it is a setval that needs that.
  std::string raise(const DumpPiece& piece);
  // Statements for the sequences that were set before their rows came.
  std::string raise_the_rest() const;

 private:
  struct Sequence {
    std::atomic<int64_t> highest = INT64_MIN;
    std::string spelling;  // as its setval names it, once that has passed
    int64_t set_to = 0;
  };
  class Watcher;

  std::map<std::string, Sequence> sequences_;
};

}  // namespace maskfile::sets
