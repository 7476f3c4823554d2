// A segment is a record whose fields are its tag and its elements. Framing has only found where segments end;
// split() finds the elements, and notes the few segments whose elements are not their own values.

#include "formats/edi/reader.h"

#include <algorithm>

#include "base/text.h"
#include "formats/columns/column_lister.h"
#include "formats/edi/element_text.h"
#include "formats/edi/segments.h"

namespace maskfile::edi {
namespace {

// Bits of Record::notes. The first two are also the classes of bytes.
constexpr uint8_t kDivides = 1;
constexpr uint8_t kNeedsDecoding = 2;
constexpr uint8_t kOpensEnvelope = 4;  // ISA, or MSH and its like, which hold the separators as elements

constexpr Style kDecodedStyle = 1;
constexpr Style kFixedWidthStyle = 2;

class SegmentReader final : public Reader {
 public:
  explicit SegmentReader(const Interchange& interchange)
      : interchange_(interchange), envelope_(interchange.envelope), texts_(envelope_, interchange.setting) {
    for (size_t byte = 0; byte < classes_.size(); ++byte) {
      const auto c = static_cast<char>(byte);
      classes_[byte] = c == envelope_.element ? kDivides : texts_.needs_decoding(c) ? kNeedsDecoding : 0;
    }
  }

  void split(Chunk& chunk) override {
    chunk_ = &chunk;
    arena_.clear();
    cuts_.resize(std::max(cuts_.size(), chunk.bytes.size() + 2 * chunk.records.size() + 1));
    uint32_t used = 0;
    for (RecordId id = 0; id < chunk.records.size(); ++id) {
      Record& record = chunk.records[id];
      if (record.state != RecordState::kLive) continue;
      const bool has_padding = !is_upper(chunk.bytes.data()[record.begin]);
      if (has_padding) record.begin += padding_before_segment(chunk.text(record));
      used = find_elements(record, used);
      sort_out(id);
    }
  }

  [[gnu::flatten]] FieldValue value(RecordId id, Slot slot) override {
    const std::optional<Span> span = locate(id, slot);
    if (!span) return {};
    return {read(chunk_->records[id], *span, interchange_.slots[slot].kind != FieldRef::Kind::kPosition),
            true};
  }

  std::optional<Span> locate(RecordId id, Slot slot) override {
    const SlotPlace place = interchange_.slots[slot];
    const Record& record = chunk_->records[id];
    if (place.position > record.cut_count) return std::nullopt;
    return span_of(record, place.position, place.kind != FieldRef::Kind::kPosition);
  }

  // A segment leaves out the empty elements at its end, so any may be short.
  void check() override {
    for (RecordId id = 0; id < chunk_->records.size(); ++id) {
      const Record& record = chunk_->records[id];
      if (record.state != RecordState::kLive) continue;
      const ColumnMap& map = interchange_.maps[record.layout];
      for (size_t i = std::min(map.listed, map.may_be_long ? SIZE_MAX : map.count); i <= record.cut_count;
           ++i) {
        const bool is_covered =
            !map.is_kept(i) || holds_separators(record, i) || is_listed_as_kept(record, i);
        if (is_covered || read(record, span_of(record, i, false), false).empty()) continue;
        chunk_->reject(
            id, {"the element is not listed", "look for a stray separator, or add it to \"mask\" or \"keep\"",
                 map.names.label(i)});
        break;
      }
    }
  }

  [[gnu::flatten]] void gather(Cells& cells) override {
    for (RecordId id = 0; id < chunk_->records.size(); ++id) {
      const Record& record = chunk_->records[id];
      if (record.state != RecordState::kLive) continue;
      for (const ColumnMap::Step& step : interchange_.maps[record.layout].steps) {
        if (step.position > record.cut_count) break;
        if ((record.notes & kOpensEnvelope) != 0) {
          gather_in_envelope(id, step, cells);
        } else {
          add_cell(id, step, span_of(record, step.position, step.rest), step.rest, cells);
        }
      }
    }
  }

  bool writes_as_is(std::string_view results) const override { return texts_.writes_as_is(results); }

  const Fault* render(const Cell& cell, std::string_view result, Marks marks, Buffer& out) override {
    return texts_.write(result, marks, text(cell.span), chunk_->text(chunk_->records[cell.record]),
                        cell.style == kFixedWidthStyle, out);
  }

  void list(RecordId id, std::vector<ListedField>& fields) override {
    const Record& record = chunk_->records[id];
    const std::vector<ColumnMap::Step>& steps = interchange_.maps[record.layout].steps;
    const size_t rest =
        !steps.empty() && steps.back().rest ? rest_begin(record, steps.back().position) : SIZE_MAX;
    for (size_t i = 0; i <= record.cut_count && i <= rest; ++i) {
      const Span span = span_of(record, i, i == rest);
      const std::string_view value =
          holds_separators(record, i) ? std::string_view() : read(record, span, i == rest);
      fields.push_back(i == rest ? lister_.rest(record.layout, i, value, span)
                                 : lister_.field(record.layout, i, value, span));
    }
  }

 private:
  // A record's entries in cuts_ are the place before its first byte, its element separators, and its end.
  uint32_t find_elements(Record& record, uint32_t used) {
    const char* const bytes = chunk_->bytes.data();
    uint32_t* const first = cuts_.data() + used;
    uint32_t* next = first;
    *next++ = record.begin - 1;
    uint8_t seen = 0;
    for (uint32_t at = record.begin, end = record.end; at != end; ++at) {
      const uint8_t kind = classes_[static_cast<unsigned char>(bytes[at])];
      *next = at;
      next += kind & kDivides;
      seen |= kind;
    }
    if ((seen & kNeedsDecoding) != 0) {
      next = std::remove_if(first + 1, next,
                            [&](uint32_t at) { return is_released(envelope_, chunk_->bytes.view(), at); });
    }
    *next++ = record.end;
    record.first_cut = used;
    record.cut_count = static_cast<uint32_t>(next - first - 2);
    record.notes = seen & kNeedsDecoding;
    return static_cast<uint32_t>(next - cuts_.data());
  }

  Span span_of(const Record& record, size_t position, bool rest) const {
    const uint32_t* const cuts = cuts_.data() + record.first_cut;
    return {cuts[position] + 1, rest ? record.end : cuts[position + 1]};
  }

  std::string_view text(Span span) const { return chunk_->bytes.view(span.begin, span.end); }

  [[gnu::always_inline]] std::string_view read(const Record& record, Span span, bool rest) {
    std::string_view value = text(span);
    if (value.empty()) return value;
    if (rest || (record.notes & kNeedsDecoding) != 0) value = texts_.read(value, arena_);
    value = trim_spaces(value);
    return texts_.is_null(value) ? std::string_view() : value;
  }

  void sort_out(RecordId id) {
    Record& record = chunk_->records[id];
    const std::string_view tag = read(record, span_of(record, 0, false), false);
    const bool is_advice = envelope_.standard == Standard::kEdifact && tag.starts_with("UNA");
    if (is_advice || opens_envelope(tag)) {
      record.notes |= kOpensEnvelope;
      const std::optional<Envelope> own =
          read_envelope(envelope_.standard, chunk_->bytes.view(record.begin, record.next));
      if (!own || !envelope_.suits(*own)) {
        return chunk_->reject(
            id, {.cause = "an envelope is damaged, or has other separators than the file's first",
                 .fix = "if files were joined, mask them one by one",
                 .fatal = true});
      }
    }
    if ((is_advice || record.begin == record.end) && is_filler_segment(envelope_, chunk_->text(record))) {
      record.state = RecordState::kFiller;
    } else if (record.cut_count >= kMaxFields) {
      chunk_->reject(id, {.cause = concat("the segment has more than ", kMaxFields, " elements"),
                          .fix = "check that the segments end as the envelope says",
                          .fatal = true});
    } else if (!is_tag(tag)) {
      chunk_->reject(id, {"the segment does not start with a tag of two or three capitals and digits",
                          "look for a stray terminator or line break, or a lost separator"});
    }
  }

  bool opens_envelope(std::string_view tag) const {
    if (envelope_.standard == Standard::kX12) return tag.starts_with("ISA");
    return envelope_.standard == Standard::kHl7 && (tag.starts_with("MSH") || tag == "FHS" || tag == "BHS");
  }

  bool is_tag(std::string_view tag) const {
    // EDIFACT may number a segment's nesting after its tag, as in `LIN:1:2`.
    if (envelope_.standard == Standard::kEdifact && tag.size() > 3 && tag[3] == ':' &&
        tag.find_first_not_of(":0123456789", 3) == tag.npos) {
      tag = tag.substr(0, 3);
    }
    const auto is_capital_or_digit = [](char c) { return is_upper(c) || is_digit(c); };
    return (tag.size() == 2 || tag.size() == 3) && is_upper(tag[0]) && is_capital_or_digit(tag[1]) &&
           is_capital_or_digit(tag.back());
  }

  // No rule may change these elements.
  bool holds_separators(const Record& record, size_t position) const {
    constexpr size_t kIsaRepetition = 11;
    constexpr size_t kIsaComponent = 16;
    if ((record.notes & kOpensEnvelope) == 0) return false;
    return envelope_.standard == Standard::kHl7 ? position == 1
                                                : position == kIsaRepetition || position == kIsaComponent;
  }

  // ColumnMap only knows where the first gap in the listing is, and the element there may be empty.
  bool is_listed_as_kept(const Record& record, size_t position) const {
    const ColumnMap& map = interchange_.maps[record.layout];
    return std::ranges::any_of(interchange_.setting.spec.layouts[record.layout].keep,
                               [&](const FieldRef& field) {
                                 if (field.kind == FieldRef::Kind::kName) return position < map.count;
                                 return field.kind == FieldRef::Kind::kPosition ? field.position == position
                                                                                : field.position <= position;
                               });
  }

  // Where a field such as `$2..` starts to be one value: after the separators, and in ISA nowhere.
  size_t rest_begin(const Record& record, size_t position) const {
    if ((record.notes & kOpensEnvelope) == 0) return position;
    return envelope_.standard == Standard::kX12 ? SIZE_MAX : std::max<size_t>(position, 2);
  }

  [[gnu::noinline]] void gather_in_envelope(RecordId id, const ColumnMap::Step& step, Cells& cells) {
    const Record& record = chunk_->records[id];
    const size_t rest = step.rest ? rest_begin(record, step.position) : SIZE_MAX;
    const size_t last = step.rest ? std::min<size_t>(rest, record.cut_count) : step.position;
    for (size_t i = step.position; i <= last; ++i) {
      if (holds_separators(record, i)) continue;
      const Span span = span_of(record, i, i == rest);
      const std::string_view value = read(record, span, i == rest);
      if (envelope_.standard != Standard::kX12 || value.empty()) {
        add_cell(id, step, span, i == rest, cells);
      } else {
        cells.add(id, step.target, span, value, kFixedWidthStyle);
      }
    }
  }

  [[gnu::always_inline]] void add_cell(RecordId id, const ColumnMap::Step& step, Span span, bool rest,
                                       Cells& cells) {
    const std::string_view value = read(chunk_->records[id], span, rest);
    if (value.empty() && step.action == Target::Action::kMask) return cells.add_null(step.target);
    if (value.data() == text(span).data() && value.size() == text(span).size())
      return cells.add(id, step.target, span, value, kPlainStyle);
    cells.add(id, step.target, without_spaces(span), value, kDecodedStyle);
  }

  // The spaces around a value stay where they are, unless one is released.
  Span without_spaces(Span span) const {
    const std::string_view bytes = chunk_->bytes.view();
    while (span.begin != span.end && bytes[span.begin] == ' ') ++span.begin;
    while (span.begin != span.end && bytes[span.end - 1] == ' ' &&
           !is_released(envelope_, bytes, span.end - 1))
      --span.end;
    return span;
  }

  const Interchange& interchange_;
  const Envelope& envelope_;
  ElementText texts_;
  ColumnLister lister_{interchange_.maps};
  std::array<uint8_t, 256> classes_{};
  std::vector<uint32_t> cuts_;
  Chunk* chunk_ = nullptr;
  Arena arena_;
};

}  // namespace

std::unique_ptr<Reader> make_reader(const Interchange& interchange) {
  return std::make_unique<SegmentReader>(interchange);
}

}  // namespace maskfile::edi
