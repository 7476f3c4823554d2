#include "sets/dump/block_finder.h"

#include "base/text.h"
#include "sets/dump/dump_reader.h"

namespace maskfile::sets {

struct BlockFinder::Reading {
  explicit Reading(const BlockFinder& finder)
      : input(open_input(finder.path_, finder.encoding_)),
        reader(*input, finder.name_, true, finder.max_statement_size_) {}

  std::unique_ptr<Input> input;
  DumpReader reader;
  uint64_t line = 0;  // of the latest block
};

BlockFinder::BlockFinder(std::string path, std::string name, std::string encoding, size_t max_statement_size)
    : path_(std::move(path)),
      name_(std::move(name)),
      encoding_(std::move(encoding)),
      max_statement_size_(max_statement_size) {}

std::unique_ptr<Input> BlockFinder::open(uint64_t line) {
  const std::scoped_lock lock(mutex_);
  if (reading_.use_count() != 1 || reading_->line >= line) reading_ = std::make_shared<Reading>(*this);
  reading_->line = line;
  while (const std::optional<DumpPiece> piece = reading_->reader.next()) {
    if (piece->block && piece->line == line) return reading_->reader.open_block(*piece->block, reading_);
  }
  throw Error(Status::kIo,
              concat(printable(name_), " changed during the run; run again once its sender has finished"));
}

}  // namespace maskfile::sets
