#include "progress.h"

#include <unistd.h>

#include <algorithm>

#include "base/text.h"
#include "console.h"

namespace maskfile::app {
namespace {

std::string as_duration(double seconds) {
  const auto whole = static_cast<uint64_t>(seconds) + 1;
  if (whole < 120) return concat(whole, " s");
  return whole < 7200 ? concat(whole / 60, " min") : concat(whole / 3600, " h");
}

}  // namespace

Progress::Progress(const Input& input, std::string name) : Progress(std::move(name)) {
  input_ = &input;
}

Progress::Progress(std::string name)
    : name_(std::move(name)),
      on_terminal_(is_terminal(STDERR_FILENO)),
      interval_(std::chrono::milliseconds(on_terminal_ ? 200 : 30'000)) {}

Progress::~Progress() {
  show_status_line("");
}

void Progress::update(uint64_t bytes_read, uint64_t total) {
  const Clock::time_point now = Clock::now();
  if (now - shown_ < interval_ || verbosity() == Verbosity::kQuiet) return;
  shown_ = now;
  const auto done = static_cast<double>(bytes_read);
  const auto size = static_cast<double>(total);
  const double rate = done / std::chrono::duration<double>(now - start_).count();
  const bool knows_end = size >= done && done > 0;
  std::string text = concat(as_size(done), ", ", as_size(rate), "/s");
  if (knows_end) {
    text = concat(static_cast<int>(100 * done / size), "%, ", text, ", ", as_duration((size - done) / rate),
                  " left");
  }
  if (!on_terminal_) return log_info(concat(printable(name_), ": ", text));

  constexpr size_t kBarWidth = 24;
  if (knows_end) {
    const auto filled = static_cast<size_t>(kBarWidth * done / size);
    text = concat('[', std::string(filled, '#'), std::string(kBarWidth - filled, '-'), "] ", text);
  }
  // A line that wrapped could not be taken back.
  const size_t width = terminal_width(STDERR_FILENO);
  show_status_line(text.substr(0, width == 0 ? text.size() : width - 1));
}

}  // namespace maskfile::app
