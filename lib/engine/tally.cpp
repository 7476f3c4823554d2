#include "engine/tally.h"

namespace maskfile {

bool count_records(const FileSpec& file, const Chunk& chunk, RecordId end, bool is_preamble, Tally& tally) {
  bool all_stay = true;
  for (RecordId id = 0; id < end;) {
    // Like records come in runs, which are quicker to count than single ones.
    const Record& first = chunk.records[id];
    const RecordId begin = id;
    while (id < end && chunk.records[id].state == first.state && chunk.records[id].layout == first.layout)
      ++id;
    if (first.state == RecordState::kFiller) continue;
    all_stay = all_stay && first.state == RecordState::kLive;
    uint64_t RecordCounts::*const count = first.state == RecordState::kLive       ? &RecordCounts::written
                                          : first.state == RecordState::kFiltered ? &RecordCounts::filtered
                                                                                  : &RecordCounts::rejected;
    if (first.layout != kNoLayout) tally.layouts[first.layout].*count += id - begin;
    const bool is_body =
        first.layout == kNoLayout ? !is_preamble : file.layouts[first.layout].section == Section::kBody;
    if (is_body) tally.records.*count += id - begin;
  }
  return all_stay;
}

}  // namespace maskfile
