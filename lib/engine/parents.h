#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/plan.h"

// Parents are the latest records of the layouts that other records refer to. Their original fields are known
// before any masking, so they pass from chunk to chunk in a short ordered step of their own. Whether a parent
// was rejected is known only after masking, and passes later, when the chunk is settled.
namespace maskfile {

// The parents at the end of a chunk.
struct LatestParents {
  explicit LatestParents(const Plan& plan);

  std::vector<const Fault*> faults;  // by layout: why its parent cannot be read, or null
  std::vector<std::string> values;   // by slot
  std::vector<const Fault*> value_faults;
};

// One worker's view of the parents in and before its chunk.
class Parents {
 public:
  Parents(const Plan& plan, Reader& reader);

  bool exist() const { return !layouts_.empty(); }

  void start(const Chunk& chunk);
  // Routing calls these for every record in turn: the first before its conditions, the second after them.
  void approach(RecordId record);
  void leave(RecordId record, LayoutId layout, bool is_readable);

  // The ordered steps.
  void take_over(const LatestParents& latest_parents);
  void hand_on(LatestParents& latest_parents);
  // Rejects the records that read a rejected parent. `rejected` is by layout, and passes to the next chunk.
  void cascade(Chunk& chunk, std::vector<bool>& rejected);

  Reading read(RecordId record, const SlotLink& link);

 private:
  static constexpr RecordId kInherited = UINT32_MAX;
  static constexpr RecordId kUnreadable = UINT32_MAX - 1;

  struct ParentLink {
    RecordId parent = kInherited;
    bool was_read = false;
  };

  ParentLink& link_of(RecordId record, size_t index) { return links_[record * layouts_.size() + index]; }

  const Plan& plan_;
  Reader& reader_;
  std::vector<LayoutId> layouts_;  // that are parents
  std::vector<size_t> indexes_;    // by layout: its place among those, or SIZE_MAX
  std::vector<Slot> slots_;        // that are read from parents
  std::vector<RecordId> latest_;   // by parent layout
  std::vector<ParentLink> links_;  // by record and parent layout
  LatestParents inherited_;
};

}  // namespace maskfile
