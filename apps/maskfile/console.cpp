#include "console.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/ansicolor_sink.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "io/output.h"

namespace maskfile::app {
namespace {

Verbosity current_verbosity = Verbosity::kNormal;
bool status_line_is_shown = false;
using HeldMessages = std::vector<std::pair<spdlog::level::level_enum, std::string>>;
thread_local std::optional<HeldMessages> held_messages;

// Only warnings and errors name their level.
spdlog::logger make_logger(const char* pattern) {
  const auto colour = wants_colour(STDERR_FILENO) ? spdlog::color_mode::always : spdlog::color_mode::never;
  spdlog::logger logger("maskfile", std::make_shared<spdlog::sinks::ansicolor_stderr_sink_mt>(colour));
  logger.set_pattern(pattern, spdlog::pattern_time_type::utc);
  return logger;
}

void log_at(spdlog::level::level_enum level, const std::string& message) {
  if (held_messages) return void(held_messages->emplace_back(level, message));
  static spdlog::logger labelled = make_logger("%n: %^%l%$: %v");
  static spdlog::logger plain = make_logger("%n: %v");
  show_status_line("");
  (level == spdlog::level::info ? plain : labelled).log(level, spdlog::string_view_t(message));
}

}  // namespace

void set_verbosity(Verbosity verbosity) {
  current_verbosity = verbosity;
}

Verbosity verbosity() {
  return current_verbosity;
}

void print(std::string_view text) {
  const std::unique_ptr<Output> output = open_output("-");
  output->write(text);
  output->commit();
}

void log_error(const std::string& message) {
  log_at(spdlog::level::err, message);
}

void log_warning(const std::string& message) {
  if (current_verbosity != Verbosity::kQuiet) log_at(spdlog::level::warn, message);
}

void log_doubt(const std::string& message) {
  static std::mutex mutex;
  static std::set<std::string> printed;
  const std::lock_guard lock(mutex);
  if (printed.insert(message).second) log_at(spdlog::level::warn, message);
}

void log_info(const std::string& message) {
  if (current_verbosity != Verbosity::kQuiet) log_at(spdlog::level::info, message);
}

void log_detail(const std::string& message) {
  if (current_verbosity == Verbosity::kVerbose) log_at(spdlog::level::info, message);
}

std::function<void()> hold_messages(const std::function<void()>& work) {
  held_messages.emplace();
  try {
    work();
  } catch (...) {
    held_messages.reset();
    throw;
  }
  return [messages = std::exchange(held_messages, std::nullopt).value_or(HeldMessages())] {
    for (const auto& [level, message] : messages) log_at(level, message);
  };
}

void show_status_line(const std::string& text) {
  if (held_messages || (text.empty() && !status_line_is_shown)) return;
  std::fprintf(stderr, "\r%s\x1b[K", text.c_str());
  status_line_is_shown = !text.empty();
}

bool is_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool wants_colour(int descriptor) {
  const char* refusal = std::getenv("NO_COLOR");
  return is_terminal(descriptor) && (refusal == nullptr || *refusal == '\0');
}

size_t terminal_width(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

std::string with_commas(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t at = digits.size(); at > 3;) digits.insert(at -= 3, ",");
  return digits;
}

std::string as_size(double bytes) {
  if (bytes < 1000) return with_decimals(bytes, 0) + " bytes";
  const char* unit = "kMGTPE";
  for (bytes /= 1000; bytes >= 999.95 && unit[1] != '\0'; bytes /= 1000) ++unit;
  return with_decimals(bytes, 1) + ' ' + *unit + 'B';
}

std::string with_decimals(double number, int decimals) {
  char text[64];
  std::snprintf(text, sizeof text, "%.*f", decimals, number);
  return text;
}

}  // namespace maskfile::app
