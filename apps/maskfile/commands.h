#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/error.h"

// The commands and options, declared once for parsing, --help, the man page and shell completions.
namespace maskfile::app {

class Arguments;

struct OptionInfo {
  std::string_view name;   // with its dashes
  std::string_view value;  // FILE, DIR, N, BYTES and so on; empty for a flag
  std::string_view summary;
  std::string_view letter;  // a short form, with its dash
};

struct Command {
  std::string_view name;  // empty for masking, which needs none
  std::vector<std::string_view> usages;
  std::string_view summary;
  std::vector<std::string_view> options;  // besides those that every command has
  size_t fewest_operands = 0;
  size_t most_operands = 0;
  Status (*run)(const Arguments&) = nullptr;

  bool takes(std::string_view option) const;
};

std::span<const OptionInfo> options();
// The first is masking.
std::span<const Command> commands();

Status run_mask(const Arguments& arguments);
Status run_unmask(const Arguments& arguments);
Status run_init(const Arguments& arguments);
Status run_check(const Arguments& arguments);
Status run_preview(const Arguments& arguments);
Status run_verify(const Arguments& arguments);
Status run_algorithms(const Arguments& arguments);
Status run_schema(const Arguments& arguments);
Status run_keygen(const Arguments& arguments);
Status run_key_id(const Arguments& arguments);
Status run_manual(const Arguments& arguments);
Status run_completions(const Arguments& arguments);

}  // namespace maskfile::app
