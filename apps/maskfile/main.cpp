#include <new>

#include "arguments.h"
#include "base/text.h"
#include "console.h"
#include "help.h"
#include "io/files.h"
#include "old_report.h"

namespace maskfile::app {
namespace {

Status run_command_line(int argc, const char* const* argv) {
  if (argc > 1) withdraw_old_report({argv + 1, argv + argc});
  const Arguments arguments = parse_command_line(argc, argv);
  if (arguments.has("--help") || arguments.has("--version")) {
    print(arguments.has("--help") ? help_text(*arguments.command) : "maskfile " MASKFILE_VERSION "\n");
    return Status::kOk;
  }
  if (arguments.has("--quiet") || arguments.has("--verbose")) {
    set_verbosity(arguments.has("--quiet") ? Verbosity::kQuiet : Verbosity::kVerbose);
  }
  arguments.validate();
  return arguments.command->run(arguments);
}

}  // namespace
}  // namespace maskfile::app

int main(int argc, char** argv) {
  using maskfile::Status;
  using maskfile::app::log_error;
  try {
    maskfile::install_signal_handlers();
    return static_cast<int>(maskfile::app::run_command_line(argc, argv));
  } catch (const maskfile::Error& error) {
    log_error(error.what());
    return static_cast<int>(error.status());
  } catch (const std::bad_alloc&) {
    log_error("out of memory; lower --threads or --chunk-size");
  } catch (const std::exception& error) {
    log_error(maskfile::concat("internal error, please report it: ", maskfile::printable(error.what())));
  }
  return static_cast<int>(Status::kIo);
}
