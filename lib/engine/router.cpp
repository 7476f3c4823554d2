#include "engine/router.h"

#include <span>

namespace maskfile {
namespace {

std::vector<TagIndex::Choice> body_choices(const Plan& plan) {
  std::vector<TagIndex::Choice> choices;
  for (size_t id = 0; id < plan.routes.size(); ++id) {
    if (plan.file.layouts[id].section == Section::kBody)
      choices.push_back({plan.routes[id].when, static_cast<LayoutId>(id)});
  }
  return choices;
}

}  // namespace

Router::Router(const Plan& plan, Originals& originals, Parents& parents)
    : plan_(plan),
      originals_(originals),
      parents_(parents),
      choices_(body_choices(plan)),
      tags_(plan, choices_) {
  for (const Choice& choice : choices_)
    has_filters_ = has_filters_ || plan.routes[choice.layout].filter != kNoProgram;
}

void Router::route(Chunk& chunk) {
  const bool has_parents = parents_.exist();
  const LayoutId only_layout = choices_[0].when == kNoProgram ? choices_[0].layout : kNoLayout;
  parents_.start(chunk);
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    Record& record = chunk.records[id];
    const bool is_readable = record.state == RecordState::kLive;
    if (has_parents) parents_.approach(id);
    if (record.state == RecordState::kFiller) continue;
    if (record.layout != kNoLayout) {
      if (is_readable) check_declared(chunk, id);
    } else if (only_layout != kNoLayout) {
      record.layout = only_layout;
    } else if (is_readable) {
      route_body(chunk, id);
    }
    if (has_parents) parents_.leave(id, record.layout, is_readable);
  }
}

void Router::route_body(Chunk& chunk, RecordId id) {
  const std::span<const Choice> choices =
      tags_.slot() == filter::kNoSlot ? choices_ : tags_.find(originals_.value(tags_.slot(), id));
  for (const Choice& choice : choices) {
    if (choice.when == kNoProgram || originals_.holds(choice.when, id)) {
      chunk.records[id].layout = choice.layout;
      return;
    }
    if (originals_.failed()) return chunk.reject(id, originals_.problem());
  }
  chunk.reject(id, {"the record matches no layout's \"when\"",
                    "add a layout for this kind of record, or check the conditions and the delimiter"});
}

void Router::check_declared(Chunk& chunk, RecordId id) {
  const LayoutId layout = chunk.records[id].layout;
  const ProgramId when = plan_.routes[layout].when;
  if (when == kNoProgram || originals_.holds(when, id)) return;
  if (plan_.file.layouts[layout].section == Section::kHeader) {
    chunk.reject(id, {"the header should stand here, but its \"when\" does not hold",
                      "check that it is the right file, and the condition and the delimiter"});
  } else {
    chunk.reject(id, {"the trailer should stand here, at the end of the file, but its \"when\" does not hold",
                      "the file may have been cut off; if it is whole, check the condition"});
  }
}

void Router::explain_early_trailers(Chunk& chunk, size_t first) {
  const std::vector<LayoutSpec>& layouts = plan_.file.layouts;
  for (Problem& problem : std::span(chunk.problems).subspan(first)) {
    const LayoutId own = chunk.records[problem.record].layout;
    if (own != kNoLayout && layouts[own].section != Section::kBody) continue;
    for (size_t id = layouts.size() - 1; layouts[id].section == Section::kTrailer; --id) {
      const ProgramId when = plan_.routes[id].when;
      if (when == kNoProgram || !originals_.holds(when, problem.record)) continue;
      problem.fix =
          "it looks like the trailer, but more follows it; if files were joined, mask them one by one";
    }
  }
}

void Router::apply_filters(Chunk& chunk) {
  if (!has_filters_) return;
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    Record& record = chunk.records[id];
    if (record.state != RecordState::kLive) continue;
    const ProgramId filter = plan_.routes[record.layout].filter;
    if (filter == kNoProgram || originals_.holds(filter, id)) continue;
    if (originals_.failed()) {
      chunk.reject(id, originals_.problem());
    } else {
      record.state = RecordState::kFiltered;
    }
  }
}

}  // namespace maskfile
