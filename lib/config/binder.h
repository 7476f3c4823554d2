#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "config/plan_in_progress.h"

namespace maskfile {

// Compiles conditions and operands, and gives a slot to each field that they read.
class Binder {
 public:
  enum class Kind { kCondition, kOperand };
  struct Compiled {
    ProgramId program = kNoProgram;
    std::vector<Slot> slots;
  };

  explicit Binder(PlanInProgress& work) : work_(work), plan_(work.plan) {}

  // While `routing`, a record has no layout yet, so its own layout's name means the one before it.
  // These throw an Error if the text is wrong.
  const Compiled& compile(Kind kind, LayoutId layout, std::string_view text, const Json& where,
                          bool routing = false);
  Slot resolve(LayoutId layout, std::string_view spelling, const Json& where, bool routing = false);
  // For a field that is spelled as in `mask`.
  Slot slot_for(LayoutId layout, const FieldRef& field, bool may_be_absent = false);

  // Like compile(), but a mistake is reported and gives kNoProgram.
  Compiled try_compile(Kind kind, LayoutId layout, const Json& text, bool routing = false);

  // The layout that a spelling such as `customer.id` starts with.
  std::optional<LayoutId> layout_prefix(std::string_view spelling) const;

  const FieldModel& fields() const { return work_.fields(); }

 private:
  PlanInProgress& work_;
  Plan& plan_;
  std::map<std::tuple<Kind, LayoutId, std::string, bool>, Compiled> programs_;
  // By layout, kind, name, and whether it is linked in the manner of routing.
  std::map<std::tuple<LayoutId, FieldRef::Kind, std::string, int>, Slot> slots_;
};

}  // namespace maskfile
