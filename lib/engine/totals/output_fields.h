#pragma once

#include "engine/masking.h"
#include "engine/totals/parent_outputs.h"

namespace maskfile {

// A record's fields as the output will hold them, which is what a control total must agree with.
class OutputFields final : public filter::Fields {
 public:
  OutputFields(const Plan& plan, Reader& reader, Originals& originals, Masking& masking)
      : plan_(plan), reader_(reader), originals_(originals), masking_(masking) {}

  void start(const Chunk& chunk);
  // Could any of these read differently than in the input?
  bool changes(RecordId record, std::span<const Slot> slots);
  // A dropped field is null in an amount, lest the total disclose it, and itself in a condition. Only in
  // the chunk's turn are there `parents`, and only then may a parent's masked field be read.
  OutputFields& of(RecordId record, bool hides_dropped, ParentOutputs* parents = nullptr);

  std::string_view get(Slot slot) override;
  std::string_view glance(Slot slot) override {
    return reader_.value(record_, slot).fault != nullptr ? originals_.glance(slot) : get(slot);
  }

 private:
  // Where a slot lies in a record, and the cells there.
  struct Place {
    RecordId record = UINT32_MAX;
    Slot slot = 0;
    std::optional<Span> span;
    CellId first = 0;
    CellId last = 0;
  };

  const Place& find(RecordId record, Slot slot);
  std::string_view patched(Span span, CellId first, CellId last);
  std::string_view result_as_read(CellId cell) const;

  const Plan& plan_;
  Reader& reader_;
  Originals& originals_;
  Masking& masking_;
  const Chunk* chunk_ = nullptr;
  RecordId record_ = 0;
  bool hides_dropped_ = false;
  ParentOutputs* parents_ = nullptr;
  Place found_;  // the latest, since get() mostly asks for what changes() just did
  Buffer scratch_;
  Arena arena_;
};

}  // namespace maskfile
