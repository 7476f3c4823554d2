#include "engine/totals/output_fields.h"

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "base/utf8.h"

namespace maskfile {

void OutputFields::start(const Chunk& chunk) {
  chunk_ = &chunk;
  arena_.clear();
  found_ = {};
}

const OutputFields::Place& OutputFields::find(RecordId record, Slot slot) {
  if (found_.record == record && found_.slot == slot) return found_;
  found_.record = record;
  found_.slot = slot;
  found_.span = reader_.locate(record, slot);
  if (found_.span) std::tie(found_.first, found_.last) = masking_.cells_within(record, *found_.span);
  return found_;
}

bool OutputFields::changes(RecordId record, std::span<const Slot> slots) {
  return std::ranges::any_of(slots, [&](Slot slot) {
    if (const Place& place = find(record, slot); place.span) return place.first != place.last;
    return plan_.links[slot].slot != filter::kNoSlot && plan_.links[slot].parent == kNoLayout;
  });
}

OutputFields& OutputFields::of(RecordId record, bool hides_dropped, ParentOutputs* parents) {
  parents_ = parents;
  record_ = record;
  hides_dropped_ = hides_dropped;
  return *this;
}

std::string_view OutputFields::get(Slot slot) {
  const Place& place = find(record_, slot);
  if (!place.span) {
    const SlotLink& link = plan_.links[slot];
    if (link.is_hidden && parents_ != nullptr) return parents_->at(link.slot, hides_dropped_);
    return link.slot != filter::kNoSlot && link.parent == kNoLayout ? get(link.slot) : originals_.get(slot);
  }
  if (place.first == place.last) return originals_.get(slot);
  const FieldRef::Kind kind = plan_.file.slots[slot].field.kind;
  if (kind == FieldRef::Kind::kWhole) return patched(*place.span, place.first, place.last);
  if (kind == FieldRef::Kind::kRest) return trim_spaces(patched(*place.span, place.first, place.last));
  if (masking_.cells().all()[place.first].target != Cell::kLiteral) return result_as_read(place.first);
  return hides_dropped_ ? std::string_view() : originals_.get(slot);
}

std::string_view OutputFields::result_as_read(CellId cell) const {
  std::string_view result = masking_.result(cell);
  const std::string_view written = masking_.written()[cell];
  if (masking_.cells().all()[cell].style != kConvertedStyle && written.size() < result.size() &&
      result.starts_with(trim_spaces(written)))
    result = written;  // cut to fit
  result = trim_spaces(result);
  return std::ranges::count(plan_.file.nulls, result) != 0 ? std::string_view() : result;
}

// Dropped bytes leave their room behind, so that the positions after them hold.
std::string_view OutputFields::patched(Span span, CellId first, CellId last) {
  scratch_.clear();
  uint32_t at = span.begin;
  for (CellId id = first; id != last; ++id) {
    const Cell& cell = masking_.cells().all()[id];
    if (cell.span.begin > at) scratch_.append(chunk_->bytes.view(at, cell.span.begin));
    const std::string_view original = chunk_->bytes.view(cell.span.begin, cell.span.end);
    if (cell.target != Cell::kLiteral) {
      scratch_.append(masking_.written()[id]);
    } else if (hides_dropped_) {
      scratch_.append(utf8::length(original), ' ');
    } else {
      scratch_.append(original);
    }
    at = cell.span.end;
  }
  if (span.end > at) scratch_.append(chunk_->bytes.view(at, span.end));
  const std::string_view text = scratch_.view();
  return utf8::is_ascii(text) || utf8::is_valid(text) ? arena_.store(text)
                                                      : utf8::from_windows1252(text, arena_);
}

}  // namespace maskfile
