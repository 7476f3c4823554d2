#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a verification found. Nothing here is a value of either file.
namespace maskfile::verify {

// Stands for the field of a find in a comment.
inline constexpr std::string_view kCommentField = "(comment)";

struct FieldName {
  std::string table;   // empty if there is only one
  std::string layout;  // the same
  std::string field;
};

struct Line {
  std::string file;
  uint64_t number = 0;
};

struct Finding {
  enum class Kind : uint8_t {
    kOwnRecord,    // the field holds an original of the same record
    kOtherRecord,  // or of another
    kUnchanged,    // a masked field still has its value
    kReordered,    // or has those of other records
    // The last two are doubts.
    kKeptInvalid,
    kIdentifiers,
  };

  Kind kind = Kind::kOwnRecord;
  FieldName field;
  FieldName from;           // the field itself for all but the first two kinds; empty for identifiers
  std::string identifiers;  // such as "email addresses"
  uint64_t count = 0;
  std::vector<Line> lines;  // the first few
  std::string_view line_noun = "line";
  bool is_accepted = false;
  std::string reason;  // the description in `accept`
  bool fails = false;  // it is not accepted, and is no doubt under format version 1

  bool is_doubt() const { return kind >= Kind::kKeptInvalid; }
};

// A masked file whose records are not those of its original.
struct Mismatch {
  std::string file;
  uint64_t expected_records = 0;
  uint64_t found_records = 0;
  uint64_t unpaired = 0;  // whose kept values are not their partner's
  std::vector<Line> lines;
  std::string_view line_noun = "line";
};

enum class Fate : uint8_t { kKept, kMasked, kDropped, kTotal };

struct FieldAccount {
  FieldName name;
  std::string layout;  // even if there is only one
  Fate fate = Fate::kKept;
  std::string rule;       // as the format file names it; empty if the field has none
  std::string algorithm;  // with named rules followed; for a list of rules, "a or b"
  uint64_t values = 0;    // in the masked file; of a dropped field, in the original
  uint64_t unchanged = 0;
};

// Records that agree in all quasi-identifiers form a group.
struct Risk {
  std::vector<std::string> fields;
  std::map<uint64_t, uint64_t> groups_by_size;

  uint64_t smallest_group() const { return groups_by_size.empty() ? 0 : groups_by_size.begin()->first; }
  uint64_t unique_records() const { return smallest_group() == 1 ? groups_by_size.begin()->second : 0; }
};

struct Findings {
  uint64_t records = 0;            // of the masked files' bodies
  std::vector<Finding> finds;      // in the order of their first lines
  std::vector<Finding> by_chance;  // matches that chance or ordinary language explains
  std::vector<Mismatch> mismatches;
  std::vector<FieldAccount> fields;
  std::optional<Risk> risk;
  // Masking again gave the masked files' values, so it had their key.
  bool key_is_confirmed = false;
  uint64_t spilled_bytes = 0;

  bool is_clean() const;
  uint64_t matches_by_chance() const;
};

}  // namespace maskfile::verify
