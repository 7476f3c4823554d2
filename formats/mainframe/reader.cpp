#include "formats/mainframe/reader.h"

#include <algorithm>

#include "base/text.h"
#include "formats/columns/column_lister.h"
#include "formats/columns/joined_record.h"
#include "formats/columns/values.h"
#include "formats/mainframe/field_values.h"

namespace maskfile::mainframe {
namespace {

// What INITIALIZE leaves in a table's unused items: spaces, low-values, and zeros with their signs.
bool holds_no_data(std::string_view bytes, const CodePage& page) {
  using namespace std::string_view_literals;
  const std::string_view blanks = page.is_ebcdic() ? "\x40\0\xF0\xC0\x4E\x0C\x0F\xFF"sv
                                                   : " \0"
                                                     "0{+\x0C\x0F\xFF"sv;
  return page.trim(bytes).find_first_not_of(blanks) == bytes.npos;
}

class MainframeReader final : public Reader {
 public:
  MainframeReader(const Layouts& layouts, const CodePage& page, const Framer& framer)
      : layouts_(layouts), spec_(layouts.spec), page_(page), framer_(framer) {}

  void split(Chunk& chunk) override {
    chunk_ = &chunk;
    arena_.clear();
    placed_record_ = whole_record_ = UINT32_MAX;
    for (RecordId id = 0; id < chunk.records.size(); ++id) {
      Record& record = chunk.records[id];
      if (record.state != RecordState::kLive) continue;
      if (framer_.is_filler(chunk, record)) {
        record.state = RecordState::kFiller;
      } else if (std::optional<Problem> problem = framer_.find_problem(chunk, record)) {
        chunk.reject(id, std::move(*problem));
      }
    }
  }

  FieldValue value(RecordId id, Slot slot) override {
    const SlotPlace place = layouts_.slots[slot];
    if (place.kind == FieldRef::Kind::kWhole) return {whole_text(id), true};
    const std::optional<Span> span = locate(id, slot);
    if (!span) return {};
    if (place.kind == FieldRef::Kind::kRest) return {read_text(*span), true};
    const BoundLayout& layout = layouts_.bound[spec_.slots[slot].layout];
    const std::optional<std::string_view> value = read(layout, place.position, *span);
    if (value) return {*value, true};
    return {{}, true, &unreadable_number(layout.shape.fields()[place.position])};
  }

  // $0 has no place, since the bytes of a masked record cannot be read as text.
  std::optional<Span> locate(RecordId id, Slot slot) override {
    const SlotPlace place = layouts_.slots[slot];
    const LayoutId layout = spec_.slots[slot].layout;
    const RecordShape& shape = layouts_.bound[layout].shape;
    if (place.kind == FieldRef::Kind::kWhole || place.position >= shape.fields().size()) return std::nullopt;
    const bool is_rest = place.kind == FieldRef::Kind::kRest;
    const Field& field = shape.fields()[place.position];
    if (field.offset < shape.steady_width())
      return span_of(id, field.offset, is_rest ? SIZE_MAX : field.width);
    const std::span<const Placement> all = placements(id, layout);
    const auto found = std::ranges::find(all, place.position, &Placement::field);
    if (found == all.end()) return std::nullopt;
    return span_of(id, found->offset, is_rest ? SIZE_MAX : found->width);
  }

  void check() override {
    for (RecordId id = 0; id < chunk_->records.size(); ++id) {
      const Record& record = chunk_->records[id];
      if (record.state != RecordState::kLive) continue;
      if (spec_.layouts[record.layout].plain) {
        check_plain_line(id, record);
      } else if (std::optional<Problem> problem = find_misfit(id, record)) {
        chunk_->reject(id, std::move(*problem));
      }
    }
  }

  [[gnu::flatten]] void gather(Cells& cells) override {
    for (std::vector<const Field*>& fields : cell_fields_) fields.clear();
    descriptors_.clear();
    for (RecordId id = 0; id < chunk_->records.size(); ++id) {
      if (chunk_->records[id].state == RecordState::kLive) gather_record(id, cells);
    }
  }

  bool writes_as_is(std::string_view /*results*/) const override { return false; }

  [[gnu::flatten]] const Fault* render(const Cell& cell, std::string_view result, Marks marks,
                                       Buffer& out) override {
    const Field& field = field_of(cell);
    const std::string_view original = bytes(cell.span);
    if (field.number) {
      return NumberCodec(*field.number, page_.is_ebcdic())
          .write(result, original.data(), out.extend(field.width));
    }
    const bool takes_rest = spec_.targets[cell.target].field.kind >= FieldRef::Kind::kRest;
    const size_t rest = layouts_.bound[spec_.targets[cell.target].layout].shape.width() - field.offset;
    const size_t width = takes_rest ? std::max(rest, original.size()) : field.width;
    if (!page_.write(result, original, width, encoded_)) return &kResultNotInEncoding;
    if (!result.empty() && (marks & kUncuttable) != 0) return &kTooWideForColumn;
    if (framer_.holds_line_end(encoded_.view())) return &kLineEndInResult;
    write_padded(encoded_.view(), original, width, field.right_aligned && !takes_rest, page_, out);
    return nullptr;
  }

  size_t filled_width(const Cell& cell) const override {
    const Field& field = field_of(cell);
    return !field.number && page_.trim(bytes(cell.span)).size() == field.width ? field.width : 0;
  }

  void finish(const Cells& cells, std::span<const std::string_view> written) override {
    for (const Descriptor& descriptor : descriptors_) {
      const RecordId id = cells.all()[descriptor.cell].record;
      size_t length = chunk_->text(chunk_->records[id]).size();
      for (CellId at = descriptor.cell; at < written.size() && cells.all()[at].record == id; ++at)
        length += written[at].size() - bytes(cells.all()[at].span).size();
      descriptor.length[0] = static_cast<char>(length >> 8);
      descriptor.length[1] = static_cast<char>(length);
    }
  }

  void list(RecordId id, std::vector<ListedField>& fields) override {
    const LayoutId layout_id = chunk_->records[id].layout;
    const BoundLayout& layout = layouts_.bound[layout_id];
    size_t end = 0;
    size_t rest_position = layout.treatments.size();
    for (const Placement& placement : placements(id, layout_id)) {
      if (layout.treatments[placement.field].takes_rest) {
        rest_position = placement.field;
        break;
      }
      const Span span = span_of(id, placement.offset, placement.width);
      fields.push_back(
          lister_.field(layout_id, placement.field, read(layout, placement.field, span).value_or(""), span));
      end = placement.offset + placement.width;
    }
    const bool takes_rest = rest_position < layout.treatments.size();
    const Span rest = span_of(id, takes_rest ? end : std::max(end, layout.shape.width()), SIZE_MAX);
    if (takes_rest || rest.begin != rest.end)
      fields.push_back(lister_.rest(layout_id, rest_position, read_text(rest), rest));
  }

 private:
  // The length in a descriptor, which is known only once the record's results are.
  struct Descriptor {
    CellId cell;
    char* length;
  };

  std::string_view bytes(Span span) const { return chunk_->bytes.view(span.begin, span.end); }
  const Field& field_of(const Cell& cell) const { return *cell_fields_[cell.target][cell.index]; }

  // As much of it as the record has.
  [[gnu::always_inline]] Span span_of(RecordId id, size_t offset, size_t width) const {
    const Span data = framer_.data_of(chunk_->records[id]);
    const size_t begin = std::min<size_t>(data.begin + offset, data.end);
    return {static_cast<uint32_t>(begin), static_cast<uint32_t>(begin + std::min(width, data.end - begin))};
  }

  std::span<const Placement> placements(RecordId id, LayoutId layout) {
    const RecordShape& shape = layouts_.bound[layout].shape;
    if (!shape.varies()) return shape.fullest();
    if (placed_record_ != id || placed_layout_ != layout) {
      placed_record_ = id;
      placed_layout_ = layout;
      bad_counter_ = shape.place(bytes(span_of(id, 0, SIZE_MAX)), page_.is_ebcdic(), placed_);
    }
    return placed_;
  }

  std::string_view unless_null(std::string_view value) const {
    return std::ranges::find(spec_.nulls, value) == spec_.nulls.end() ? value : std::string_view();
  }

  std::string_view read_text(Span span) { return unless_null(page_.read(page_.trim(bytes(span)), arena_)); }

  std::optional<std::string_view> read(const BoundLayout& layout, size_t field, Span span) {
    const BoundLayout::Treatment& treatment = layout.treatments[field];
    const std::optional<std::string_view> value =
        read_value(layout.shape.fields()[field], bytes(span), treatment.fewest_digits, page_, arena_);
    if (!value) return value;
    return treatment.zero_is_null && value->find_first_not_of('0') == value->npos ? "" : unless_null(*value);
  }

  // With a character for each byte, so that positions hold.
  std::string_view whole_text(RecordId id) {
    if (whole_record_ != id) {
      whole_record_ = id;
      whole_ = page_.read_bytewise(bytes(span_of(id, 0, SIZE_MAX)), arena_);
    }
    return whole_;
  }

  // One program wrote all the lines from one record area, so none is wider than the widest layout. A header
  // or trailer without columns is given the benefit of the doubt up to twice that.
  void check_plain_line(RecordId id, const Record& record) {
    const LayoutSpec& layout = spec_.layouts[record.layout];
    if (!layouts_.division.has_line_ends() || !could_hide_record(spec_, layouts_.maps, record.layout)) return;
    size_t widest = 0;
    for (const BoundLayout& bound : layouts_.bound) widest = std::max(widest, bound.shape.width());
    const std::string_view line = bytes(framer_.data_of(record));
    if (line.size() < (layout.columns.empty() ? 2 * widest : widest + 1) ||
        page_.trim(line.substr(widest)).empty())
      return;
    chunk_->doubt(spec_, Doubt::kSwallowedRecord, id, [&] {
      return record_joined_to(layout.section == Section::kHeader ? "header" : "trailer");
    });
  }

  std::optional<Problem> find_misfit(RecordId id, const Record& record) {
    const RecordShape& shape = layouts_.bound[record.layout].shape;
    const size_t size = bytes(framer_.data_of(record)).size();
    if (size > shape.width() && !layouts_.maps[record.layout].may_be_long) {
      return Problem{concat("the record has ", size, " bytes, and its columns only ", shape.width()),
                     "check the columns, and whether the file needs \"record_length\" or \"record_format\""};
    }
    const std::span<const Placement> all = placements(id, record.layout);
    if (shape.varies() && bad_counter_) {
      return Problem{"it is not a count from 0 to its table's \"occurs\"", "check the columns",
                     shape.fields()[*bad_counter_].name};
    }
    // Only a line, or a text, loses its end without a fault.
    const bool must_be_whole = layouts_.division.has_descriptors && !spec_.layouts[record.layout].ragged;
    for (const Placement& placement : all) {
      const Field& field = shape.fields()[placement.field];
      if (placement.offset >= size && must_be_whole && (field.number || (field.repeats && shape.varies()))) {
        return Problem{"the record ends before this field",
                       "check the columns; if records may be short, set \"ragged\": true", field.name};
      }
      if (!field.number || is_readable(field, bytes(span_of(id, placement.offset, placement.width)), page_))
        continue;
      const Fault& fault = unreadable_number(field);
      return Problem{std::string(fault.cause), std::string(fault.fix), field.name};
    }
    return std::nullopt;
  }

  void gather_record(RecordId id, Cells& cells) {
    const Record& record = chunk_->records[id];
    const BoundLayout& layout = layouts_.bound[record.layout];
    const size_t size = bytes(framer_.data_of(record)).size();
    if (layouts_.division.has_descriptors && (layout.has_drops || size < layout.shape.width())) {
      descriptors_.push_back({static_cast<CellId>(cells.all().size()), arena_.allocate(2)});
      cells.replace(id, {record.begin, record.begin + 2}, {descriptors_.back().length, 2});
    }
    size_t end = 0;
    for (const Placement& placement : placements(id, record.layout)) {
      end = placement.offset + placement.width;
      const BoundLayout::Treatment& treatment = layout.treatments[placement.field];
      if (treatment.target == kNoTarget) continue;
      gather_field(id, layout, placement, cells);
      if (treatment.takes_rest) return;
    }
    if (layout.shape.varies() && layouts_.maps[record.layout].masks)
      clear_unused(id, span_of(id, end, layout.shape.width() - end), cells);
  }

  void gather_field(RecordId id, const BoundLayout& layout, const Placement& placement, Cells& cells) {
    const BoundLayout::Treatment& treatment = layout.treatments[placement.field];
    const Span span = span_of(id, placement.offset, treatment.takes_rest ? SIZE_MAX : placement.width);
    if (treatment.action == Target::Action::kDrop) {
      if (span.begin != span.end) cells.replace(id, span);
      return;
    }
    const std::string_view value = read(layout, placement.field, span).value_or("");
    if (value.empty() && (treatment.action == Target::Action::kMask || bytes(span).size() < placement.width))
      return cells.add_null(treatment.target);
    cells.add(id, treatment.target, span, value, kConvertedStyle);
    cell_fields_[treatment.target].push_back(&layout.shape.fields()[placement.field]);
  }

  // A program that reuses its record area leaves earlier records' data where a table's unused items would be.
  void clear_unused(RecordId id, Span unused, Cells& cells) {
    const std::string_view left = bytes(unused);
    if (holds_no_data(left, page_)) return;
    char* const spaces = arena_.allocate(left.size());
    std::fill_n(spaces, left.size(), page_.space());
    cells.replace(id, unused, {spaces, left.size()});
  }

  const Layouts& layouts_;
  const FileSpec& spec_;
  const CodePage& page_;
  const Framer& framer_;
  ColumnLister lister_{layouts_.maps};
  Chunk* chunk_ = nullptr;
  Arena arena_;
  Buffer encoded_;
  std::vector<std::vector<const Field*>> cell_fields_{
      spec_.targets.size()};  // in step with each target's column
  std::vector<Descriptor> descriptors_;

  RecordId placed_record_ = UINT32_MAX;
  LayoutId placed_layout_ = kNoLayout;
  std::vector<Placement> placed_;
  std::optional<size_t> bad_counter_;
  RecordId whole_record_ = UINT32_MAX;
  std::string_view whole_;
};

}  // namespace

std::unique_ptr<Reader> make_reader(const Layouts& layouts, const CodePage& page, const Framer& framer) {
  return std::make_unique<MainframeReader>(layouts, page, framer);
}

}  // namespace maskfile::mainframe
