// split() reads each line once and leaves a flat list of spans. All else works on that list: conditions look
// values up in it, and gather() matches the layout's paths against it. A record's shape shows in that same
// match, so check() has nothing to do.

#include "formats/jsonl/reader.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "formats/columns/lines.h"
#include "formats/columns/values.h"
#include "formats/jsonl/extract.h"
#include "formats/jsonl/line.h"
#include "formats/jsonl/path_lister.h"
#include "json/lookup.h"
#include "json/matcher.h"
#include "json/writing.h"

namespace maskfile::jsonl {
namespace {

constexpr Fault kSeveralValues{"the path is read as one value, but leads to several that differ",
                               "remove the repeated key from the data, or use an index or a selector"};
constexpr Fault kSeveralSummed{
    "a sum takes one value from each record, but the selector finds several elements",
    "narrow the selector, or list the elements by index"};
constexpr Fault kNotOneValue{"the path is read as one value, but leads to an object or array",
                             "name a value inside it, or only test whether it is null"};

// Of one record. Past the first figure, values of one rule that follow each other count as one edit.
constexpr size_t kEditsBeforeRuns = 64 << 10;
constexpr size_t kMostEdits = 1 << 20;

// The inside of a string that has no escape is plain. Any other style tells the kind of its value.
Style style_of(const json::Token& token) {
  return token.kind == json::Kind::kString && !token.escaped ? kPlainStyle
                                                             : static_cast<Style>(token.kind) + 1;
}
json::Kind kind_of(Style style) {
  return style == kPlainStyle ? json::Kind::kString : static_cast<json::Kind>(style - 1);
}

// `TRL 12{"id":7}` does, but not `TRL {"count":12}`.
bool ends_in_joined_object(std::string_view line) {
  if (!trim_spaces(line).ends_with('}')) return false;
  for (size_t at = line.find("{\"", 1); at != line.npos; at = line.find("{\"", at + 1)) {
    if (is_alphanumeric(line[at - 1]) || line[at - 1] == '}') return true;
  }
  return false;
}

class JsonLinesReader final : public Reader {
 public:
  JsonLinesReader(const PathPlan& plan, const Encoding& encoding, size_t max_record_size)
      : plan_(plan),
        spec_(plan.spec),
        encoding_(encoding),
        most_edits_(std::max(kMostEdits, max_record_size / 16)),
        matcher_(spec_.targets.size(), spec_.nulls) {}

  void split(Chunk& chunk) override {
    chunk_ = &chunk;
    tokens_.reset(chunk.bytes);
    texts_.clear();
    readings_.assign(plan_.slots.size(), {});
    roots_.assign(chunk.records.size(), kNoRoot);
    for (RecordId id = 0; id < chunk.records.size(); ++id) {
      if (chunk.records[id].state == RecordState::kLive) scan(id);
    }
  }

  FieldValue value(RecordId record, Slot slot) override { return read(record, slot).value; }
  std::optional<Span> locate(RecordId record, Slot slot) override { return read(record, slot).span; }

  void check() override {}

  void gather(Cells& cells) override {
    for (RecordId id = 0; id < roots_.size(); ++id) {
      const Record& record = chunk_->records[id];
      if (record.state != RecordState::kLive && record.state != RecordState::kFiltered) continue;
      edits_.clear();
      if (!is_plain(record)) match(id);
      if (record.state == RecordState::kLive) extract(id, cells);
      if (record.state != RecordState::kLive) continue;
      for (const json::Edit& edit : edits_) add_cell(id, edit, cells);
    }
    for (TargetId target = 0; target < spec_.targets.size(); ++target) {
      if (matcher_.seen(target)) cells.note_seen(target);
    }
  }

  void gather_slice(RecordId record, Cells::Run& run, Cells& cells) override {
    constexpr json::TokenId kSlice = 4096;
    for (const json::TokenId stop = std::min(run.first + kSlice, run.end); run.first < stop; ++run.first) {
      if (!tokens_[run.first].is_container()) add_value(record, run.target, tokens_[run.first], cells);
    }
  }

  bool writes_as_is(std::string_view results) const override {
    return !json::needs_escapes(results) && (encoding_.is_utf8() || utf8::is_ascii(results));
  }

  const Fault* render(const Cell& cell, std::string_view result, Marks marks, Buffer& out) override {
    const json::Spelling spelling = json::spelling_for(kind_of(cell.style), (marks & kNumeric) != 0);
    return json::append_result(result, spelling, &encoding_, out);
  }

  void list(RecordId record, std::vector<ListedField>& fields) override {
    if (roots_[record] == kNoRoot) return;
    const LayoutId layout = chunk_->records[record].layout;
    lister_.list(plan_.layouts[layout].paths, roots_[record], fields);
  }

 private:
  static constexpr json::TokenId kNoRoot = UINT32_MAX;

  // The last one of each slot is kept, since `by` asks again for every value of a record, however many.
  struct SlotReading {
    std::optional<RecordId> record;
    FieldValue value;
    std::optional<Span> span;
  };

  bool is_plain(const Record& record) const {
    return record.layout != kNoLayout && spec_.layouts[record.layout].plain;
  }

  void scan(RecordId id) {
    Record& record = chunk_->records[id];
    std::string_view text = chunk_->text(record);
    // Files that were joined keep their BOMs.
    if (text.starts_with(utf8::kBom)) text.remove_prefix(utf8::kBom.size());
    const json::TokenId root = tokens_.size();
    if (tokens_.scan(record.end - text.size(), record.end) && tokens_[root].kind == json::Kind::kObject) {
      roots_[id] = root;
    } else if (record.layout == kNoLayout && (is_blank(text) || is_tombstone(spec_, text))) {
      record.state = RecordState::kFiller;
    } else if (!is_plain(record)) {
      chunk_->reject(id, bad_line_problem(text));
    } else if (!spec_.targets.empty() && ends_in_joined_object(text)) {
      chunk_->doubt(spec_, Doubt::kSwallowedRecord, id, [] {
        return Problem{"the line seems to have lost its end and taken in a record, which would pass unmasked",
                       "mend the file; if the object belongs to this line, put a space before it"};
      });
    }
  }

  std::string_view whole_line(RecordId id) {
    const std::string_view text = chunk_->text(chunk_->records[id]);
    return roots_[id] != kNoRoot ? text : ValueCodec::decode(text, texts_);
  }

  const SlotReading& read(RecordId record, Slot slot) {
    SlotReading& reading = readings_[slot];
    if (reading.record == record) return reading;
    reading = {record};
    const json::Path& path = plan_.slots[slot];
    if (path.empty()) {
      reading.value = {whole_line(record), true};
      reading.span = Span{chunk_->records[record].begin, chunk_->records[record].end};
    } else if (roots_[record] != kNoRoot) {
      const json::Found found = json::look_up(tokens_, roots_[record], path);
      if (found.token) {
        reading.value = value_of(tokens_[*found.token]);
        reading.span = Span{tokens_[*found.token].begin, tokens_[*found.token].end};
      }
      if (found.ambiguous) reading.value = {{}, true, &kSeveralValues};
      if (found.several_elements && !spec_.slots[slot].summed_at.empty())
        reading.value = {{}, true, &kSeveralSummed};
    }
    return reading;
  }

  FieldValue value_of(const json::Token& token) {
    if (matcher_.is_null(tokens_, token)) return {{}, true};
    return {tokens_.text(token), true, token.is_container() ? &kNotOneValue : nullptr};
  }

  void match(RecordId id) {
    const Record& record = chunk_->records[id];
    const LayoutPlan& layout = plan_.layouts[record.layout];
    const json::Mismatch mismatch =
        matcher_.match(layout.paths, tokens_, roots_[id], edits_, kEditsBeforeRuns);
    if (mismatch.unlisted) {
      chunk_->reject(id, {.cause = "the key is not listed",
                          .fix = R"(add its path to "mask", "keep" or "drop")",
                          .field = json::path_to(tokens_, roots_[id], *mismatch.unlisted),
                          .fatal = true});
    } else if (record.state == RecordState::kFiltered) {
      return;
    } else if (mismatch.fault != nullptr) {
      chunk_->reject(id, {.cause = std::string(mismatch.fault->cause),
                          .fix = std::string(mismatch.fault->fix),
                          .field = spec_.targets[mismatch.label].field.name});
    } else if (edits_.size() > most_edits_) {
      chunk_->reject(id, {concat("the record has more than ", most_edits_, " values to mask or drop"),
                          "split it, or raise --max-record-size by 16 for each further value"});
    }
    for (const TargetId total : layout.totals) check_total(id, total);
  }

  // A total that is missing would go unverified.
  void check_total(RecordId id, TargetId total) {
    const auto count = std::ranges::count(edits_, total, &json::Edit::label);
    if (count == 1) return;
    chunk_->reject(id, {.cause = count == 0 ? "the record lacks this total"
                                            : "the record holds this total more than once",
                        .fix = "correct the path or the data",
                        .field = spec_.targets[total].field.name,
                        .fatal = true});
  }

  void extract(RecordId id, Cells& cells) {
    const LayoutPlan& layout = plan_.layouts[chunk_->records[id].layout];
    if (layout.extractions.empty()) return;
    if (roots_[id] == kNoRoot) return chunk_->reject(id, bad_line_problem(whole_line(id)));

    if (std::optional<Problem> problem = extractor_.extract(layout, tokens_, roots_[id])) {
      return chunk_->reject(id, std::move(*problem));
    }
    cells.add_metadata(id, texts_.store(extractor_.object()));
  }

  void add_cell(RecordId id, const json::Edit& edit, Cells& cells) {
    const Span span{edit.begin, edit.end};
    if (edit.label == json::Edit::kDrop) return cells.replace(id, span);
    if (edit.end <= tokens_[edit.token].end) return add_value(id, edit.label, tokens_[edit.token], cells);
    Cells::Run run{.target = edit.label, .first = edit.token, .end = edit.token};
    while (run.end < tokens_.size() && tokens_[run.end].begin < edit.end) ++run.end;
    if (can_be_one_cell(id, run, span)) return cells.add_run(id, run.target, span, run.first, run.end);
    while (run.first != run.end) gather_slice(id, run, cells);
  }

  // Totals and rules that are built from a field need it to have a cell of its own.
  bool can_be_one_cell(RecordId id, const Cells::Run& run, Span span) {
    if (spec_.targets[run.target].action != Target::Action::kMask) return false;
    for (Slot slot = 0; slot < plan_.slots.size(); ++slot) {
      const std::optional<Span> field = locate(id, slot);
      if (field && field->begin + 1 >= span.begin && field->end <= span.end + 1) return false;
    }
    return true;
  }

  void add_value(RecordId id, TargetId target, const json::Token& token, Cells& cells) {
    const Span span{token.text_begin(), token.text_end()};
    if (!matcher_.is_null(tokens_, token)) {
      cells.add(id, target, span, tokens_.text(token), style_of(token));
    } else if (spec_.targets[target].action == Target::Action::kTotal) {
      cells.add(id, target, span, chunk_->bytes.view(span.begin, span.begin), style_of(token));
    } else {
      cells.add_null(target);
    }
  }

  const PathPlan& plan_;
  const FileSpec& spec_;
  const Encoding& encoding_;
  size_t most_edits_;
  Chunk* chunk_ = nullptr;
  json::Tokens tokens_;
  json::Matcher matcher_;
  std::vector<json::TokenId> roots_;  // by record; a live one lacks it only in a plain layout
  std::vector<json::Edit> edits_;     // of one record
  std::vector<SlotReading> readings_;
  Extractor extractor_;
  Arena texts_;
  PathLister lister_{tokens_, matcher_, texts_};
};

}  // namespace

std::unique_ptr<Reader> make_json_reader(const PathPlan& plan, const Encoding& encoding,
                                         size_t max_record_size) {
  return std::make_unique<JsonLinesReader>(plan, encoding, max_record_size);
}

}  // namespace maskfile::jsonl
