#include "formats/delimited/field_counts.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile::delimited {
namespace {

Problem doubtful_count(uint32_t fields, const std::string& rest) {
  return {concat("the record has ", fields, fields == 1 ? " field, " : " fields, ", rest,
                 ", so a value may pass unmasked"),
          "look for another delimiter or a missing quote; list the \"columns\", or set \"ragged\": true if "
          "the count may vary"};
}

}  // namespace

FieldCounts::FieldCounts(const FileSpec& spec, const std::vector<ColumnMap>& maps)
    : spec_(spec), fewest_(maps.size(), kUnchecked) {
  // A layout that only keeps is checked too, since a lost line end puts a masked record into one of its own.
  if (std::ranges::none_of(maps, &ColumnMap::masks)) return;
  for (size_t id = 0; id < maps.size(); ++id) {
    if (maps[id].names.size() != 0 || spec.layouts[id].ragged || spec.layouts[id].plain) continue;
    checks_any_ = true;
    fewest_[id] = 1;
    for (const ColumnMap::Step& step : maps[id].steps) {
      if (step.action != Target::Action::kTotal && !spec.targets[step.target].optional)
        fewest_[id] = step.position + 1;
    }
  }
}

void FieldCounts::check(Chunk& chunk) {
  runs_.clear();
  if (!checks_any_) return;
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    const Record& record = chunk.records[id];
    if (record.state != RecordState::kLive || fewest_[record.layout] == kUnchecked) continue;
    const uint32_t fields = record.cut_count + 1;
    if (fields < fewest_[record.layout]) {
      chunk.doubt(spec_, Doubt::kFieldCount, id,
                  [&] { return doubtful_count(fields, concat("and lacks $", fewest_[record.layout])); });
    } else if (!runs_.empty() && runs_.back().end == id && runs_.back().fields == fields &&
               runs_.back().layout == record.layout) {
      ++runs_.back().end;
    } else {
      runs_.push_back({id, id + 1, fields, record.layout});
    }
  }
}

void FieldCounts::check_in_order(Chunk& chunk, std::vector<FirstCount>& firsts) {
  for (const Run& run : runs_) {
    FirstCount& first = firsts[run.layout];
    if (first.fields == 0) first.fields = run.fields;
    (run.fields == first.fields ? first.agreeing : first.differing) += run.end - run.begin;
    for (RecordId id = run.begin; id != run.end && run.fields != first.fields; ++id) {
      chunk.doubt(spec_, Doubt::kFieldCount, id, [&] {
        return doubtful_count(run.fields, concat("where the first of its type had ", first.fields));
      });
    }
  }
}

// Where --max-rejects has left out half the records or more, the damaged ones may be those that were written.
std::optional<Problem> find_outvoted_first(const FileSpec& spec, const std::vector<FirstCount>& firsts) {
  for (size_t id = 0; id < firsts.size() && refuses_doubts(spec.version); ++id) {
    if (firsts[id].differing == 0 || firsts[id].differing < firsts[id].agreeing) continue;
    return Problem{concat("the first ", in_quotes(spec.layouts[id].name), " record has ", firsts[id].fields,
                          " fields, and half of them or more do not, so the first may be the damaged one"),
                   "list the \"columns\", or set \"ragged\": true if the count may vary"};
  }
  return std::nullopt;
}

}  // namespace maskfile::delimited
