#pragma once

#include <memory>
#include <string_view>

#include "base/buffer.h"

namespace maskfile::io {

// Compresses pieces of a deflate stream. A piece refers to no other, ends on a whole byte and is not marked
// as the last, so the pieces of several deflaters can be joined in any order.
class Deflater {
 public:
  Deflater();
  ~Deflater();

  // The result lasts until the next call.
  std::string_view deflate(std::string_view bytes);

 private:
  struct State;
  std::unique_ptr<State> state_;
  Buffer deflated_;
};

}  // namespace maskfile::io
