#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "api/format.h"

namespace maskfile {

struct SeenField {
  enum class Fate : uint8_t { kKept, kMasked, kTotal, kDropped };

  ListedField field;
  Fate fate = Fate::kKept;      // a null field is kept, whatever its rule
  TargetId target = kNoTarget;  // the field's
  std::string_view result;      // if masked or a total; the value itself if the plan leaves it as it is
};

struct SeenRecord {
  uint64_t line = 0;
  LayoutId layout = kNoLayout;
  RecordState state = RecordState::kLive;
  std::string_view text;
  std::span<const SeenField> fields;  // of a record that is live or filtered; the latter's are all kept
};

// Watches a run record by record, fillers included. It slows the run, and it sees original values.
class Observer {
 public:
  // False ends the run there, without an error.
  virtual bool see(const SeenRecord& record) = 0;

 protected:
  ~Observer() = default;
};

}  // namespace maskfile
