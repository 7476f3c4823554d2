#include "formats/delimited/reader.h"

#include <array>

#include "base/text.h"
#include "formats/columns/column_lister.h"
#include "formats/columns/values.h"
#include "formats/delimited/joined_lines.h"
#include "formats/delimited/quoting.h"
#include "formats/delimited/shape.h"
#include "formats/delimited/undeclared_names.h"

namespace maskfile::delimited {
namespace {

class DelimitedReader final : public Reader {
 public:
  explicit DelimitedReader(const Table& table)
      : table_(table),
        dialect_(table.dialect),
        codec_(table.setting.spec, table.setting.encoding),
        shapes_(table),
        quoter_(table),
        quote_(dialect_.quote.value_or(' ')),
        empty_quotes_(dialect_.quote ? 2 : 0, quote_) {
    for (const char byte : {' ', quote_}) needs_care_[static_cast<unsigned char>(byte)] = true;
    for (const std::string& null : table.setting.spec.nulls)
      needs_care_[static_cast<unsigned char>(null[0])] = true;
  }

  void split(Chunk& chunk) override {
    chunk_ = &chunk;
    arena_.clear();
    shapes_.sort_out(chunk);
    undeclared_names_.check(chunk);
    // One pass over the chunk is quicker than a look at each value.
    const std::string_view bytes = chunk.bytes.view();
    is_plain_chunk_ = codec_.reads_as_is(bytes) && !(dialect_.escape && holds_byte(bytes, *dialect_.escape));
  }

  FieldValue value(RecordId id, Slot slot) override {
    const SlotPlace place = table_.slots[slot];
    const Record& record = chunk_->records[id];
    if (place.position > record.cut_count) return {};
    if (place.kind == FieldRef::Kind::kPosition) {
      const Row row(dialect_, *chunk_, record);
      if (const std::string_view field = row.text(row.field(place.position)); is_own_value(field))
        return {field, true};
    }
    return {read_place(record, place), true};
  }

  std::optional<Span> locate(RecordId id, Slot slot) override {
    const SlotPlace place = table_.slots[slot];
    const Row row(dialect_, *chunk_, chunk_->records[id]);
    if (place.position >= row.size()) return std::nullopt;
    return place.kind == FieldRef::Kind::kPosition ? row.field(place.position) : row.rest(place.position);
  }

  void check() override {
    shapes_.check(*chunk_);
    counts_.check(*chunk_);
  }

  void check_in_order(bool starts_body) override {
    if (starts_body) undeclared_names_.check_top(*chunk_);
    counts_.check_in_order(*chunk_, table_.first_counts);
    table_.first_records.take(*chunk_, [this](const Record& record) {
      return values_of(dialect_, Row(dialect_, *chunk_, record));
    });
    check_for_joined_trailers(table_, *chunk_);
  }

  [[gnu::flatten]] void gather(Cells& cells) override {
    for (RecordId id = 0; id < chunk_->records.size(); ++id) {
      const Record& record = chunk_->records[id];
      if (record.state == RecordState::kLive) {
        gather_record(id, table_.maps[record.layout], cells);
      } else if (record.state == RecordState::kFiller) {
        gather_filler(id, cells);
      } else if (record.state == RecordState::kFiltered) {
        for (const ColumnMap::Step& step : table_.maps[record.layout].steps) {
          if (step.position <= record.cut_count) cells.note_seen(step.target);
        }
      }
    }
  }

  bool writes_as_is(std::string_view results) const override { return quoter_.writes_as_is(results); }

  const Fault* render(const Cell& cell, std::string_view result, Marks /*marks*/, Buffer& out) override {
    return quoter_.render(*chunk_, cell, result, out);
  }

  void list(RecordId id, std::vector<ListedField>& fields) override {
    const Record& record = chunk_->records[id];
    const ColumnMap& map = table_.maps[record.layout];
    const Row row(dialect_, *chunk_, record);
    const size_t rest = !map.steps.empty() && map.steps.back().rest ? map.steps.back().position : SIZE_MAX;
    for (size_t i = 0; i < row.size() && i < rest; ++i) {
      fields.push_back(lister_.field(record.layout, i, read(row.text(row.field(i))).value, row.field(i)));
    }
    if (rest < row.size())
      fields.push_back(lister_.rest(record.layout, rest, read_rest(row, rest).value, row.rest(rest)));
  }

 private:
  // True of most fields.
  [[gnu::always_inline]] bool is_own_value(std::string_view field) const {
    return !field.empty() && (int{needs_care_[static_cast<unsigned char>(field.front())]} |
                              (field.back() == ' ') | !is_plain_chunk_) == 0;
  }

  [[gnu::noinline]] std::string_view read_place(const Record& record, SlotPlace place) {
    const Row row(dialect_, *chunk_, record);
    if (place.kind == FieldRef::Kind::kPosition) return read(row.text(row.field(place.position))).value;
    if (place.kind == FieldRef::Kind::kRest) return read_rest(row, place.position).value;
    return is_plain_chunk_ ? chunk_->text(record) : codec_.read(chunk_->text(record), arena_);
  }

  // Like unwrap(), but the value is UTF-8, and empty if null.
  [[gnu::always_inline]] Unwrapped read(std::string_view field) {
    std::string_view text = field;
    if (text.empty()) return {text, text};
    if (text.front() == quote_ && text.size() > 2 && text.back() == quote_ && quote_ != ' ') {
      text = {text.data() + 1, text.size() - 2};
      if (holds_byte(text, quote_)) return read_slowly(field);
    }
    const bool is_bare = text.front() != ' ' && text.front() != quote_ && text.back() != ' ' &&
                         (is_plain_chunk_ ||
                          (utf8::is_ascii(text) && !(dialect_.escape && holds_byte(text, *dialect_.escape))));
    if (!is_bare) return read_slowly(field);
    return {text, codec_.is_null(text) ? std::string_view() : text};
  }

  [[gnu::noinline]] Unwrapped read_slowly(std::string_view field) {
    const Unwrapped unwrapped = unwrap(dialect_, field, arena_);
    const std::string_view value = codec_.read(unwrapped.value, arena_);
    // `\N` is listed in `nulls` as it is written, even where the backslash is the escape character.
    const bool is_null =
        codec_.is_null(unwrapped.written) || (!dialect_.is_database() && codec_.is_null(value));
    return {unwrapped.written, is_null ? std::string_view() : value};
  }

  static bool holds_byte(std::string_view text, char byte) { return text.find(byte) != text.npos; }

  bool is_single_value(const Row& row, size_t position) const {
    return position + 1 == row.size() && trim_spaces(row.text(row.field(position))).starts_with(quote_);
  }

  [[gnu::noinline]] Unwrapped read_rest(const Row& row, size_t position) {
    if (position + 1 == row.size()) return read(row.text(row.field(position)));
    const std::string_view text = trim_spaces(row.text(row.rest(position)));
    return {text, row.is_blank_from(position) ? std::string_view() : codec_.read(text, arena_)};
  }

  Span span_of(std::string_view text) const {
    const auto begin = static_cast<uint32_t>(text.data() - chunk_->bytes.data());
    return {begin, static_cast<uint32_t>(begin + text.size())};
  }

  void gather_record(RecordId id, const ColumnMap& map, Cells& cells) {
    const Row row(dialect_, *chunk_, chunk_->records[id]);
    for (const ColumnMap::Step& step : map.steps) {
      if (step.position >= row.size()) break;
      const Span span = row.field(step.position);
      const std::string_view field = row.text(span);
      if (step.action != Target::Action::kDrop && !step.rest && is_own_value(field)) {
        cells.add(id, step.target, span, field, kPlainStyle);
      } else {
        gather_step(id, map, step, cells);
      }
    }
  }

  [[gnu::noinline]] void gather_step(RecordId id, const ColumnMap& map, const ColumnMap::Step& step,
                                     Cells& cells) {
    const Row row(dialect_, *chunk_, chunk_->records[id]);
    if (step.action == Target::Action::kDrop) {
      cells.note_seen(step.target);
      return gather_drop(id, row, map, step, cells);
    }
    const Unwrapped field =
        step.rest ? read_rest(row, step.position) : read(row.text(row.field(step.position)));
    if (field.value.empty() && step.action == Target::Action::kMask) return cells.add_null(step.target);
    Style style = field.value.data() == field.written.data() ? kPlainStyle : kEscapedStyle;
    if (step.rest && !is_single_value(row, step.position)) style = kRestStyle;
    cells.add(id, step.target, span_of(field.written), field.value, style);
  }

  // A field goes with the delimiter before it, or with the one after it if no field stays before it.
  [[gnu::noinline]] void gather_drop(RecordId id, const Row& row, const ColumnMap& map,
                                     const ColumnMap::Step& step, Cells& cells) {
    Span span = step.rest ? row.rest(step.position) : row.field(step.position);
    const bool is_last = span.end == row.rest(0).end;
    std::string_view filling;
    if (step.position >= map.leading_drops) {
      span.begin = row.field(step.position - 1).end;
    } else if (!is_last) {
      span.end = row.field(step.position + 1).begin;
    }
    // A lone empty field must not turn its record into a blank line.
    if (map.lone_position < row.size() && step.position == (map.lone_position == 0 ? 1 : 0) &&
        row.text(row.field(map.lone_position)).empty() && chunk_->records[id].state == RecordState::kLive) {
      filling = arena_.store(empty_quotes_);
    }
    cells.replace(id, span, filling);
  }

  void gather_filler(RecordId id, Cells& cells) {
    const Record& record = chunk_->records[id];
    if ((record.notes & kTitle) != 0)
      return cells.replace(id, {record.begin, record.end}, hide(chunk_->text(record)));
    if ((record.notes & kComment) != 0 || table_.names_layout == kNoLayout) return;
    const ColumnMap& map = table_.maps[table_.names_layout];
    const Row row(dialect_, *chunk_, record);
    if (row.size() != map.count || ((record.notes & kNamesRow) == 0 && row.size() == 1)) return;
    for (const ColumnMap::Step& step : map.steps) {
      if (step.action == Target::Action::kDrop && step.position < row.size())
        gather_drop(id, row, map, step, cells);
    }
  }

  // A star for each letter and digit, and for any character outside ASCII.
  std::string_view hide(std::string_view title) {
    char* const hidden = arena_.allocate(title.size());
    size_t size = 0;
    for (size_t at = 0; at < title.size();) {
      const char byte = title[at];
      hidden[size++] = utf8::next(title, at) >= 0x80 || is_alphanumeric(byte) ? '*' : byte;
    }
    return {hidden, size};
  }

  const Table& table_;
  const Dialect& dialect_;
  ValueCodec codec_;
  ShapeChecker shapes_;
  UndeclaredNames undeclared_names_{table_};
  FieldCounts counts_{table_.setting.spec, table_.maps};
  Quoter quoter_;
  ColumnLister lister_{table_.maps};
  const char quote_;  // a space for none
  const std::string empty_quotes_;
  std::array<bool, 256> needs_care_{};  // by a field's first byte
  Chunk* chunk_ = nullptr;
  bool is_plain_chunk_ = false;  // no value needs decoding or has an escape
  Arena arena_;
};

}  // namespace

std::unique_ptr<Reader> make_reader(const Table& table) {
  return std::make_unique<DelimitedReader>(table);
}

}  // namespace maskfile::delimited
