// Control totals: a trailer's record count, say, or a batch's sum of amounts.
//
// Each total is added up twice. The figure of the input is compared with the one that the file declares,
// which shows a cut-off or edited file. The figure of the output, after masking and filtering, replaces the
// declared one, so that the masked file passes the same check when it is loaded.
//
// Reading amounts is the costly part, so every worker does that for its own chunk (amounts.h). This file does
// the rest, one chunk at a time: it books those amounts in the Ledger, and closes a total at the record that
// holds it. Such a record's own amounts are read last, since they may be totals that were just rewritten.
//
// What must stay true: the ledger changes only in the order of the records; a record that is left out counts
// in the input's figure but not in the output's; and a dropped value adds nothing, or the total would show
// it.

#include "engine/totals/totals.h"

#include <algorithm>

#include "base/text.h"
#include "engine/totals/total_figure.h"

namespace maskfile {

Totals::Totals(const Plan& plan, Reader& reader, Originals& originals, Masking& masking, Amounts& amounts)
    : plan_(plan),
      reader_(reader),
      originals_(originals),
      masking_(masking),
      amounts_(amounts),
      roles_(plan.file.layouts.size()) {
  for (uint32_t id = 0; id < plan.totals.size(); ++id) {
    const Total& total = plan.totals[id];
    for (const Term& term : total.terms) {
      if (term.counts_each()) roles_[term.layout].counts.push_back(id);
      for (const Slot slot : term.slots) {
        const SlotLink& link = plan.links[slot];
        if (link.is_hidden) roles_[link.parent].hands_on.push_back(link.slot);
      }
    }
    if (total.since != kNoLayout) roles_[total.since].restarts.push_back(id);
    roles_[plan.file.targets[total.target].layout].closes.push_back(id);
  }
}

void Totals::settle(Chunk& chunk, RecordId stop, Ledger& ledger, Tally& tally) {
  if (plan_.totals.empty()) return;
  const std::span<Entry> entries = amounts_.entries();
  const std::span<const Amounts::ShortEntry> short_entries = amounts_.short_entries();
  auto next = entries.begin();
  auto next_short = short_entries.begin();
  for (RecordId id = 0; id < stop; ++id) {
    const Record& record = chunk.records[id];
    if (record.layout == kNoLayout) {
      if (record.state == RecordState::kBad) ledger.count_stray();
      continue;
    }
    const Role& role = roles_[record.layout];
    for (const uint32_t total : role.restarts) {
      if (!ledger.restart(total)) return chunk.reject(id, ledger.never_closed(total));
    }
    const auto first = next;
    while (next != entries.end() && next->record == id) ++next;
    if (!role.closes.empty()) {
      if (!settle_record_with_totals(chunk, id, {first, next}, ledger, tally)) return;
      amounts_.hand_on(chunk, id, role.hands_on, ledger.parent_outputs());
      continue;
    }
    const bool is_written = record.state == RecordState::kLive;
    for (const uint32_t total : role.counts) ledger.count(total, is_written);
    for (; next_short != short_entries.end() && next_short->record == id; ++next_short) {
      const auto [input, output, ignored, total, scale] = *next_short;
      if (!ledger.book(total, {input, scale}, is_written ? Decimal{output, scale} : Decimal{}, false)) {
        return reject_overflow(chunk, id, total);
      }
    }
    for (auto entry = first; entry != next; ++entry) {
      if (!(entry->term->reads_hidden_parent ? book_late(chunk, *entry, ledger)
                                             : book(chunk, *entry, ledger)))
        return;
    }
    if (!role.hands_on.empty()) amounts_.hand_on(chunk, id, role.hands_on, ledger.parent_outputs());
  }
}

bool Totals::book(Chunk& chunk, const Entry& entry, Ledger& ledger) {
  const bool is_written = chunk.records[entry.record].state == RecordState::kLive;
  if (entry.uses_comma) ledger.note_decimal_comma(entry.total);
  if (ledger.book(entry.total, entry.input, is_written ? entry.output : Decimal{}, entry.is_lost))
    return true;
  reject_overflow(chunk, entry.record, entry.total);
  return false;
}

bool Totals::book_late(Chunk& chunk, Entry& entry, Ledger& ledger) {
  if (chunk.records[entry.record].state == RecordState::kLive &&
      !amounts_.read_late(chunk, entry, &ledger.parent_outputs())) {
    chunk.problems.back().fatal = true;  // the record is in other totals already
    return false;
  }
  return (!entry.is_counted && !entry.is_lost) || book(chunk, entry, ledger);
}

void Totals::reject_overflow(Chunk& chunk, RecordId record, uint32_t total) const {
  const std::string& name = plan_.file.targets[plan_.totals[total].target].field.name;
  chunk.reject(record, {.cause = concat("the total ", in_quotes(name), " grows beyond ", Decimal::kMaxDigits,
                                        " digits"),
                        .fix = "check the amounts",
                        .fatal = true});
}

// Each of the record's own totals first takes what the record adds to it; the other totals come last.
bool Totals::settle_record_with_totals(Chunk& chunk, RecordId record, std::span<Entry> entries,
                                       Ledger& ledger, Tally& tally) {
  const std::vector<uint32_t>& closes = roles_[chunk.records[record].layout].closes;
  for (const uint32_t total : closes) {
    for (Entry& entry : entries) {
      if (entry.total == total && !book_late(chunk, entry, ledger)) return false;
    }
    if (!close(chunk, record, total, ledger, tally)) return false;
  }
  return std::ranges::all_of(entries, [&](Entry& entry) {
    return std::ranges::binary_search(closes, entry.total) || book_late(chunk, entry, ledger);
  });
}

bool Totals::close(Chunk& chunk, RecordId record, uint32_t id, Ledger& ledger, Tally& tally) {
  const Total& total = plan_.totals[id];
  const Ledger::Figures figures = ledger.close(id);
  const auto fail = [&](Problem problem) {
    problem.field = plan_.file.targets[total.target].field.name;
    problem.fatal = true;
    chunk.reject(record, std::move(problem));
    return false;
  };
  const std::string_view declared = originals_.value(total.slot, record);
  if (total.verify && figures.input) {
    if (std::optional<Problem> problem =
            check_figure(total, declared, *figures.input, plan_.file.decimal_mark))
      return fail(std::move(*problem));
    ++tally.totals_verified;
  } else if (total.verify) {
    ++tally.totals_unverified;
  }
  if (chunk.records[record].state != RecordState::kLive) return true;

  const Column& column = masking_.cells().column(total.target);
  const auto record_of = [&](CellId cell) { return masking_.cells().all()[cell].record; };
  const std::span cells(std::ranges::lower_bound(column.cells, record, {}, record_of),
                        std::ranges::upper_bound(column.cells, record, {}, record_of));
  if (cells.empty()) return fail({"the record has no place for its total", "mend the record"});
  for (const CellId cell : cells) {
    text_.clear();
    write_figure(figures.output, declared, reader_.filled_width(masking_.cells().all()[cell]),
                 figures.uses_comma, plan_.file.decimal_mark, text_);
    if (const Fault* fault = masking_.set_total(cell, text_.view())) {
      return fail({concat("the new total cannot be written: ", fault->cause),
                   "mask the amounts so that they grow less"});
    }
  }
  return true;
}

}  // namespace maskfile
