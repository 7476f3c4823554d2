#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/format.h"
#include "filter/condition.h"
#include "rules/compiler.h"

namespace maskfile {

enum class Mode {
  kMask,
  kUnmask,   // reads a masked file and reverses what it can
  kInspect,  // reads a masked file and changes nothing
};

using ProgramId = uint32_t;
inline constexpr ProgramId kNoProgram = UINT32_MAX;

// What a name such as `customer.id` means when the record has no field of exactly that name.
struct SlotLink {
  Slot slot = filter::kNoSlot;
  LayoutId parent = kNoLayout;  // none: the slot is in the same record
  bool is_hidden = false;       // a total reads it, and the parent may mask, drop or rewrite it
};

// What one layout's records add to a total.
struct Term {
  LayoutId layout = 0;
  ProgramId amount = kNoProgram;  // none: each record counts as one
  ProgramId when = kNoProgram;
  std::vector<Slot> slots;         // all that the two read
  std::optional<TargetId> target;  // if there is no `when`, and the amount is just this masked field
  bool reads_hidden_parent = false;

  bool counts_each() const { return amount == kNoProgram && when == kNoProgram; }
};

struct Total {
  TargetId target = 0;
  Slot slot = 0;  // reads the figure that the input declares
  std::vector<Term> terms;
  bool is_sum = false;
  bool sums_hidden = false;  // so no message may show its figures
  bool counts_all = false;
  bool verify = true;
  LayoutId since = kNoLayout;
  Int128 modulo = 0;  // 0 for none
};

struct Route {
  ProgramId when = kNoProgram;
  ProgramId filter = kNoProgram;
};

// An entry of "accept": finds of `verify` that someone has judged harmless.
struct AcceptedFind {
  std::string field;
  std::string from;  // empty for all that the field holds
  std::string description;
};

// A format file, checked and compiled. Nothing changes it after that, so all workers and files share it.
struct Plan {
  Mode mode = Mode::kMask;
  const FormatType* type = nullptr;
  StatedEncoding encoding;
  FileSpec file;

  std::vector<std::shared_ptr<const filter::Program>>
      programs;                  // OperandId and ConditionId count in these too
  std::vector<Route> routes;     // by layout
  std::vector<SlotLink> links;   // by slot
  std::vector<FieldRule> rules;  // by target; empty for one that is not masked, or is left as it is
  std::vector<TargetId>
      rule_owners;            // by target: the first with the very same rule, whose instance it can share
  std::vector<Total> totals;  // one that adds up others of its own record comes after them
  // By layout, then by field: what a Selector sees. A layout that has none of the fields has no slots.
  std::vector<std::vector<Slot>> watched;
  bool routes_by_parent = false;

  std::vector<std::string> sources;    // the format, key, rules and list files
  std::vector<std::string> key_files;  // those among them that no report may hash
  std::string format_sha256;
  std::string key_id;
  bool has_key = false;  // false: the key is a random one
  bool key_is_pinned = false;
  std::vector<std::string> unrestored;  // when unmasking: the fields that stay masked, wholly or in part
  std::vector<AcceptedFind> accepted;

  bool is_keyed() const;
  bool extracts() const;
};

}  // namespace maskfile
