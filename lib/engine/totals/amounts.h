#pragma once

#include <span>
#include <vector>

#include "engine/totals/output_fields.h"

namespace maskfile {

// Reads what a chunk's records add to the control totals, before and after masking. This is most of the work
// of totals, and all workers do it at once.
class Amounts {
 public:
  // What one record adds to one total.
  struct Entry {
    Decimal input;
    Decimal output;
    const Term* term = nullptr;
    uint32_t total = 0;
    RecordId record = 0;
    bool is_counted = false;  // its `when` holds, in the input or in the output
    bool is_lost = false;
    bool uses_comma = false;  // as its decimal mark
  };
  // The same for the usual case: a masked field that is a short number before and after.
  // Gain: it halves the cost of a sum, from 17% to 9% more instructions than a job with no totals.
  struct ShortEntry {
    int64_t input = 0;
    int64_t output = 0;
    RecordId record = 0;
    uint16_t total = 0;
    uint16_t scale = 0;
  };

  Amounts(const Plan& plan, Reader& reader, Originals& originals, Masking& masking);

  // Rejects the records whose amounts are no numbers. Those of `misshapen` records, in order, are not read.
  void read(Chunk& chunk, std::span<const RecordId> misshapen);
  // The output side of a record that holds totals, which is known only once they are rewritten, or of a term
  // that reads a parent's masked field. False if the record was rejected for it.
  bool read_late(Chunk& chunk, Entry& entry, ParentOutputs* parents);
  // Notes what the output holds in these slots of a parent: nothing, if the parent is left out.
  void hand_on(const Chunk& chunk, RecordId parent, std::span<const Slot> slots, ParentOutputs& parents);

  // Both in the order of the records. A term that counts every record of its layout has entries only for
  // records that hold totals.
  std::span<Entry> entries() { return entries_; }
  std::span<const ShortEntry> short_entries() const { return short_entries_; }

 private:
  struct Share {
    const Term* term;
    uint32_t total;
    size_t cursor = 0;  // in the column of the term's target
  };
  struct Amount {
    Decimal value;
    bool is_counted = false;
    bool is_sound = true;
    bool uses_comma = false;
  };

  bool read_short(RecordId record, Share& share);
  void read_entry(Chunk& chunk, RecordId id, const Share& share);
  Amount read_amount(Chunk& chunk, RecordId record, const Term& term, bool of_output,
                     ParentOutputs* parents = nullptr);

  const Plan& plan_;
  Originals& originals_;
  Masking& masking_;
  OutputFields output_;
  std::vector<std::vector<Share>> shares_;  // by layout
  std::vector<bool> holds_totals_;          // by layout
  std::vector<Entry> entries_;
  std::vector<ShortEntry> short_entries_;
  std::span<const RecordId> misshapen_;
};

}  // namespace maskfile
