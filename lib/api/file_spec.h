#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// The part of a format file that says how records look and which fields are touched. Rules and conditions
// are not here: a format sees only the numbers of the targets and slots that they were compiled to.
namespace maskfile {

using LayoutId = uint16_t;
using TargetId = uint32_t;
using Slot = uint32_t;

inline constexpr LayoutId kNoLayout = UINT16_MAX;

struct FieldRef {
  enum class Kind : uint8_t {
    kName,      // in JSON Lines, a path
    kPosition,  // $3
    kRest,      // $7..
    kWhole,     // $0
  };
  Kind kind = Kind::kName;
  std::string name;     // as the user wrote it, for every kind
  size_t position = 0;  // from 0
  std::string where;    // its JSON path in the format file
};

// A field that is masked, totalled or dropped.
struct Target {
  enum class Action : uint8_t { kMask, kTotal, kDrop };
  Action action = Action::kMask;
  LayoutId layout = 0;
  FieldRef field;
  bool optional = false;
};

// A field that a condition, an operand or a template reads.
struct SlotSpec {
  LayoutId layout = 0;
  FieldRef field;
  // The name could also be `layout.field`, so the file need not have it.
  bool may_be_parent = false;
  std::string summed_at;  // the JSON path of a sum that adds it up, if any does
};

struct ColumnSpec {
  std::string name;
  size_t width = 0;  // fixed width only
  bool right_aligned = false;
};

struct ExtractSpec {
  enum class Type : uint8_t { kInteger, kNumber, kString, kBoolean };
  std::string name;
  FieldRef path;
  Type type = Type::kString;
  bool nullable = false;
};

enum class Section : uint8_t { kHeader, kBody, kTrailer };

struct LayoutSpec {
  std::string name;
  std::string where;
  Section section = Section::kBody;
  std::vector<ColumnSpec> columns;
  std::vector<TargetId> targets;
  std::vector<FieldRef> keep;
  bool keep_all = false;
  bool ragged = false;
  size_t lines = 1;
  // A header or trailer that changes nothing: copied as plain lines, whatever they hold.
  bool plain = false;
  std::vector<ExtractSpec> extract;
};

struct FileSpec {
  unsigned version = 1;  // of the format file; see base/doubts.h
  std::optional<std::string> delimiter;
  std::optional<char> quote = '"';
  std::optional<char> escape;
  std::string terminator;  // empty: LF, CRLF or CR
  std::string comment;
  std::optional<bool> multiline;
  std::optional<bool> names_row;
  std::vector<std::string> nulls;
  bool widths_in_bytes = false;
  size_t record_length = 0;  // 0: records end in line ends

  std::vector<LayoutSpec> layouts;  // headers, then the body's, then trailers
  std::vector<Target> targets;
  std::vector<SlotSpec> slots;
};

}  // namespace maskfile
