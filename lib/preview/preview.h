#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/text_table.h"
#include "config/plan.h"
#include "engine/observer.h"

namespace maskfile {

// Collects a run's first records, then ends the run.
class Preview final : public Observer {
 public:
  // Headers do not count towards `records`.
  Preview(const Plan& plan, uint64_t records) : plan_(plan), wanted_(records) {}

  bool see(const SeenRecord& record) override;

  bool empty() const { return records_.empty(); }
  // A `width` of 0 is no limit.
  std::string render(size_t width, bool in_colour) const;

 private:
  struct Field {
    std::string name;
    std::string rule;  // empty if the record does not show it
    TextTable::Entry before;
    TextTable::Entry after;
  };
  struct Shown {
    uint64_t line;
    LayoutId layout;
    RecordState state;
    std::vector<Field> fields;
  };

  Field describe(const SeenField& seen, RecordState state) const;
  std::string rule_of(TargetId target) const;
  TextTable across(std::span<const Shown* const> records) const;
  TextTable down(std::span<const Shown* const> records) const;

  const Plan& plan_;
  uint64_t wanted_;
  std::vector<Shown> records_;
};

}  // namespace maskfile
