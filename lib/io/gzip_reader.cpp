// Reads gzip members (RFC 1952) with ISA-L, which inflates and verifies each member's checksum. The header is
// read here, since ISA-L 2.30 loses its place in one that arrives in parts.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <climits>
#include <optional>

#include "io/decompress.h"

namespace maskfile::io {
namespace {

class GzipReader final : public Converter {
 public:
  explicit GzipReader(std::string name) : name_(std::move(name)) {}

  void step(std::string_view& in, std::span<char>& out, bool at_end) override {
    if (!damage_.empty()) return give_text_before_damage(out);
    if (!is_in_member_) return start_member(in, at_end);
    state_.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(in.data()));
    state_.avail_in = in.size();
    state_.next_out = reinterpret_cast<uint8_t*>(out.data());
    state_.avail_out = std::min<size_t>(out.size(), INT_MAX);
    const int result = isal_inflate(&state_);
    const size_t taken = in.size() - state_.avail_in;
    const size_t made = reinterpret_cast<char*>(state_.next_out) - out.data();
    in.remove_prefix(taken);
    out = out.subspan(made);

    if (result != ISAL_DECOMP_OK) {
      damage_ = result == ISAL_INCORRECT_CHECKSUM ? "its checksum is wrong" : "it holds an impossible code";
      give_text_before_damage(out);
    } else if (state_.block_state == ISAL_BLOCK_FINISH) {
      is_in_member_ = false;
    } else if (at_end && taken + made == 0) {
      fail(kCutOff);
    }
  }

 private:
  void start_member(std::string_view& in, bool at_end) {
    // Tapes and block devices pad a file with zeros.
    in.remove_prefix(std::min(in.find_first_not_of('\0'), in.size()));
    if (in.empty()) return;
    if (!std::string_view("\x1F\x8B").starts_with(in.substr(0, 2))) fail("other bytes follow its end");
    const std::optional<size_t> size = header_size(in);
    if (!size) {
      if (at_end) fail(kCutOff);
      return;
    }
    in.remove_prefix(*size);
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    is_in_member_ = true;
  }

  // Nothing if `in` holds only a part of the header.
  std::optional<size_t> header_size(std::string_view in) const {
    enum Flag { kChecksum = 2, kExtra = 4, kName = 8, kComment = 16, kUnknown = 0xE0 };
    const auto* bytes = reinterpret_cast<const uint8_t*>(in.data());
    const auto two_bytes = [bytes](size_t at) { return bytes[at] + 256U * bytes[at + 1]; };
    size_t size = 10;
    if (in.size() < size + 2) return std::nullopt;
    const int flags = bytes[3];
    if (bytes[2] != 8 || (flags & kUnknown) != 0) fail("its header is not that of any known gzip");
    if ((flags & kExtra) != 0) size += 2 + two_bytes(size);
    for (const Flag text : {kName, kComment}) {
      if ((flags & text) != 0) size = std::min(in.find('\0', size), in.size()) + 1;
    }
    const size_t whole = size + ((flags & kChecksum) != 0 ? 2 : 0);
    if (whole > in.size()) return std::nullopt;
    if (whole != size && two_bytes(size) != (crc32_gzip_refl(0, bytes, size) & 0xFFFF))
      fail("its header's checksum is wrong");
    return whole;
  }

  // ISA-L inflates ahead into a buffer of its own, and hands out no more of that once it has met damage.
  void give_text_before_damage(std::span<char>& out) {
    if (state_.tmp_out_processed >= state_.tmp_out_valid) fail(damage_);
    const size_t size = std::min<size_t>(state_.tmp_out_valid - state_.tmp_out_processed, out.size());
    std::copy_n(state_.tmp_out_buffer + state_.tmp_out_processed, size, out.begin());
    state_.tmp_out_processed += static_cast<int32_t>(size);
    out = out.subspan(size);
  }

  [[noreturn]] void fail(std::string_view cause) const { throw damaged_stream(name_, "gzip", cause); }

  std::string name_;
  inflate_state state_;  // set by start_member()
  bool is_in_member_ = false;
  std::string_view damage_;
};

}  // namespace

std::unique_ptr<Converter> make_gzip_reader(const std::string& name) {
  return std::make_unique<GzipReader>(name);
}

}  // namespace maskfile::io
