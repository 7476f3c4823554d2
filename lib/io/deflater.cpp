#include "io/deflater.h"

#include <isa-l/igzip_lib.h>

#include <stdexcept>

namespace maskfile::io {

struct Deflater::State {
  isal_zstream stream;
  alignas(64) uint8_t tables[ISAL_DEF_LVL3_DEFAULT];
};

Deflater::Deflater() : state_(std::make_unique_for_overwrite<State>()) {}
Deflater::~Deflater() = default;

std::string_view Deflater::deflate(std::string_view bytes) {
  // ISA-L counts in 32 bits.
  constexpr size_t kLargestSlice = 64 << 20;
  deflated_.clear();
  while (!bytes.empty()) {
    const std::string_view slice = bytes.substr(0, kLargestSlice);
    bytes.remove_prefix(slice.size());
    // Bytes that do not compress are stored, with 5 more for each block of 64 KiB.
    const size_t room = slice.size() + slice.size() / 1024 + 1024;
    isal_zstream& stream = state_->stream;
    isal_deflate_stateless_init(&stream);
    stream.level = 3;
    stream.level_buf = state_->tables;
    stream.level_buf_size = sizeof state_->tables;
    stream.flush = FULL_FLUSH;
    stream.end_of_stream = 0;
    stream.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(slice.data()));
    stream.avail_in = slice.size();
    stream.next_out = reinterpret_cast<uint8_t*>(deflated_.extend(room));
    stream.avail_out = room;
    if (isal_deflate_stateless(&stream) != COMP_OK) throw std::logic_error("ISA-L could not compress");
    deflated_.truncate(deflated_.size() - stream.avail_out);
  }
  return deflated_.view();
}

}  // namespace maskfile::io
