#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/cells.h"
#include "api/chunk.h"
#include "api/field_model.h"
#include "api/file_spec.h"
#include "api/members.h"
#include "api/wrapping.h"
#include "base/encoding.h"
#include "json/mistakes.h"

namespace maskfile {

// A field as conditions see it.
struct FieldValue {
  std::string_view text;  // valid UTF-8; empty if null or missing
  bool present = false;   // the record has the field, even if it is null
  // Why it cannot be read as one text, as a JSON object cannot. If `text` is not empty, it is still known not
  // to be null.
  const Fault* fault = nullptr;
};

// A field as `preview`, `verify` and `init` see it.
struct ListedField {
  // A column's name, `$3`, or a path with `[*]` for each index. It comes from the file, so it may be data.
  std::string_view name;
  // The name for a message or a report: `$3` or `users.<aaa@aaaa.aaa>` where the name may be data.
  std::string_view label;
  std::string_view value;  // valid UTF-8; empty if null
  Span span;
  TargetId target =
      kNoTarget;  // that masks, totals or drops it, even if it is null or its record is filtered
};

// Understands the records of one chunk at a time. Each worker has its own. Texts that it returns stay valid
// until the next split(). A bad record is reported with Chunk::reject, never by an exception.
class Reader {
 public:
  virtual ~Reader() = default;

  // Takes up a chunk. Marks its fillers, and rejects what would be bad in any layout. A plain layout
  // accepts any line.
  virtual void split(Chunk& chunk) = 0;

  // Called for any record that split() left live, even with a slot of a layout that it will not get.
  virtual FieldValue value(RecordId record, Slot slot) = 0;
  // Where that value stands: a span that meets the field's cell, if it has one, and no other.
  virtual std::optional<Span> locate(RecordId record, Slot slot) = 0;

  // After routing: rejects the live records that do not have their layout's shape.
  virtual void check() = 0;
  // Later, for one chunk at a time and in their order: the checks that need to know what came before.
  // `starts_body` is true as long as no earlier chunk had a record of the body.
  virtual void check_in_order(bool /*starts_body*/) {}
  // Finds what is to change in the live records and fillers. Of filtered ones it only notes the targets seen.
  virtual void gather(Cells& cells) = 0;
  // Adds the next few thousand values of a run that gather() added, and moves `run.first` past them.
  virtual void gather_slice(RecordId /*record*/, Cells::Run& run, Cells& /*cells*/) { run.first = run.end; }

  // True if none of these bytes, a column's results end to end, needs care in a cell of kPlainStyle.
  virtual bool writes_as_is(std::string_view results) const = 0;
  // Appends what replaces the cell's span, or returns why the file cannot hold `result`. A result that equals
  // its value never comes here: its bytes stay.
  virtual const Fault* render(const Cell& cell, std::string_view result, Marks marks, Buffer& out) = 0;
  // How many characters a total in this cell must fill with zeros; 0 if only its own padding counts.
  virtual size_t filled_width(const Cell& /*cell*/) const { return 0; }
  // Once it is settled what replaces each cell. For a record that states its own length.
  virtual void finish(const Cells& /*cells*/, std::span<const std::string_view> /*written*/) {}

  // Appends every field of a live or filtered record, in order.
  virtual void list(RecordId record, std::vector<ListedField>& fields) = 0;
};

// How far Format::frame may go, and by which grammar.
struct Framing {
  size_t end = 0;          // an offset in the chunk's bytes
  bool at_end = false;     // nothing follows, so the last record needs no line end
  bool as_lines = false;   // every line is a record, whatever quotes it holds
  size_t most = SIZE_MAX;  // records to add
};

// A record of the largest size may still be waiting for its line end to be known.
inline constexpr size_t kLineEndRoom = 64;

// What a format is told of the file that it is to read.
struct FileSetting {
  const FileSpec& spec;
  const Encoding& encoding;
  size_t max_record_size;
};

// One input file's way of dividing into records. Only open() changes it; after that all workers share it.
class Format {
 public:
  virtual ~Format() = default;

  // Frames all that precedes the body (a BOM, headers, a names row) at the start of the file. Returns false
  // to be called again with more bytes and no records. A problem on any of these records fails the run.
  virtual bool open(Chunk& chunk, bool at_end) = 0;
  // Appends the whole records between chunk.framed_size() and framing.end.
  virtual void frame(Chunk& chunk, const Framing& framing) const = 0;
  // Would Reader::split call this a filler? Asked of a chunk's last few records, to find the trailer.
  virtual bool is_filler(const Chunk& chunk, const Record& record) const = 0;

  // Does the run fail if none of its layout's records had this target?
  virtual bool must_occur(TargetId target) const = 0;
  // After open(): do the file's columns include the slot's name? Then it does not mean a parent.
  virtual bool has_column(Slot /*slot*/) const { return false; }
  // After open(): is it certain that no record has the slot's field?
  virtual bool lacks_field(Slot /*slot*/) const { return false; }
  // After open(): what the user should hear, though the run goes on.
  virtual std::vector<std::string> warnings() const { return {}; }

  // After open(): how the output is to be wrapped again, if line breaks mean nothing in this file.
  virtual const Wrapping* wrapping() const { return nullptr; }
  // After the last chunk: why the file as a whole cannot be taken.
  virtual std::optional<Problem> check_end() const { return std::nullopt; }

  virtual std::unique_ptr<Reader> make_reader() const = 0;
};

// All that is known of a type of file. The loader, the JSON Schema and the reference are driven by this.
struct FormatType {
  std::string_view name;  // the format file's `type`
  const FieldModel* fields = nullptr;

  // The keys that it has besides those of every type, and the kinds of object that they hold.
  Options file_keys;
  Options layout_keys;
  std::vector<ObjectKind> objects;
  // Take up those keys, once they are checked against their declarations. The file's are read first.
  void (*read_file_keys)(const Members& keys, FileSpec& spec, Mistakes& mistakes) = nullptr;
  void (*read_layout_keys)(const Members& keys, LayoutSpec& layout, Mistakes& mistakes) = nullptr;

  // Reports what this type cannot do with the spec, before any data is read.
  void (*validate)(const FileSpec& spec, Mistakes& mistakes) = nullptr;
  std::unique_ptr<Format> (*make)(const FileSetting& setting) = nullptr;
  // Must the input reach it untranscoded, since not all of it is text? Null for a type that is always text.
  bool (*reads_own_bytes)(const FileSpec& spec) = nullptr;
  // Does a row of names end the headers, so that they need no `when`? Null for a type that never has one.
  bool (*has_names_row)(const FileSpec& spec) = nullptr;
};

using FormatTypes = std::vector<FormatType>;

}  // namespace maskfile
