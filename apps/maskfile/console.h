#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

// Results go to standard output, and messages to standard error. Users' text must be printable() by now.
namespace maskfile::app {

enum class Verbosity { kQuiet, kNormal, kVerbose };

void set_verbosity(Verbosity verbosity);
Verbosity verbosity();

void print(std::string_view text);

void log_error(const std::string& message);
void log_warning(const std::string& message);
// A warning that --quiet does not silence. The same text is printed once.
void log_doubt(const std::string& message);
void log_info(const std::string& message);
void log_detail(const std::string& message);

// Runs `work`, and holds back this thread's messages meanwhile. What it returns logs them.
std::function<void()> hold_messages(const std::function<void()>& work);

// A line on a terminal that the next one, or the next message, replaces. Empty text clears it.
void show_status_line(const std::string& text);

bool is_terminal(int descriptor);
// A terminal, and NO_COLOR is not set.
bool wants_colour(int descriptor);
// 0 if unknown.
size_t terminal_width(int descriptor);

// Such as 1,234,567 and 1.2 MB.
std::string with_commas(uint64_t number);
std::string as_size(double bytes);
std::string with_decimals(double number, int decimals);

}  // namespace maskfile::app
