#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engine/job.h"
#include "engine/originals.h"

namespace maskfile {

// Runs each target's rule over its column of a chunk, and has the format spell the results.
class Masking final : public Context {
 public:
  Masking(const Plan& plan, Reader& reader, Originals& originals);

  // Gathers the cells and gives each its new bytes, totals aside. Rejects the records with an invalid value.
  void run(Chunk& chunk);
  // Returns why the file cannot hold the total, or null.
  const Fault* set_total(CellId id, std::string_view text);
  // Adds the chunk's values to the counts, by target.
  void count(std::span<ValueCounts> counts) const;
  // Adds which fields were asked for by masked(), and found, by slot.
  void note_presences(std::span<Presence> presences) const;

  const Cells& cells() const { return cells_; }
  // By cell: what stands in its span in the output.
  std::span<const std::string_view> written() const { return written_; }
  // The cell's result, before quotes and padding. For a cell that nothing changes, its value.
  std::string_view result(CellId id) const {
    const Cell& cell = cells_.all()[id];
    return lanes_[cell.target].results.text(cell.index);
  }
  // Why its rule gave none, or null.
  const Fault* fault(CellId id) const {
    const Cell& cell = cells_.all()[id];
    return lanes_[cell.target].results.fault(cell.index);
  }
  Marks marks(CellId id) const {
    const Cell& cell = cells_.all()[id];
    return lanes_[cell.target].results.marks(cell.index);
  }
  const Results& results_of(TargetId target) const { return lanes_[target].results; }
  std::string_view value(CellId id) const;
  // The cells that share bytes with the span, as a range of ids.
  std::pair<CellId, CellId> cells_within(RecordId record, Span span);

  void read(OperandId operand, std::span<const CellId> cells, std::span<Reading> out) override;
  Decision test(ConditionId condition, CellId cell) override;
  Reading original(FieldId field, CellId cell) override;
  Reading masked(FieldId field, CellId cell) override;
  const Fault* refusal(CellId cell, std::string_view result, Marks marks) override;
  size_t result_limit() const override;

 private:
  enum class Progress : uint8_t { kWaiting, kRunning, kDone };

  struct Lane {
    Rule rule;  // empty if it shares another target's
    Results results;
    Progress progress = Progress::kWaiting;
    uint64_t unchanged = 0;
  };

  void start(Chunk& chunk);
  void within_result_limit(TargetId target, const std::function<void()>& work) const;
  void mask_runs();
  void mask_run(const Cells::Run& run, ValueCounts& counts);
  void count(TargetId target, ValueCounts& counts) const;
  Reading masked_in(RecordId record, FieldId field);
  void apply_rule(TargetId target);
  void spell_column(TargetId target);
  std::string field_name_of(const Cell& cell);
  const Fault* spell(CellId id, std::string_view result, Marks marks);
  RecordId record_of(CellId cell) const { return cells_.all()[cell].record; }

  const Plan& plan_;
  Reader& reader_;
  Originals& originals_;
  Chunk* chunk_ = nullptr;
  Cells cells_;
  std::vector<Lane> lanes_;  // by target
  std::vector<std::string_view> written_;
  std::vector<CellId> first_cells_;  // by record, and one more; made when first needed
  std::vector<Presence> presences_ = std::vector<Presence>(plan_.file.slots.size());
  Buffer scratch_;
  Arena arena_;

  // For runs: see masking_runs.cpp.
  std::unique_ptr<Masking> slices_;
  Masking* whole_ = this;  // that has the record's other cells
  Buffer run_bytes_;
  std::vector<ValueCounts> run_counts_;  // by run
};

}  // namespace maskfile
