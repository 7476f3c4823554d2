#pragma once

#include <span>
#include <vector>

#include "engine/totals/amounts.h"
#include "engine/totals/ledger.h"

namespace maskfile {

// Books a chunk's amounts in its turn, and verifies and rewrites the totals that its records hold.
class Totals {
 public:
  Totals(const Plan& plan, Reader& reader, Originals& originals, Masking& masking, Amounts& amounts);

  // Takes the records before `stop`. A failure is a fatal problem.
  void settle(Chunk& chunk, RecordId stop, Ledger& ledger, Tally& tally);

 private:
  using Entry = Amounts::Entry;

  // The totals that a layout's records have a part in, besides their entries.
  struct Role {
    std::vector<uint32_t> counts;
    std::vector<uint32_t> restarts;
    std::vector<uint32_t> closes;
    std::vector<Slot> hands_on;  // its masked fields that totals read from it as a parent
  };

  bool book(Chunk& chunk, const Entry& entry, Ledger& ledger);
  bool book_late(Chunk& chunk, Entry& entry, Ledger& ledger);
  void reject_overflow(Chunk& chunk, RecordId record, uint32_t total) const;
  bool settle_record_with_totals(Chunk& chunk, RecordId record, std::span<Entry> entries, Ledger& ledger,
                                 Tally& tally);
  bool close(Chunk& chunk, RecordId record, uint32_t id, Ledger& ledger, Tally& tally);

  const Plan& plan_;
  Reader& reader_;
  Originals& originals_;
  Masking& masking_;
  Amounts& amounts_;
  std::vector<Role> roles_;  // by layout
  Buffer text_;
};

}  // namespace maskfile
