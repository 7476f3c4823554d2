#include "old_report.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "io/files.h"
#include "io/input.h"
#include "io/output.h"

namespace maskfile::app {
namespace {

constexpr std::string_view kPageMark = R"(<meta name="generator" content="maskfile">)";
constexpr std::string_view kUnfinished = "the run has not finished: it is still going, or it ended early";

std::string start_of(const std::string& path) {
  std::string text(64 << 10, '\0');
  size_t size = 0;
  try {
    const std::unique_ptr<Input> input = open_input(path, {});
    while (const size_t more = input->read(text.data() + size, text.size() - size)) {
      size += more;
      if (size == text.size()) break;
    }
  } catch (const Error&) {
    return "";
  }
  text.resize(size);
  return text;
}

std::string unfinished_report(std::string_view path) {
  if (path.ends_with(".html"))
    return concat("<!doctype html>\n", kPageMark, "\n<title>Failed</title>\n<p>Failed: ", kUnfinished, ".\n");
  return concat("{\n  \"status\": \"failed\",\n  \"exit_status\": null,\n  \"error\": \"", kUnfinished,
                "\"\n}\n");
}

// Replacing it, rather than removing it, hands its permissions on to the next report.
void withdraw(const std::string& path) {
  try {
    const std::unique_ptr<Output> report = open_output(path);
    report->write(unfinished_report(path));
    report->commit();
  } catch (const Error&) {
    // Neither of these needs room on the disk.
    if (truncate(path.c_str(), 0) != 0) unlink(path.c_str());
  }
}

}  // namespace

bool is_report(const std::string& path) {
  struct stat facts = {};
  if (path == "-" || stat(path.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) return false;
  const std::string text = start_of(path);
  const auto has = [&text](std::string_view part) { return text.find(part) != std::string::npos; };
  return text.starts_with("{\n  \"status\": ") ? has("\"exit_status\"") || has("\"finds\"")
                                               : text.starts_with("<!") && has(kPageMark);
}

bool may_hold_report(const Arguments& arguments) {
  const std::string path = arguments.required("--report");
  for (const auto& [option, values] : arguments.given) {
    if (option != "--report" && !values.back().empty() && is_same_file(path, values.back())) return false;
  }
  if (std::ranges::any_of(arguments.operands, [&](const std::string& other) {
        return other == path || is_same_file(path, other);
      })) {
    return false;
  }
  struct stat status {};
  return stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
         is_report(path);
}

void withdraw_old_report(std::span<const char* const> words) {
  std::string path;
  std::vector<std::string> others;
  bool options_ended = false;
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string_view word = words[at];
    if (options_ended || !word.starts_with('-')) {
      others.emplace_back(word);
    } else if (word == "--help" || word == "-h" || word == "--version") {
      return;
    } else if (word == "--report" && at + 1 < words.size()) {
      path = words[++at];
    } else {
      options_ended = word == "--";
      const std::string_view value = word.substr(word.find('=') + 1);
      (word.starts_with("--report=") ? path : others.emplace_back()) = value;
    }
  }
  const auto is_also = [&path](const std::string& other) { return is_same_file(path, other); };
  if (is_report(path) && std::ranges::none_of(others, is_also)) withdraw(path);
}

}  // namespace maskfile::app
