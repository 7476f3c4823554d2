#include "engine/job.h"

#include <system_error>
#include <thread>

#include "engine/worker.h"

namespace maskfile {
namespace {

template <class Work>
void stop_on_error(Pipeline& pipeline, const Work& work) {
  try {
    work();
  } catch (...) {
    pipeline.stop(std::current_exception());
  }
}

void start_workers(Pipeline& pipeline, std::vector<std::thread>& threads) {
  const auto work = [&pipeline] {
    stop_on_error(pipeline, [&pipeline] {
      Worker worker(pipeline);
      while (worker.take_chunk()) continue;
    });
  };
  try {
    while (threads.size() + 1 < pipeline.job.limits.threads) threads.emplace_back(work);
  } catch (const std::system_error&) {
    return;  // the system allows no more, and fewer give the same bytes
  }
}

void lead(Pipeline& pipeline, std::vector<std::thread>& threads) {
  // The top of the file settles the format, which every worker needs.
  Chunk preamble;
  ChunkEnd ending;
  pipeline.reading.pass(pipeline.next_turn++, [&] { ending = pipeline.chunker.next(preamble); });
  if (!pipeline.chunker.is_open()) pipeline.settler.check_end(ending);
  const bool is_small = pipeline.chunker.has_read_all();
  Worker worker(pipeline);
  if (!worker.process(preamble, ending, 0)) return;
  if (!is_small) start_workers(pipeline, threads);
  while (worker.take_chunk()) continue;
}

}  // namespace

void run_job(const Job& job, Tally& tally) {
  Pipeline pipeline(job, tally);
  std::vector<std::thread> threads;
  stop_on_error(pipeline, [&] { lead(pipeline, threads); });
  for (std::thread& thread : threads) thread.join();
  tally.ordered = {pipeline.reading.busy_seconds(),
                   pipeline.passing_parents.busy_seconds() + pipeline.settling.busy_seconds(),
                   pipeline.writing.busy_seconds()};
  if (!pipeline.failure) return;
  try {
    std::rethrow_exception(pipeline.failure);
  } catch (const Error& error) {
    if (error.status() != Status::kData) throw;
    // What a compressor still holds came before the bad record, and so does a disk too full for it.
    for (Output* output : {job.masked, job.rejects, job.metadata}) {
      if (output != nullptr) output->flush();
    }
    // Damage in a compressed file shows first as nonsense, and only later as a wrong checksum.
    job.input.check_integrity();
    throw;
  }
}

}  // namespace maskfile
