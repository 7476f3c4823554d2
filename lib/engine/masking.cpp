#include "engine/masking.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/text.h"
#include "engine/one_encoding.h"
#include "values/null_spelling.h"

namespace maskfile {
namespace {

// Nearly every result differs from its value, so one well-predicted branch tests the size and the last bytes.
uint64_t count_unchanged(std::span<const std::string_view> values, const Results& results) {
  uint64_t count = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    const std::string_view value = values[i];
    const std::string_view result = results.text(i);
    const size_t shared = std::min(value.size(), result.size());
    const size_t last = std::max<size_t>(shared, sizeof(uint64_t)) - sizeof(uint64_t);
    std::array<uint64_t, 2> ends{};
    std::memcpy(&ends[0], value.data() + last, sizeof(uint64_t));
    std::memcpy(&ends[1], result.data() + last, sizeof(uint64_t));
    const uint64_t difference = (ends[0] ^ ends[1]) << (8 * (sizeof(uint64_t) - (shared - last)) % 64);
    if ((difference | (value.size() ^ result.size())) == 0 && value == result) ++count;
  }
  return count;
}

// An algorithm's own advice is for masking real values.
std::string fix_for(const Fault& fault, std::string_view value, Mode mode) {
  if (mode == Mode::kUnmask && fault.fix.find("on_invalid") != std::string_view::npos)
    return "use the key and the format file that masked this file";
  if (is_null_spelling(value) && fault.fix.find("\"nulls\"") == std::string_view::npos)
    return concat("if it stands for no value, list it in the format's \"nulls\"; else ", fault.fix);
  return std::string(fault.fix);
}

}  // namespace

Masking::Masking(const Plan& plan, Reader& reader, Originals& originals)
    : plan_(plan), reader_(reader), originals_(originals), cells_(plan.rules.size()) {
  lanes_.reserve(plan.rules.size());
  for (TargetId id = 0; id < plan.rules.size(); ++id)
    lanes_.push_back({plan.rule_owners[id] == id ? plan.rules[id].rule : Rule()});
}

void Masking::run(Chunk& chunk) {
  if (plan_.file.must_be_utf8) require_utf8(chunk);
  start(chunk);
  reader_.gather(cells_);
  written_.resize(cells_.all().size());
  for (const Cells::Literal& literal : cells_.literals()) written_[literal.cell] = literal.text;

  for (TargetId target = 0; target < lanes_.size(); ++target) {
    within_result_limit(target, [this, target] { apply_rule(target); });
    spell_column(target);
  }
  if (!cells_.runs().empty()) mask_runs();
}

void Masking::start(Chunk& chunk) {
  chunk_ = &chunk;
  arena_.clear();
  first_cells_.clear();
  cells_.clear();
  for (Lane& lane : lanes_) lane.progress = Progress::kWaiting;
}

// A result's size has 32 bits.
size_t Masking::result_limit() const {
  return std::min<size_t>((size_t{128} << 20) + 8 * chunk_->bytes.size(), UINT32_MAX);
}

void Masking::within_result_limit(TargetId target, const std::function<void()>& work) const {
  try {
    work();
  } catch (const Buffer::Full&) {
    throw Error(
        Status::kData,
        concat("field ", in_quotes(plan_.file.targets[target].field.name),
               ": its results for one chunk pass the limit of 128 MiB and 8 times the chunk; use a rule "
               "with shorter results, or lower --chunk-size"));
  }
}

// A template may ask for another column's results first, so this runs on demand.
void Masking::apply_rule(TargetId target) {
  Lane& lane = lanes_[target];
  if (lane.progress != Progress::kWaiting) return;
  lane.progress = Progress::kRunning;
  const Column& column = cells_.column(target);
  const Batch batch{column.values, column.cells, *this};
  Rule& rule = lanes_[plan_.rule_owners[target]].rule;
  if (!rule) {
    // A total until it is settled, or a field of a masked file that stays as it is.
    lane.results.reset(batch.size());
    for (size_t i = 0; i < batch.size(); ++i) lane.results.set(i, batch.values[i]);
  } else if (plan_.mode == Mode::kUnmask) {
    rule.unmask(batch, lane.results);
  } else {
    rule.mask(batch, lane.results);
  }
  lane.progress = Progress::kDone;
}

void Masking::spell_column(TargetId target) {
  const Column& column = cells_.column(target);
  Results& results = lanes_[target].results;
  lanes_[target].unchanged = 0;
  if (column.cells.empty()) return;
  if (plan_.rules[target].rule) lanes_[target].unchanged = count_unchanged(column.values, results);
  // Totals are set again later, which moves the results, so they are never used where they lie.
  const bool as_is = plan_.rules[target].rule && reader_.writes_as_is(results.bytes().view());
  const Cell* const cells = cells_.all().data();
  const std::span<const CellId> ids = column.cells;
  std::string_view* const written = written_.data();
  size_t i = 0;
  // Most columns end in this loop. A result that is a fault has no text.
  for (; as_is && column.all_plain && i < ids.size() && !results.text(i).empty(); ++i)
    written[ids[i]] = results.text(i);
  for (; i < ids.size(); ++i) {
    const CellId id = ids[i];
    const std::string_view result = results.text(i);
    if (as_is && !result.empty() && cells[id].style == kPlainStyle) {
      written[id] = result;
      continue;
    }
    const Fault* fault = results.fault(i);
    if (fault == nullptr) fault = spell(id, result, results.marks(i));
    if (fault == nullptr) continue;
    written_[id] = {};
    chunk_->reject(cells[id].record,
                   {std::string(fault->cause), fix_for(*fault, column.values[i], plan_.mode),
                    field_name_of(cells[id]), shape_of(column.values[i])});
  }
}

// A wildcard stands for many fields, so the record is asked which one the cell is, unless that would be
// costly.
std::string Masking::field_name_of(const Cell& cell) {
  constexpr size_t kLongestListed = 64 << 10;
  const std::string& name = plan_.file.targets[cell.target].field.name;
  const Record& record = chunk_->records[cell.record];
  if (name.find('*') == name.npos || record.state != RecordState::kLive ||
      record.end - record.begin > kLongestListed)
    return name;
  std::vector<ListedField> fields;
  reader_.list(cell.record, fields);
  const auto found = std::ranges::find_if(fields, [&](const ListedField& field) {
    return field.target == cell.target && field.span.begin <= cell.span.begin &&
           cell.span.end <= field.span.end;
  });
  return found != fields.end() ? std::string(found->label) : name;
}

[[gnu::flatten]] const Fault* Masking::spell(CellId id, std::string_view result, Marks marks) {
  const Cell& cell = cells_.all()[id];
  if (result == value(id)) {
    written_[id] = chunk_->bytes.view(cell.span.begin, cell.span.end);
    return nullptr;
  }
  scratch_.clear();
  const Fault* fault = reader_.render(cell, result, marks, scratch_);
  written_[id] = arena_.store(scratch_.view());
  return fault;
}

const Fault* Masking::set_total(CellId id, std::string_view text) {
  const Cell& cell = cells_.all()[id];
  lanes_[cell.target].results.set(cell.index, text);
  return spell(id, text, kUncuttable | kNumeric);
}

void Masking::count(std::span<ValueCounts> counts) const {
  for (TargetId target = 0; target < lanes_.size(); ++target) count(target, counts[target]);
  for (size_t i = 0; i < cells_.runs().size(); ++i) {
    const Cells::Run& run = cells_.runs()[i];
    if (chunk_->records[record_of(run.cell)].state == RecordState::kLive)
      counts[run.target] += run_counts_[i];
  }
}

void Masking::note_presences(std::span<Presence> presences) const {
  for (Slot slot = 0; slot < presences_.size(); ++slot)
    presences[slot] = std::max(presences[slot], presences_[slot]);
}

void Masking::count(TargetId target, ValueCounts& counts) const {
  const Column& column = cells_.column(target);
  counts.nulls += column.nulls;
  counts.seen = counts.seen || column.seen || column.nulls != 0 || !column.cells.empty();
  if (chunk_->problems.empty() && !plan_.rules[target].has_fallback) {
    counts.masked += column.cells.size();
    counts.unchanged += lanes_[target].unchanged;
    return;
  }
  for (size_t i = 0; i < column.cells.size(); ++i) {
    if (chunk_->records[record_of(column.cells[i])].state != RecordState::kLive) continue;
    ++((lanes_[target].results.marks(i) & kFallback) != 0 ? counts.fallbacks : counts.masked);
    if (lanes_[target].results.text(i) == column.values[i]) ++counts.unchanged;
  }
}

std::string_view Masking::value(CellId id) const {
  const Cell& cell = cells_.all()[id];
  return cells_.column(cell.target).values[cell.index];
}

std::pair<CellId, CellId> Masking::cells_within(RecordId record, Span span) {
  const std::vector<Cell>& cells = cells_.all();
  if (first_cells_.empty()) {
    CellId next = 0;
    for (RecordId id = 0; id <= chunk_->records.size(); ++id) {
      while (next < cells.size() && cells[next].record < id) ++next;
      first_cells_.push_back(next);
    }
  }
  // An empty cell, such as a blank total, counts as within a span that it touches.
  const auto ends_before = [span](const Cell& cell) {
    return cell.span.end < span.begin || (cell.span.end == span.begin && cell.span.begin != cell.span.end);
  };
  const auto record_end = cells.begin() + first_cells_[record + 1];
  const auto first = std::partition_point(cells.begin() + first_cells_[record], record_end, ends_before);
  auto last = first;
  while (last != record_end && (last->span.begin < span.end || last->span.end == span.end)) ++last;
  return {first - cells.begin(), last - cells.begin()};
}

void Masking::read(OperandId operand, std::span<const CellId> cells, std::span<Reading> out) {
  for (size_t i = 0; i < cells.size(); ++i) {
    const std::string_view text = originals_.text(static_cast<ProgramId>(operand), record_of(cells[i]));
    out[i] = {text, originals_.fault()};
  }
}

Decision Masking::test(ConditionId condition, CellId cell) {
  const bool holds = originals_.holds(static_cast<ProgramId>(condition), record_of(cell));
  return {holds, originals_.fault()};
}

Reading Masking::original(FieldId field, CellId cell) {
  const std::string_view text = originals_.value(static_cast<Slot>(field), record_of(cell));
  return {text, originals_.fault()};
}

Reading Masking::masked(FieldId field, CellId cell) {
  return whole_->masked_in(record_of(cell), field);
}

Reading Masking::masked_in(RecordId record, FieldId field) {
  static constexpr Fault kNoResult{
      "its rule is built from a field that is dropped, a total, or masked as part of another",
      "name only fields that are masked on their own, or kept"};
  static constexpr Fault kCircle{"its rule is built from its own result", "take the field out of the circle"};
  const Reading kept{originals_.value(static_cast<Slot>(field), record), originals_.fault()};
  const std::optional<Span> span = reader_.locate(record, static_cast<Slot>(field));
  Presence& presence = presences_[static_cast<Slot>(field)];
  presence = std::max(presence, span ? Presence::kFound : Presence::kSought);
  if (kept.text.empty() || !span) return {};
  const auto [first, last] = cells_within(record, *span);
  if (first == last) return kept;

  const Cell& source = cells_.all()[first];
  if (last - first > 1 || source.target == Cell::kLiteral || !plan_.rules[source.target].rule ||
      value(first) != kept.text) {
    return {{}, &kNoResult};
  }
  apply_rule(source.target);
  const Lane& lane = lanes_[source.target];
  if (lane.progress != Progress::kDone) return {{}, &kCircle};
  return {lane.results.text(source.index), lane.results.fault(source.index)};
}

const Fault* Masking::refusal(CellId cell, std::string_view result, Marks marks) {
  scratch_.clear();
  return result == value(cell) ? nullptr : reader_.render(cells_.all()[cell], result, marks, scratch_);
}

}  // namespace maskfile
