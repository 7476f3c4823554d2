#include "verify/search/original_reader.h"

#include <algorithm>
#include <unordered_map>

#include "engine/masking.h"
#include "verify/search/record_originals.h"
#include "verify/text/vocabulary.h"

namespace maskfile::verify {
namespace {

// A permutation of a million values or more leaves one in so many as it is; smaller ones leave none. What the
// rule keeps at either end, such as an area code, makes the number smaller. In units of
// SourceCounts::kCertain.
uint64_t chance_of_staying(const Phrase& value, const Phrase& result, bool is_permutation) {
  constexpr size_t kFewestDigits = 6;
  constexpr size_t kShortestKeptEnd = 3;
  if (value.size() != result.size() || (!value.is_number() && !is_permutation)) return 0;
  size_t digits = value.digits + value.letters() * 7 / 5;
  if (digits < kFewestDigits) return 0;
  const std::string_view a = value.symbols;
  const std::string_view b = result.symbols;
  const size_t start = std::mismatch(a.begin(), a.end(), b.begin()).first - a.begin();
  const size_t end = std::mismatch(a.rbegin(), a.rend(), b.rbegin()).first - a.rbegin();
  for (const size_t kept : {start, end}) {
    if (kept >= kShortestKeptEnd) digits -= std::min(kept, digits - kFewestDigits);
  }
  uint64_t chance = digits <= SourceCounts::kCertainDigits ? 1 : 0;
  for (; digits < SourceCounts::kCertainDigits; ++digits) chance *= 10;
  return chance;
}

// Such as `N/A` and `-`, which are the very values that "on_invalid": "keep" is meant for.
bool stands_for_no_value(const SplitText& value) {
  return value.size() == 0 || is_in(WordList::kPlaceholders, value.whole().symbols);
}

class OriginalReader final : public ChunkObserver {
 public:
  OriginalReader(SearchState& state, FileState& file, bool is_the_real_run)
      : state_(state),
        file_(file),
        table_(state.tables[file.table]),
        sources_(std::span(state.sources).subspan(table_.first_source, table_.table.masking->rules.size())),
        is_the_real_run_(is_the_real_run),
        writers_(state.borrow_writers()),
        originals_(state.index, writers_.originals),
        counts_(sources_.size()),
        records_(table_.original_records.size()) {}

  ~OriginalReader() override {
    state_.return_writers(writers_);
    const std::lock_guard lock(state_.mutex);
    for (size_t id = 0; id < counts_.size(); ++id) sources_[id].counts.add(counts_[id]);
    for (size_t id = 0; id < records_.size(); ++id) table_.original_records[id] += records_[id];
  }

  void before_turn(const ObservedChunk& observed) override {
    summaries_.clear();
    const std::span<const Cell> all_cells = observed.masking.cells().all();
    size_t next_cell = 0;
    for (RecordId id = 0; id < observed.chunk.records.size(); ++id) {
      const size_t first_cell = next_cell;
      while (next_cell < all_cells.size() && all_cells[next_cell].record == id) ++next_cell;
      const Record& record = observed.chunk.records[id];
      cells_ = {static_cast<CellId>(first_cell), static_cast<CellId>(next_cell)};
      const bool may_be_missing =
          record.state == RecordState::kBad && was_rejected_for_its_results(observed.masking);
      if (record.state != RecordState::kLive && record.state != RecordState::kFiltered && !may_be_missing)
        continue;
      ++records_[record.layout];
      fields_.clear();
      observed.reader.list(id, fields_);
      read_record(observed.masking, record.state == RecordState::kFiltered, may_be_missing);
    }
    originals_.end_chunk();
    if (!summaries_.empty()) block_ = state_.store.put(summaries_.view());
  }

  void in_turn(const ObservedChunk& /*observed*/) override {
    if (!summaries_.empty()) file_.records->append(std::exchange(block_, {}));
  }

 private:
  struct Prose {
    size_t original;
    std::string_view value;
    std::string_view result;
  };

  // A result that does not fit its field might have fitted under the job's own key. A child that has no fault
  // of its own goes with the parent before it.
  bool was_rejected_for_its_results(const Masking& masking) {
    if (is_the_real_run_ || cells_.first == cells_.second) return false;
    for (CellId id = cells_.first; id != cells_.second; ++id) {
      if (masking.cells().all()[id].target == Cell::kLiteral) continue;
      if (masking.fault(id) != nullptr) return last_reject_was_for_results_ = false;
      if (masking.written()[id].data() == nullptr) last_reject_was_for_results_ = true;
    }
    return last_reject_was_for_results_;
  }

  // Fields and cells both come in the order of their bytes.
  std::optional<CellId> cell_of(const Masking& masking, const ListedField& field) {
    const std::span<const Cell> cells = masking.cells().all();
    for (; cells_.first != cells_.second && cells[cells_.first].span.begin < field.span.end; ++cells_.first) {
      const Cell& cell = cells[cells_.first];
      if (cell.target == field.target && cell.span.end > field.span.begin) return cells_.first;
    }
    return std::nullopt;
  }

  void read_record(const Masking& masking, bool is_filtered, bool may_be_missing) {
    originals_.start();
    prose_.clear();
    summary_ = {.may_be_missing = may_be_missing ? 1U : 0U};
    uint64_t kept_hash = 0;
    for (const ListedField& field : fields_) {
      const Fate fate = field.target == kNoTarget ? Fate::kKept : sources_[field.target].fate;
      // Even a blank one is filled in.
      if (fate == Fate::kTotal)
        originals_.add_masked(0, table_.first_source + field.target, 0, summary_.values++);
      if (is_blank_value(field.value)) continue;
      if (fate == Fate::kKept) {
        kept_hash = hash_bytes(field.value, kept_hash);
        ++summary_.values;
      } else if (fate != Fate::kTotal) {
        value_.assign(field.value);
        ++counts_[field.target].values;
        const std::optional<CellId> cell = fate == Fate::kMasked ? cell_of(masking, field) : std::nullopt;
        if (cell) {
          read_masked(field, masking.result(*cell), masking.marks(*cell));
        } else if (fate == Fate::kMasked && !is_filtered) {
          originals_.add_masked(hash_of_value(value_), table_.first_source + field.target,
                                Original::kResultUnknown, summary_.values++);
          if (sources_[field.target].traits.keyed) seek(field, {});
        } else {
          seek(field, {});
        }
      }
    }
    if (is_filtered || summary_.values == 0) return;

    for (const Prose& prose : prose_) {
      value_.assign(prose.value);
      result_.assign(prose.result);
      originals_.mark_what_passes(prose.original, value_, result_);
    }
    const std::vector<OwnOriginal>& all = originals_.all();
    summary_.kept_hash = static_cast<uint32_t>(kept_hash);
    summary_.originals = all.size();
    summaries_.append({reinterpret_cast<const char*>(&summary_), sizeof summary_});
    summaries_.append({reinterpret_cast<const char*>(all.data()), all.size() * sizeof(OwnOriginal)});
  }

  void read_masked(const ListedField& field, std::string_view result, Marks marks) {
    if (is_blank_value(result)) return seek(field, {});
    const Source& source = sources_[field.target];
    SourceCounts& counts = counts_[field.target];
    result_.assign(result);
    const uint64_t hash = hash_of_value(value_);
    const uint64_t result_hash = hash_of_value(result_);
    summary_.results_hash += static_cast<uint32_t>(mix(result_hash, source.target));
    // What a rule such as clamp leaves as it is, the user has chosen to show.
    const bool stays = hash == result_hash;
    const uint32_t flags =
        (stays ? Original::kStays : 0U) |
        ((marks & kKeptInvalid) != 0 && !stands_for_no_value(value_) ? Original::kKeptInvalid : 0U);
    const size_t original =
        originals_.add_masked(hash, table_.first_source + field.target, flags, summary_.values++);
    if (result_.size() > 1 && !source.traits.masks_names && (stays || result.find(' ') != result.npos))
      prose_.push_back({original, field.value, result});
    if (stays) return;

    counts.originals.add(hash);
    counts.expected_results.add(result_hash);
    counts.distinctive += is_distinctive(value_) ? 1 : 0;
    counts.short_values += value_.whole().size() <= 3 ? 1 : 0;
    if (!is_date(value_))
      counts.chance_of_unchanged +=
          chance_of_staying(value_.whole(), result_.whole(), source.traits.reversible);
    seek(field, result);
  }

  void seek(const ListedField& field, std::string_view result) {
    const Source& source = sources_[field.target];
    const FieldKind kind = source.fate == Fate::kDropped ? kind_of_dropped(field.label) : FieldKind::kUnknown;
    originals_.add_sought({field.value, value_, result, table_.first_source + field.target,
                           source.holds_names || is_person(kind), source.holds_part_of_name,
                           source.holds_towns || is_town(kind) || may_look_like_names(kind) ||
                               (!source.holds_names && may_look_like_names(source.kind))});
  }

  // One entry of "drop" may take fields of many kinds.
  FieldKind kind_of_dropped(std::string_view label) {
    constexpr size_t kMostRemembered = 10'000;
    if (dropped_kinds_.size() > kMostRemembered) dropped_kinds_.clear();
    const auto [entry, is_new] = dropped_kinds_.try_emplace(std::hash<std::string_view>()(label));
    if (is_new) entry->second = kind_of_field(label);
    return entry->second;
  }

  SearchState& state_;
  FileState& file_;
  TableState& table_;
  const std::span<Source> sources_;  // by target
  const bool is_the_real_run_;
  SearchState::Writers& writers_;
  RecordOriginals originals_;
  std::vector<SourceCounts> counts_;
  std::vector<uint64_t> records_;
  std::unordered_map<size_t, FieldKind> dropped_kinds_;

  Buffer summaries_;
  SpillStore::Block block_;
  bool last_reject_was_for_results_ = false;

  std::vector<ListedField> fields_;
  std::pair<CellId, CellId> cells_;  // those of the record that are still ahead
  RecordSummary summary_;
  std::vector<Prose> prose_;
  SplitText value_;
  SplitText result_;
};

}  // namespace

std::unique_ptr<ChunkObserver> make_original_reader(SearchState& state, FileState& file,
                                                    bool is_the_real_run) {
  return std::make_unique<OriginalReader>(state, file, is_the_real_run);
}

}  // namespace maskfile::verify
