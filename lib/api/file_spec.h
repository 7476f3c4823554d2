#pragma once

#include <any>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The part of a format file that says how records look and which fields are touched. Rules and conditions
// are not here: a format sees only the numbers of the targets and slots that they were compiled to.
namespace maskfile {

using LayoutId = uint16_t;
using TargetId = uint32_t;
using Slot = uint32_t;

inline constexpr LayoutId kNoLayout = UINT16_MAX;
inline constexpr TargetId kNoTarget = UINT32_MAX;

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
  // Of a field that holds only numbers. Its rule sees zeros in front up to this many digits, as us_ssn must.
  size_t fewest_digits = 0;
  bool zero_is_null = false;  // zero is no date, say, so it stands for none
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

enum class Section : uint8_t { kHeader, kBody, kTrailer };

struct LayoutSpec {
  std::string name;
  std::string where;
  Section section = Section::kBody;
  std::vector<ColumnSpec> columns;
  std::vector<TargetId> targets;
  std::vector<FieldRef> keep;
  std::vector<std::string> tags;  // what its first field may be, if `when` starts by saying so
  bool keep_all = false;
  bool ragged = false;
  size_t lines = 1;
  // A header or trailer that changes nothing: copied as plain lines, whatever they hold.
  bool plain = false;
  bool writes_metadata = false;
  std::any own;  // what the format made of its own keys
};

struct FileSpec {
  unsigned version = 1;  // of the format file; see base/doubts.h
  std::vector<std::string> nulls;
  std::string comment;             // a line that starts with this is copied unread; empty for none
  bool has_line_ends = true;       // if not, messages count records
  bool has_plain_numbers = false;  // its syntax gives numbers a decimal point, in any country
  char decimal_mark = '.';         // as for read_number()
  bool must_be_utf8 = false;       // it states no encoding, and a locale writes accents
  bool has_segments = false;       // or those
  std::any own;                    // what the format made of its own keys

  std::vector<LayoutSpec> layouts;  // headers, then the body's, then trailers
  std::vector<Target> targets;
  std::vector<SlotSpec> slots;

  std::string_view record_noun() const {
    return has_segments ? "segment" : has_line_ends ? "line" : "record";
  }
};

}  // namespace maskfile
