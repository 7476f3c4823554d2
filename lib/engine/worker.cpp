#include "engine/worker.h"

#include <algorithm>

#include "engine/splice.h"

namespace maskfile {

Worker::Stream::Stream(Output* destination, const Encoding* encoding)
    : output(destination),
      packer(output != nullptr ? make_packer(encoding, output->compression()) : nullptr) {}

Worker::Worker(Pipeline& pipeline)
    : pipeline_(pipeline),
      plan_(pipeline.job.plan),
      reader_(pipeline.format->make_reader()),
      parents_(plan_, *reader_),
      originals_(plan_, *pipeline.format, *reader_, parents_),
      router_(plan_, originals_, parents_),
      selection_(pipeline.job, originals_),
      masking_(plan_, *reader_, originals_),
      amounts_(plan_, *reader_, originals_, masking_),
      totals_(plan_, *reader_, originals_, masking_, amounts_),
      masked_(pipeline.job.masked, &pipeline.job.input.encoding()),
      rejects_(pipeline.job.rejects, &pipeline.job.input.encoding()),
      metadata_(pipeline.job.metadata, nullptr),
      observer_(pipeline.job.make_chunk_observer ? pipeline.job.make_chunk_observer() : nullptr) {}

bool Worker::take_chunk() {
  const uint64_t turn = pipeline_.next_turn++;
  std::optional<ChunkEnd> ending;
  pipeline_.reading.pass(turn, [&] {
    if (!pipeline_.chunker.is_done()) ending = pipeline_.chunker.next(chunk_);
  });
  return ending && process(chunk_, *ending, turn);
}

// An error waits until the chunks before it are written, since one of them may still meet a full disk.
bool Worker::process(Chunk& chunk, const ChunkEnd& ending, uint64_t turn) {
  try {
    return take_steps(chunk, ending, turn);
  } catch (const Error&) {
    pipeline_.writing.pass(turn, [&] { pipeline_.stop(std::current_exception()); });
    return false;
  }
}

bool Worker::take_steps(Chunk& chunk, const ChunkEnd& ending, uint64_t turn) {
  const Split records = split(chunk);
  const std::optional<Routed> routed = route(records, turn);
  if (!routed) return false;
  const MaskedChunk masked = mask(check_and_filter(*routed));
  const std::optional<Settled> settled = settle(masked, ending, turn);
  return settled && write(*settled, pack(*settled, ending, turn), turn) && !ending.is_last;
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
  selection_.apply(chunk);
  return {chunk, misshapen_};
}

MaskedChunk Worker::mask(const Filtered& filtered) {
  masking_.run(filtered.chunk);
  selection_.show_results(masking_);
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
  return Settled{masked, verdict.all_stay, verdict.first_line};
}

Worker::Packed Worker::pack(const Settled& settled, const ChunkEnd& ending, uint64_t turn) {
  const Chunk& chunk = settled.masked.chunk;
  const Masking& masking = settled.masked.masking;
  if (masked_.output != nullptr) {
    reader_->finish(masking.cells(), masking.written());
    std::string_view text =
        splice(chunk, masking.cells().all(), masking.written(), settled.all_stay, masked_.buffer);
    // If the run has stopped, the turn to write will not come either.
    if (const Wrapping* wrapping = pipeline_.format->wrapping())
      pipeline_.rewrapping.pass(
          turn, [&] { text = pipeline_.rewrapper.wrap(*wrapping, text, ending.is_last, rewrapped_); });
    masked_.packed = masked_.packer->pack(text);
  }
  if (rejects_.output != nullptr)
    rejects_.packed = rejects_.packer->pack(collect_rejects(chunk, rejects_.buffer));
  if (metadata_.output != nullptr)
    metadata_.packed = metadata_.packer->pack(collect_metadata(chunk, masking.cells(), metadata_.buffer));
  return {&masked_, &rejects_, &metadata_};
}

bool Worker::write(const Settled& settled, const Packed& packed, uint64_t turn) {
  const ObservedChunk observed{settled.masked.chunk, *reader_, masking_, settled.first_line};
  if (observer_) observer_->before_turn(observed);
  const bool passed = pipeline_.writing.pass(turn, [&] {
    if (turn == 0 && pipeline_.job.has_made_up_names_row) masked_.packed = rejects_.packed = {};
    for (const Stream* stream : packed) {
      if (!stream->packed.bytes.empty()) stream->output->write_piece(stream->packed);
    }
    pipeline_.tally.bytes_written += masked_.packed.bytes.size();
    if (observer_) observer_->in_turn(observed);
  });
  if (passed && observer_) observer_->after_turn(observed);
  return passed;
}

}  // namespace maskfile
