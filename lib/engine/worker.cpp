#include "engine/worker.h"

#include <algorithm>

#include "engine/splice.h"

namespace maskfile {

Worker::Stream::Stream(const Outlet& outlet, const Encoding* encoding)
    : output(outlet.output),
      packer(output != nullptr ? make_packer(encoding, outlet.compression) : nullptr) {}

// The last piece is packed even if it is empty, since an empty compressed file still has a header.
void Worker::Stream::prepare(std::string_view text, bool is_last) {
  packed = text.empty() && !is_last ? text : packer->pack(text);
}

Worker::Worker(Pipeline& pipeline)
    : pipeline_(pipeline),
      plan_(pipeline.job.plan),
      reader_(pipeline.format->make_reader()),
      parents_(plan_, *reader_),
      originals_(plan_, *pipeline.format, *reader_, parents_),
      router_(plan_, originals_, parents_),
      masking_(plan_, *reader_, originals_),
      amounts_(plan_, *reader_, originals_, masking_),
      totals_(plan_, *reader_, originals_, masking_, amounts_),
      masked_(pipeline.job.masked, &pipeline.job.input.encoding()),
      rejects_(pipeline.job.rejects, &pipeline.job.input.encoding()),
      metadata_(pipeline.job.metadata, nullptr) {}

bool Worker::take_chunk() {
  const uint64_t turn = pipeline_.next_turn++;
  std::optional<ChunkEnd> ending;
  pipeline_.reading.pass(turn, [&] {
    if (!pipeline_.chunker.is_done()) ending = pipeline_.chunker.next(chunk_);
  });
  return ending && process(chunk_, *ending, turn);
}

bool Worker::process(Chunk& chunk, const ChunkEnd& ending, uint64_t turn) {
  const Split records = split(chunk);
  const std::optional<Routed> routed = route(records, turn);
  if (!routed) return false;
  const MaskedChunk masked = mask(check_and_filter(*routed));
  const std::optional<Settled> settled = settle(masked, ending, turn);
  return settled && write(pack(*settled, ending.is_last), turn) && !ending.is_last;
}

Worker::Split Worker::split(Chunk& chunk) {
  originals_.start();
  reader_->split(chunk);
  return {chunk, chunk.problems.size()};
}

// Routing waits for the chunk before only if a `when` reads a parent.
std::optional<Worker::Routed> Worker::route(const Split& split, uint64_t turn) {
  if (!plan_.routes_by_parent) router_.route(split.chunk);
  const bool passed = !parents_.exist() || pipeline_.passing_parents.pass(turn, [&] {
    parents_.take_over(pipeline_.latest_parents);
    if (plan_.routes_by_parent) router_.route(split.chunk);
    parents_.hand_on(pipeline_.latest_parents);
  });
  if (!passed) return std::nullopt;
  return Routed{split};
}

Worker::Filtered Worker::check_and_filter(const Routed& routed) {
  Chunk& chunk = routed.split.chunk;
  reader_->check();
  router_.explain_early_trailers(chunk, routed.split.unreadable);
  misshapen_.clear();
  for (const Problem& problem : chunk.problems) misshapen_.push_back(problem.record);
  std::ranges::sort(misshapen_);
  router_.apply_filters(chunk);
  return {chunk, misshapen_};
}

MaskedChunk Worker::mask(const Filtered& filtered) {
  masking_.run(filtered.chunk);
  amounts_.read(filtered.chunk, filtered.misshapen);
  return {filtered.chunk, *reader_, parents_, masking_, totals_};
}

std::optional<Worker::Settled> Worker::settle(const MaskedChunk& masked, const ChunkEnd& ending,
                                              uint64_t turn) {
  Settler::Verdict verdict;
  const bool passed = pipeline_.settling.pass(turn, [&] {
    verdict = pipeline_.settler.settle(masked, ending);
    if (!verdict.goes_on) pipeline_.stop(nullptr);
  });
  if (!passed || !verdict.goes_on) return std::nullopt;
  return Settled{masked, verdict.all_stay};
}

Worker::Packed Worker::pack(const Settled& settled, bool is_last) {
  const Chunk& chunk = settled.masked.chunk;
  const Masking& masking = settled.masked.masking;
  if (masked_.output != nullptr) {
    masked_.prepare(splice(chunk, masking.cells().all(), masking.written(), settled.all_stay, masked_.buffer),
                    is_last);
  }
  if (rejects_.output != nullptr) rejects_.prepare(collect_rejects(chunk, rejects_.buffer), is_last);
  if (metadata_.output != nullptr)
    metadata_.prepare(collect_metadata(chunk, masking.cells(), metadata_.buffer), is_last);
  return {&masked_, &rejects_, &metadata_};
}

bool Worker::write(const Packed& packed, uint64_t turn) {
  return pipeline_.writing.pass(turn, [&] {
    for (const Stream* stream : packed) {
      if (!stream->packed.empty()) stream->output->write(stream->packed);
    }
    pipeline_.tally.bytes_written += masked_.packed.size();
  });
}

}  // namespace maskfile
