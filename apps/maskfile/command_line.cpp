// The only file that knows CLI11. It takes numbers as text, since CLI11 reads 010 as 8 and lets -1 wrap.
#include <CLI/CLI.hpp>

#include "arguments.h"
#include "base/text.h"

namespace maskfile::app {
namespace {

[[noreturn]] void fail_unknown_option(const std::string& word) {
  std::vector<std::string_view> known;
  for (const OptionInfo& option : options()) known.push_back(option.name);
  // What follows = may be a secret that was meant for another option.
  const std::string name = word.substr(0, word.find('='));
  const std::string hint = did_you_mean(name, known);
  throw Error(Status::kUsage, concat("unknown option ", in_quotes(name),
                                     hint.empty() ? "; maskfile --help lists them" : hint));
}

// A first operand that is a command's name is that command; a file of such a name is written ./check.
void take_command(Arguments& arguments) {
  arguments.command = &commands().front();
  if (arguments.operands.empty()) return;
  std::vector<std::string_view> known;
  for (const Command& command : commands().subspan(1)) {
    known.push_back(command.name);
    if (command.name != arguments.operands.front()) continue;
    arguments.command = &command;
    arguments.operands.erase(arguments.operands.begin());
    return;
  }
  // The first word is an input unless the job could not run with it as one.
  const std::string& word = arguments.operands.front();
  if (arguments.has("--format") && (arguments.operands.size() < 3 || arguments.has("--out-dir"))) return;
  const std::string hint = word == "mask" || word == "run" ? "; masking needs none, so leave it out"
                           : word == "help"                ? "; use --help"
                                                           : did_you_mean(word, known);
  if (!hint.empty()) throw Error(Status::kUsage, concat("unknown command ", in_quotes(word), hint));
}

}  // namespace

Arguments parse_command_line(int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  std::vector<std::pair<const OptionInfo*, CLI::Option*>> declared;
  for (const OptionInfo& info : options()) {
    const std::string names = concat(info.letter, info.letter.empty() ? "" : ",", info.name);
    CLI::Option* option =
        info.value.empty() ? parser.add_flag(names)->disable_flag_override() : parser.add_option(names);
    declared.emplace_back(&info, option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));
  }
  try {
    parser.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    throw Error(Status::kUsage, concat(printable(error.what()), "; maskfile --help lists the options"));
  }

  for (const auto& [info, option] : declared) {
    if (option->count() == 0) continue;
    arguments.given[info->name] = info->value.empty() ? std::vector<std::string>(1) : option->results();
    for (const std::string& value : option->results()) {
      if (!info->value.empty() && (value.empty() || value.starts_with("--"))) {
        throw Error(Status::kUsage,
                    concat(info->name, " lacks its ", info->value, "; is a shell variable unset?"));
      }
    }
  }
  bool options_ended = false;
  for (const std::string& word : parser.remaining()) {
    if (!options_ended && word == "--") {
      options_ended = true;
    } else if (!options_ended && word.size() > 1 && word[0] == '-') {
      fail_unknown_option(word);
    } else {
      arguments.operands.push_back(word);
    }
  }
  take_command(arguments);
  return arguments;
}

}  // namespace maskfile::app
