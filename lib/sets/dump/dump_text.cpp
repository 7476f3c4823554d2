// Rows are nearly all of a dump, so they are read straight into the engine's chunk. One pass over them counts
// the lines and looks for `\.`; only what turns out to lie beyond the block is copied back.
#include "sets/dump/dump_text.h"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/error.h"
#include "base/text.h"

namespace maskfile::sets {
namespace {

struct RowBytes {
  size_t size = 0;  // that are sure to be rows
  uint64_t lines = 0;
};

// Up to the first line that starts with `\.`, or with a backslash that nothing follows yet.
RowBytes measure_rows(std::string_view bytes, bool starts_line) {
  constexpr size_t kStride = 128;  // few enough for counts of one byte, which the compiler vectorises
  RowBytes rows;
  for (size_t& at = rows.size; at < bytes.size();) {
    if (bytes.size() - at > kStride) {
      const char* stride = bytes.data() + at;
      uint8_t lines = 0;
      uint8_t marks = 0;
      for (size_t i = 0; i < kStride; ++i) {
        lines += stride[i] == '\n' ? 1 : 0;
        marks += static_cast<uint8_t>(stride[i] == '\\') & static_cast<uint8_t>(stride[i + 1] == '.');
      }
      if (marks == 0) {
        rows.lines += lines;
        at += kStride;
        continue;
      }
    }
    for (const size_t end = std::min(at + kStride, bytes.size()); at < end; ++at) {
      const bool may_end = bytes[at] == '\\' && (at + 1 == bytes.size() || bytes[at + 1] == '.');
      if (may_end && (at == 0 ? starts_line : bytes[at - 1] == '\n')) return rows;
      rows.lines += bytes[at] == '\n' ? 1 : 0;
    }
  }
  return rows;
}

class BlockRows final : public Input {
 public:
  BlockRows(DumpText& text, std::string names_row, std::shared_ptr<void> owner)
      : text_(text), names_row_(std::move(names_row)), owner_(std::move(owner)) {}

  size_t read(char* into, size_t most) override {
    if (!names_row_.empty()) {
      const size_t size = names_row_.copy(into, most);
      names_row_.erase(0, size);
      return size;
    }
    while (text_.is_in_rows && wait_for_bytes()) {
      if (const size_t size = text_.unused().empty() ? read_directly(into, most) : take_held(into, most))
        return size;
    }
    return 0;
  }

  bool ready(int milliseconds) override { return has_bytes_at_hand() || text_.input.ready(milliseconds); }
  const Encoding& encoding() const override { return text_.input.encoding(); }
  void check_integrity() override { text_.input.check_integrity(); }
  void check_unchanged() const override { text_.input.check_unchanged(); }
  void cancel() override { is_cancelled_ = true; }
  uint64_t stored_bytes_read() const override { return text_.input.stored_bytes_read(); }
  std::optional<uint64_t> stored_size() const override { return text_.input.stored_size(); }

 private:
  bool has_bytes_at_hand() const {
    return !names_row_.empty() || !text_.is_in_rows || text_.unused().size() > 1;
  }

  bool wait_for_bytes() {
    constexpr int kPatience = 100;
    while (!is_cancelled_ && !ready(kPatience)) continue;
    return !is_cancelled_;
  }

  size_t accept(std::string_view bytes, size_t most) {
    // A byte beyond `most` tells whether a last backslash ends the block.
    RowBytes rows = measure_rows(bytes.substr(0, most + 1), text_.starts_line);
    if (rows.size > most) rows = {most, rows.lines - (bytes[most] == '\n' ? 1 : 0)};
    if (rows.size != 0) text_.starts_line = bytes[rows.size - 1] == '\n';
    text_.line += rows.lines;
    return rows.size;
  }

  size_t read_directly(char* into, size_t most) {
    const std::string_view bytes(into, text_.input.read(into, most));
    if (bytes.empty()) fail_cut_off();
    const size_t size = accept(bytes, most);
    text_.held = bytes.substr(size);
    text_.used = 0;
    return size;
  }

  size_t take_held(char* into, size_t most) {
    const std::string_view bytes = text_.unused();
    const size_t size = accept(bytes, most);
    std::memcpy(into, bytes.data(), size);
    text_.used += size;
    if (size != 0) return size;
    if (bytes.size() > 1) {
      text_.is_in_rows = false;
    } else if (!text_.read_more(most)) {
      fail_cut_off();
    }
    return 0;
  }

  [[noreturn]] void fail_cut_off() const {
    throw Error(Status::kData,
                concat(text_.name, ", line ", text_.line,
                       ": the dump ends inside a COPY block; it was cut off, so make it again"));
  }

  DumpText& text_;
  std::string names_row_;
  std::shared_ptr<void> owner_;  // of the text
  std::atomic<bool> is_cancelled_ = false;
};

}  // namespace

bool DumpText::read_more(size_t most) {
  held.erase(0, used);
  used = 0;
  const size_t had = held.size();
  held.resize(had + most);
  held.resize(had + input.read(held.data() + had, most));
  return held.size() != had;
}

std::unique_ptr<Input> open_rows(DumpText& text, std::string names_row, std::shared_ptr<void> owner) {
  return std::make_unique<BlockRows>(text, std::move(names_row), std::move(owner));
}

}  // namespace maskfile::sets
