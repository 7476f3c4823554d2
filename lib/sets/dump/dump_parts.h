#pragma once

#include "sets/dump/dump_reader.h"
#include "sets/parts.h"

namespace maskfile::sets {

// The part of a set that a dump's block is.
Part part_of_block(const SetInput& input, const DumpReader& reader, const DumpPiece& piece);
// The targets that may mask a column of the block.
std::vector<TargetId> targets_of_column(const Plan& plan, const CopyBlock& block, size_t column);
// Throws a usage error if the set's input is a folder.
std::unique_ptr<Input> open_dump(const SetInput& input);

// The blocks of a dump, for those who have no use for its SQL.
class DumpParts {
 public:
  explicit DumpParts(const SetInput& input);

  std::optional<Part> next();
  // The rows of the part that next() gave last.
  std::unique_ptr<Input> open() { return reader_.open_block(block_); }

 private:
  const SetInput& input_;
  std::unique_ptr<Input> text_;
  DumpReader reader_;
  CopyBlock block_;
};

}  // namespace maskfile::sets
