#include "engine/totals/amounts.h"

#include <algorithm>

#include "base/text.h"
#include "engine/totals/total_figure.h"

namespace maskfile {

Amounts::Amounts(const Plan& plan, Reader& reader, Originals& originals, Masking& masking)
    : plan_(plan),
      originals_(originals),
      masking_(masking),
      output_(plan, reader, originals, masking),
      shares_(plan.file.layouts.size()),
      holds_totals_(plan.file.layouts.size()) {
  for (const Total& total : plan.totals) holds_totals_[plan.file.targets[total.target].layout] = true;
  for (uint32_t id = 0; id < plan.totals.size(); ++id) {
    for (const Term& term : plan.totals[id].terms) {
      if (!term.counts_each() || holds_totals_[term.layout]) shares_[term.layout].push_back({&term, id});
    }
  }
}

void Amounts::read(Chunk& chunk, std::span<const RecordId> misshapen) {
  if (plan_.totals.empty()) return;
  misshapen_ = misshapen;
  entries_.clear();
  short_entries_.clear();
  output_.start(chunk);
  for (std::vector<Share>& shares : shares_) {
    for (Share& share : shares) share.cursor = 0;
  }
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    const Record& record = chunk.records[id];
    if (record.layout == kNoLayout) continue;
    for (Share& share : shares_[record.layout]) {
      const bool may_be_short =
          share.term->target && record.state == RecordState::kLive && !holds_totals_[record.layout];
      if (!may_be_short || !read_short(id, share)) read_entry(chunk, id, share);
    }
  }
}

// Takes the result straight from the masked column. False, having done nothing, if anything is unusual.
inline bool Amounts::read_short(RecordId record, Share& share) {
  const Column& column = masking_.cells().column(*share.term->target);
  const std::vector<Cell>& cells = masking_.cells().all();
  size_t& at = share.cursor;
  while (at < column.cells.size() && cells[column.cells[at]].record < record) ++at;
  if (at == column.cells.size() || cells[column.cells[at]].record != record) return false;

  const std::string_view value = column.values[at];
  const std::string_view result = masking_.result(column.cells[at]);
  ShortDecimal input;
  ShortDecimal output;
  // Of two columns that share a name, the sum reads the first; and a result may be cut to fit, or a null.
  if (originals_.value(share.term->slots[0], record).data() != value.data() ||
      masking_.written()[column.cells[at]].size() < result.size() ||
      std::ranges::count(plan_.file.nulls, result) != 0 || !parse_short_decimal(value, input) ||
      !parse_short_decimal(result, output) || input.scale != output.scale ||
      (input.scale == 3 && plan_.file.decimal_mark == ',')) {
    return false;
  }
  ShortEntry& entry = short_entries_.emplace_back();
  entry.input = input.units;
  entry.output = output.units;
  entry.record = record;
  entry.total = static_cast<uint16_t>(share.total);
  entry.scale = static_cast<uint16_t>(input.scale);
  ++at;
  return true;
}

void Amounts::read_entry(Chunk& chunk, RecordId id, const Share& share) {
  const Record& record = chunk.records[id];
  const Term& term = *share.term;
  Entry entry{.term = &term, .total = share.total, .record = id};
  if (record.state == RecordState::kBad && !term.counts_each() &&
      std::ranges::binary_search(misshapen_, id)) {
    entry.is_lost = true;
  } else {
    const Amount input = read_amount(chunk, id, term, false);
    entry.input = entry.output = input.value;
    entry.is_counted = input.is_counted;
    entry.is_lost = !input.is_sound;
    entry.uses_comma = input.uses_comma;
  }
  const bool is_late = holds_totals_[record.layout] || term.reads_hidden_parent;
  if (!is_late && record.state == RecordState::kLive && output_.changes(id, term.slots))
    read_late(chunk, entry, nullptr);
  if (entry.is_counted || entry.is_lost || is_late) entries_.push_back(entry);
}

bool Amounts::read_late(Chunk& chunk, Entry& entry, ParentOutputs* parents) {
  const Amount output = read_amount(chunk, entry.record, *entry.term, true, parents);
  entry.output = output.value;
  entry.is_counted = entry.is_counted || output.is_counted;
  return output.is_sound;
}

void Amounts::hand_on(const Chunk& chunk, RecordId parent, std::span<const Slot> slots,
                      ParentOutputs& parents) {
  const bool is_written = chunk.records[parent].state == RecordState::kLive;
  for (const Slot slot : slots) {
    for (const bool hides_dropped : {false, true})
      parents.at(slot, hides_dropped) =
          is_written ? output_.of(parent, hides_dropped).get(slot) : std::string_view();
  }
}

Amounts::Amount Amounts::read_amount(Chunk& chunk, RecordId record, const Term& term, bool of_output,
                                     ParentOutputs* parents) {
  const auto fields = [&](bool hides_dropped) -> filter::Fields& {
    if (of_output) return output_.of(record, hides_dropped, parents);
    return originals_;
  };
  if (term.when != kNoProgram && !originals_.holds(term.when, record, fields(false))) {
    if (!originals_.failed()) return {};
  } else if (term.amount == kNoProgram) {
    return {{1}, true};
  } else if (const std::string_view text = originals_.text(term.amount, record, fields(true));
             !originals_.failed()) {
    const char mark = filter::gives_file_text(*plan_.programs[term.amount]) ? plan_.file.decimal_mark : '.';
    if (const std::optional<Decimal> amount = read_figure(text, mark))
      return {*amount, true, true, has_decimal_comma(text, mark)};
    chunk.reject(record,
                 {concat(of_output ? "the masked" : "the",
                         " value counts towards a total, but it is not a number of up to ",
                         Decimal::kMaxDigits, " digits"),
                  of_output ? "mask it with a rule that gives numbers, such as noise"
                            : "mend it, or list it in \"nulls\"",
                  term.slots.empty() ? "" : plan_.file.slots[term.slots[0]].field.name, shape_of(text)});
    return {.is_sound = false};
  }
  chunk.reject(record, originals_.problem());
  return {.is_sound = false};
}

}  // namespace maskfile
