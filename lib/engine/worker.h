#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine/pipeline.h"
#include "engine/router.h"
#include "engine/selection.h"

namespace maskfile {

// Takes one chunk after another all the way from the input to the outputs, with buffers of its own.
class Worker {
 public:
  // The format must have been opened.
  explicit Worker(Pipeline& pipeline);

  // False once there is nothing more to do.
  bool take_chunk();
  bool process(Chunk& chunk, const ChunkEnd& ending, uint64_t turn);

 private:
  // One of the job's outputs.
  struct Stream {
    Stream(Output* destination, const Encoding* encoding);

    Output* output;
    std::unique_ptr<Packer> packer;
    Buffer buffer;
    Piece packed;
  };

  // What each step gives the next. Nothing else makes one, so the steps cannot be taken out of order.
  struct Split {
    Chunk& chunk;
    size_t unreadable;  // the chunk's first problems are of records that no layout could read
  };
  struct Routed {
    const Split& split;
  };
  struct Filtered {
    Chunk& chunk;
    std::span<const RecordId> misshapen;  // in order; the fields of these records cannot be trusted
  };
  struct Settled {
    const MaskedChunk& masked;
    bool all_stay;
    uint64_t first_line;
  };
  using Packed = std::array<const Stream*, 3>;

  bool take_steps(Chunk& chunk, const ChunkEnd& ending, uint64_t turn);
  Split split(Chunk& chunk);
  // Those with a `turn` wait for it, and give nothing if the run has stopped.
  std::optional<Routed> route(const Split& split, uint64_t turn);
  Filtered check_and_filter(const Routed& routed);
  MaskedChunk mask(const Filtered& filtered);
  std::optional<Settled> settle(const MaskedChunk& masked, const ChunkEnd& ending, uint64_t turn);
  Packed pack(const Settled& settled, const ChunkEnd& ending, uint64_t turn);
  bool write(const Settled& settled, const Packed& packed, uint64_t turn);

  Pipeline& pipeline_;
  const Plan& plan_;
  std::unique_ptr<Reader> reader_;
  Parents parents_;
  Originals originals_;
  Router router_;
  Selection selection_;
  Masking masking_;
  Amounts amounts_;
  Totals totals_;
  Chunk chunk_;
  std::vector<RecordId> misshapen_;
  Buffer rewrapped_;
  Stream masked_;
  Stream rejects_;
  Stream metadata_;
  std::unique_ptr<ChunkObserver> observer_;
};

}  // namespace maskfile
