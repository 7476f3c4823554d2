#include "formats/fixed/reader.h"

#include <algorithm>

#include "base/machine_word.h"
#include "base/text.h"
#include "formats/columns/column_lister.h"
#include "formats/columns/joined_record.h"
#include "formats/columns/lines.h"
#include "formats/columns/reordered_names.h"
#include "formats/fixed/joined_lines.h"
#include "formats/fixed/padder.h"

namespace maskfile::fixed {
namespace {

// Record::notes. An ordinary record, all ASCII, has none.
constexpr uint8_t kMeasured = 1;  // its columns are found by walking its characters
constexpr uint8_t kRawBytes = 2;  // not UTF-8, so each byte is a character

constexpr Style kPaddedStyle = 1;

// trim_spaces(), eight bytes at a time: no processor can predict where padding starts.
std::string_view without_padding(std::string_view text) {
  while (text.size() >= sizeof(uint64_t)) {
    const uint64_t others =
        load_word<std::endian::little>(&text[text.size() - sizeof(uint64_t)]) ^ ' ' * kEachByte;
    text.remove_suffix(std::countl_zero(others) / 8);
    if (others != 0) break;
  }
  return trim_spaces(text);
}

class FixedReader final : public Reader {
 public:
  explicit FixedReader(const Grid& grid)
      : grid_(grid), spec_(grid.setting.spec), ruler_(grid.setting), codec_(spec_, grid.setting.encoding) {}

  void split(Chunk& chunk) override {
    chunk_ = &chunk;
    arena_.clear();
    measured_record_ = UINT32_MAX;
    for (RecordId id = 0; id < chunk.records.size(); ++id) {
      Record& record = chunk.records[id];
      if (record.state != RecordState::kLive) continue;
      const std::string_view line = chunk.text(record);
      if (ruler_.ascii_width() != 1 || !utf8::is_ascii(line)) {
        // Records with no line ends were framed by walking characters, so their columns must be found alike.
        const bool was_walked = grid_.settings.record_length != 0 && !ruler_.counts_memory();
        record.notes = was_walked || utf8::is_valid(line) ? kMeasured : kRawBytes;
      }
      const bool is_plain = record.layout != kNoLayout && spec_.layouts[record.layout].plain;
      if (!is_plain) sort_out(id, line);
      if ((is_plain || record.state == RecordState::kFiller) && !is_blank(line)) {
        if (auto problem = find_hidden_lines(line, grid_.terminator, grid_.settings.lines))
          chunk.reject(id, std::move(*problem));
      }
    }
  }

  FieldValue value(RecordId id, Slot slot) override {
    const std::optional<Span> span = locate(id, slot);
    if (!span) return {};
    if (grid_.slots[slot].kind == FieldRef::Kind::kWhole) return {decode(id, text(*span)), true};
    return {read(id, *span), true};
  }

  std::optional<Span> locate(RecordId id, Slot slot) override {
    const SlotPlace place = grid_.slots[slot];
    const LayoutId layout = spec_.slots[slot].layout;
    if (place.kind == FieldRef::Kind::kWhole) return Span{chunk_->records[id].begin, chunk_->records[id].end};
    if (place.position >= grid_.maps[layout].count) return std::nullopt;
    return field(id, layout, place.position, place.kind == FieldRef::Kind::kRest);
  }

  void check() override {
    for (RecordId id = 0; id < chunk_->records.size(); ++id) {
      const Record& record = chunk_->records[id];
      if (record.state != RecordState::kLive || spec_.layouts[record.layout].plain) continue;
      const ColumnMap& map = grid_.maps[record.layout];
      if (!map.may_be_long && runs_past_columns(id)) {
        chunk_->reject(id, too_long(length_of(record), grid_.edges[record.layout].back()));
      } else if (record.notes == kMeasured && grid_.settings.widths_in_bytes && splits_character(id)) {
        chunk_->reject(id, {"the edge of a column falls inside a character",
                            "check the widths, \"unit\" and \"encoding\""});
      } else if (map.listed < map.count && !read(id, field(id, record.layout, map.listed, true)).empty()) {
        chunk_->reject(id, {.cause = "the column has no name and is not listed, but holds a value",
                            .fix = "add it to \"mask\", \"keep\" or \"drop\"",
                            .field = map.names.label(map.listed),
                            .fatal = true});
      } else if (record.notes == kMeasured && map.masks &&
                 grid_.seems_padded_by_bytes(chunk_->text(record), record.layout)) {
        chunk_->doubt(spec_, Doubt::kWidthInBytes, id, [] {
          return Problem{
              "the line has the layout's width in bytes but not in characters, so its columns may lie "
              "elsewhere",
              "set \"unit\" to \"bytes\" or \"characters\""};
        });
      }
    }
  }

  void check_in_order(bool starts_body) override {
    if (starts_body) check_top();
    if (grid_.settings.record_length != 0 || std::ranges::none_of(grid_.maps, &ColumnMap::masks)) return;
    check_for_joined_trailers(grid_, *chunk_);
    BrokenLines& lines = grid_.broken_lines;
    for (RecordId id = 0; id < chunk_->records.size() && !lines.is_file_trimmed(); ++id) {
      const Record& record = chunk_->records[id];
      const bool has_width = record.state != RecordState::kFiller && record.layout != kNoLayout &&
                             !spec_.layouts[record.layout].plain && !spec_.layouts[record.layout].ragged;
      const std::optional<Problem> problem =
          lines.take(length_of(record), has_width ? grid_.edges[record.layout].back() : 0);
      if (problem && record.state == RecordState::kLive)
        chunk_->doubt(spec_, Doubt::kFieldCount, id, [&] { return *problem; });
    }
  }

  [[gnu::flatten]] void gather(Cells& cells) override {
    for (std::vector<Room>& rooms : rooms_) rooms.clear();
    for (RecordId id = 0; id < chunk_->records.size(); ++id) {
      if (chunk_->records[id].state == RecordState::kLive) gather_record(id, cells);
    }
  }

  bool writes_as_is(std::string_view /*results*/) const override { return false; }

  const Fault* render(const Cell& cell, std::string_view result, Marks marks, Buffer& out) override {
    return padder_.write(result, marks, rooms_[cell.target][cell.index], text(cell.span),
                         chunk_->text(chunk_->records[cell.record]), out);
  }

  size_t filled_width(const Cell& cell) const override {
    const std::string_view original = text(cell.span);
    const size_t width = rooms_[cell.target][cell.index].width / ruler_.ascii_width();
    return trim_spaces(original).size() == width ? width : 0;
  }

  void list(RecordId id, std::vector<ListedField>& fields) override {
    const Record& record = chunk_->records[id];
    const ColumnMap& map = grid_.maps[record.layout];
    const size_t rest = !map.steps.empty() && map.steps.back().rest ? map.steps.back().position : SIZE_MAX;
    Span span{record.begin, record.begin};
    for (size_t i = 0; i < map.count && i <= rest; ++i) {
      span = field(id, record.layout, i, i == rest);
      fields.push_back(i == rest ? lister_.rest(record.layout, i, read(id, span), span)
                                 : lister_.field(record.layout, i, read(id, span), span));
    }
    const Span beyond{span.end, record.end};
    if (beyond.begin != beyond.end)
      fields.push_back(lister_.rest(record.layout, map.count, read(id, beyond), beyond));
  }

 private:
  std::string_view text(Span span) const { return chunk_->bytes.view(span.begin, span.end); }
  std::string_view unit_name() const { return grid_.settings.widths_in_bytes ? "bytes" : "characters"; }

  void check_top() {
    for (const RecordId id : top_records(spec_, *chunk_)) {
      const std::string_view line = ValueCodec::decode(chunk_->text(chunk_->records[id]), arena_);
      if (std::optional<Problem> problem = find_reordered_names(line, grid_.maps))
        chunk_->reject(id, std::move(*problem));
    }
  }

  std::string_view decode(RecordId id, std::string_view bytes) {
    return chunk_->records[id].notes == 0 ? bytes : codec_.read(bytes, arena_);
  }

  std::string_view read(RecordId id, Span span) {
    const std::string_view value = decode(id, without_padding(text(span)));
    return codec_.is_null(value) ? std::string_view() : value;
  }

  size_t length_of(const Record& record, std::string_view part) const {
    return record.notes == kMeasured ? ruler_.fit(part, SIZE_MAX).units : part.size();
  }
  size_t length_of(const Record& record) const { return length_of(record, chunk_->text(record)); }

  bool runs_past_columns(RecordId id) {
    const Record& record = chunk_->records[id];
    if (record.notes != kMeasured) return record.end - record.begin > grid_.edges[record.layout].back();
    measure(id, record.layout);
    return measured_.back().bytes != record.end - record.begin;
  }

  // What lies beyond may be further records, and advice to copy those would leak them.
  Problem too_long(size_t length, size_t width) const {
    return {concat("the line has ", length, ' ', unit_name(), ", and its columns only ", width),
            length >= 2 * width ? "if the records have no line ends, set \"record_length\"; else check the "
                                  "widths and \"terminator\""
                                : "check the widths, \"unit\" and \"encoding\"; \"ragged\": true with "
                                  "\"keep\": \"*\" copies what lies beyond"};
  }

  void sort_out(RecordId id, std::string_view line) {
    Record& record = chunk_->records[id];
    if (grid_.is_filler(line)) {
      record.state = RecordState::kFiller;
      if (spec_.comment.empty() || !line.starts_with(spec_.comment)) return;
      check_comment(id, line);
    } else if (grid_.settings.record_length != 0 && (line[0] == '\n' || line[0] == '\r') &&
               grid_.settings.lines.multiline != true) {
      chunk_->reject(id, record_out_of_step());
    } else if (grid_.settings.record_length != 0 && length_of(record) != grid_.settings.record_length) {
      chunk_->reject(id, {concat("the record has ", length_of(record), ' ', unit_name(), ", not ",
                                 grid_.settings.record_length),
                          "check \"record_length\" and \"unit\", and whether the file was cut off"});
    }
  }

  void check_comment(RecordId id, std::string_view line) {
    const size_t length = length_of(chunk_->records[id]);
    for (size_t layout = 0; layout < grid_.maps.size(); ++layout) {
      if (!grid_.maps[layout].masks) continue;
      const std::vector<size_t>& edges = grid_.edges[layout];
      if (length == edges.back()) {
        chunk_->reject(id, {"the line starts like a comment but has the width of a record that is masked",
                            "remove the line, or leave out \"comment\" if it is a record"});
      } else if (has_identifier_to_mask(ruler_.cut_tail(line, edges), grid_.maps[layout])) {
        chunk_->doubt(spec_, Doubt::kSwallowedRecord, id, record_joined_to_comment);
      }
    }
  }

  // Finds the layout's edges in a record by walking its characters.
  void measure(RecordId id, LayoutId layout) {
    if (measured_record_ == id && measured_layout_ == layout) return;
    measured_record_ = id;
    measured_layout_ = layout;
    measured_.resize(grid_.edges[layout].size());
    ruler_.measure(chunk_->text(chunk_->records[id]), grid_.edges[layout], measured_);
  }

  bool splits_character(RecordId id) {
    const Record& record = chunk_->records[id];
    measure(id, record.layout);
    const auto is_split = [&](size_t edge) {
      return edge < measured_.size() && measured_[edge].units != grid_.edges[record.layout][edge] &&
             measured_[edge].bytes != record.end - record.begin;
    };
    return std::ranges::any_of(grid_.maps[record.layout].steps, [&](const ColumnMap::Step& step) {
      return is_split(step.position) || (!step.rest && is_split(step.position + 1));
    });
  }

  // As much of the column as the line has.
  Span field(RecordId id, LayoutId layout, size_t position, bool rest) {
    const Record& record = chunk_->records[id];
    if (record.notes == kMeasured) measure(id, layout);
    const auto offset = [&](size_t edge) {
      const size_t bytes = record.notes == kMeasured ? measured_[edge].bytes : grid_.edges[layout][edge];
      return static_cast<uint32_t>(std::min<size_t>(record.begin + bytes, record.end));
    };
    return {offset(position), rest ? record.end : offset(position + 1)};
  }

  void gather_record(RecordId id, Cells& cells) {
    const Record& record = chunk_->records[id];
    const ColumnMap& map = grid_.maps[record.layout];
    size_t grown_to = 0;  // by totals beyond the end of a short line
    bool ends_in_cell = false;
    for (const ColumnMap::Step& step : map.steps) {
      if (step.position >= map.count) break;
      const Span span = field(id, record.layout, step.position, step.rest);
      if (step.action == Target::Action::kDrop) {
        if (span.begin != span.end) cells.replace(id, span);
        ends_in_cell = ends_in_cell || span.end == record.end;
        continue;
      }
      const std::string_view value = read(id, span);
      // No total can be placed behind a cut-off field whose own length may change.
      if (value.empty() && (step.action == Target::Action::kMask || ends_in_cell)) {
        cells.add_null(step.target);
        continue;
      }
      cells.add(id, step.target, span, value, kPaddedStyle);
      Room& room = rooms_[step.target].emplace_back();
      size_room(id, step, span, room);
      if (span.begin == span.end) {
        const size_t edge = grid_.edges[record.layout][step.position];
        room.gap = edge - std::min(edge, std::max(grown_to, length_of(record)));
        room.present = room.width;
        grown_to = edge + room.width;
      }
      ends_in_cell = room.present < room.width;
    }
  }

  void size_room(RecordId id, const ColumnMap::Step& step, Span span, Room& room) const {
    const Record& record = chunk_->records[id];
    const std::vector<size_t>& edges = grid_.edges[record.layout];
    room.present = length_of(record, text(span));
    room.width = step.rest ? std::max<size_t>(edges.back() - edges[step.position], room.present)
                           : edges[step.position + 1] - edges[step.position];
    room.right_aligned = !step.rest && spec_.layouts[record.layout].columns[step.position].right_aligned;
    room.counts_bytes = record.notes == kRawBytes;
  }

  const Grid& grid_;
  const FileSpec& spec_;
  Ruler ruler_;
  ValueCodec codec_;
  Padder padder_{grid_};
  ColumnLister lister_{grid_.maps};
  Chunk* chunk_ = nullptr;
  Arena arena_;
  std::vector<std::vector<Room>> rooms_{spec_.targets.size()};  // by target, in step with its column
  RecordId measured_record_ = UINT32_MAX;
  LayoutId measured_layout_ = kNoLayout;
  std::vector<Ruler::Reach> measured_;
};

}  // namespace

std::unique_ptr<Reader> make_reader(const Grid& grid) {
  return std::make_unique<FixedReader>(grid);
}

}  // namespace maskfile::fixed
