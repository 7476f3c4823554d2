#include "init/sets/joined_input.h"

#include <algorithm>
#include <atomic>

namespace maskfile::init {
namespace {

class JoinedInput final : public Input {
 public:
  JoinedInput(std::string start, std::unique_ptr<Input> first, size_t count,
              std::function<std::unique_ptr<Input>(size_t)> open_part)
      : held_(std::move(start)),
        first_line_(held_.substr(0, held_.find('\n') + 1)),
        first_(std::move(first)),
        count_(count),
        open_part_(std::move(open_part)) {}

  size_t read(char* into, size_t most) override {
    while (!is_cancelled_) {
      size_t size = held_.copy(into, most);
      held_.erase(0, size);
      if (size == 0) size = (later_ ? later_ : first_)->read(into, most);
      if (size != 0) ends_line_ = into[size - 1] == '\n';
      if (size != 0 || next_ == count_) return size;
      later_.reset();
      later_ = open_part_(next_++);
      held_ = read_start(*later_, first_line_.size());
      if (held_ == first_line_) held_.clear();
      if (!ends_line_) held_.insert(0, "\n");
    }
    return 0;
  }

  bool ready(int milliseconds) override { return !held_.empty() || first_->ready(milliseconds); }
  const Encoding& encoding() const override { return first_->encoding(); }
  void check_integrity() override { first_->check_integrity(); }
  void cancel() override {
    is_cancelled_ = true;
    first_->cancel();
  }
  uint64_t stored_bytes_read() const override { return first_->stored_bytes_read(); }
  std::optional<uint64_t> stored_size() const override { return first_->stored_size(); }

 private:
  std::string held_;
  std::string first_line_;
  std::unique_ptr<Input> first_;
  std::unique_ptr<Input> later_;
  size_t next_ = 1;
  size_t count_;
  std::function<std::unique_ptr<Input>(size_t)> open_part_;
  bool ends_line_ = true;
  std::atomic<bool> is_cancelled_ = false;
};

}  // namespace

std::string read_start(Input& input, size_t most) {
  constexpr size_t kStep = 256 << 10;
  std::string text;
  for (size_t got = 1; got != 0 && text.size() < most;) {
    const size_t had = text.size();
    text.resize(std::min(most, had + kStep));
    got = input.read(text.data() + had, text.size() - had);
    text.resize(had + got);
  }
  return text;
}

std::unique_ptr<Input> with_start_again(std::string start, std::unique_ptr<Input> input) {
  return std::make_unique<JoinedInput>(std::move(start), std::move(input), 1, nullptr);
}

std::unique_ptr<Input> join_parts(size_t count, std::function<std::unique_ptr<Input>(size_t)> open_part) {
  constexpr size_t kLongestFirstLine = 64 << 10;
  std::unique_ptr<Input> first = open_part(0);
  std::string start = read_start(*first, kLongestFirstLine);
  return std::make_unique<JoinedInput>(std::move(start), std::move(first), count, std::move(open_part));
}

}  // namespace maskfile::init
