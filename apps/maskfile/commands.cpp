#include "commands.h"

#include <algorithm>

namespace maskfile::app {
namespace {

using Names = std::vector<std::string_view>;

// Those of every command that reads a file by a format.
Names reading_options(const Names& more) {
  Names all = {"--format",          "--key-file",    "--plugin", "--threads", "--chunk-size",
               "--max-record-size", "--max-rejects", "--table",  "--subset"};
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

}  // namespace

bool Command::takes(std::string_view option) const {
  return option == "--quiet" || option == "--verbose" || option == "--help" || option == "--version" ||
         std::ranges::count(options, option) != 0;
}

std::span<const OptionInfo> options() {
  static constexpr OptionInfo kAll[] = {
      {"--format", "FILE", "The format file: how records look, and what to mask", "-f"},
      {"--key-file", "FILE", "The key; else MASKFILE_KEY, else the format's key_file"},
      {"--random-key", "", "Say that a run without a key is meant, and get no warning"},
      {"--out-dir", "DIR", "Write each input into this folder, under its own name"},
      {"--in-place", "", "Let the output replace the input"},
      {"--table", "NAME", "Of a set: take single files of this table"},
      {"--subset", "TABLE:N%", "Of a set: keep this share of a table, and what depends on it"},
      {"--max-rejects", "N", "Leave out up to N bad records instead of failing (0)"},
      {"--rejects", "FILE", "Write those records here, unmasked, with mode 0600"},
      {"--report", "FILE", "Write the outcome as JSON, on failure too; when verifying, FILE.html is a page"},
      {"--verify", "", "Write the output only if verify finds it clean"},
      {"--quasi", "NAMES", "For verifying: count the records that agree in these fields, as a,b,c"},
      {"--memory", "BYTES", "For verifying: the most memory to use (512M)"},
      {"--metadata", "FILE", "Write the values that the format's extract names"},
      {"--plugin", "FILE", "Load algorithms from a shared library; may be repeated"},
      {"--threads", "N", "Workers (one for each core)"},
      {"--chunk-size", "BYTES", "How much a worker takes at a time (256K)"},
      {"--max-record-size", "BYTES", "The longest record that is accepted (16M)"},
      {"--fields", "FILE", "For init: the columns, one name or name,length a line"},
      {"--schema", "FILE", "For init: the DDL of a folder's tables"},
      {"--copybook", "FILE", "For init: the COBOL copybook of the input's records"},
      {"--inventory", "FILE", "For init: a Delphix file inventory to follow"},
      {"--encoding", "NAME", "For init: the input's encoding, if no BOM tells it"},
      {"--list", "", "For check: print what a set does with each file, as JSON"},
      {"--records", "N", "For preview: how many records to show (10)"},
      {"--markdown", "", "Print the whole reference page"},
      {"--quiet", "", "Print nothing but errors and doubts", "-q"},
      {"--verbose", "", "Also print the counts for each layout and field", "-v"},
      {"--version", "", "Print the version"},
      {"--help", "", "Print this help", "-h"},
  };
  return kAll;
}

std::span<const Command> commands() {
  static const Command all[] = {
      {"",
       {"--format FILE IN OUT", "--format FILE --out-dir DIR IN...", "--format FILE --in-place IN"},
       "Mask a file, or a set's folder or dump; - is standard input or output",
       reading_options({"--out-dir", "--in-place", "--rejects", "--report", "--metadata", "--random-key",
                        "--verify", "--quasi", "--memory"}),
       1,
       SIZE_MAX,
       run_mask},
      {"init",
       {"IN"},
       "Draft a format file for a file, folder or dump, on standard output",
       {"--fields", "--copybook", "--inventory", "--schema", "--encoding", "--max-record-size"},
       1,
       1,
       run_init},
      {"check",
       {"--format FILE [IN]"},
       "Validate a format file, and a file against it; write nothing",
       reading_options({"--list"}),
       0,
       1,
       run_check},
      {"preview",
       {"--format FILE IN"},
       "Show the first records, before and after",
       reading_options({"--records", "--random-key"}),
       1,
       1,
       run_preview},
      {"verify",
       {"--format FILE IN OUT"},
       "Look in OUT for original values that should be gone",
       reading_options({"--report", "--quasi", "--memory"}),
       2,
       2,
       run_verify},
      {"unmask",
       {"--format FILE IN OUT"},
       "Reverse the reversible rules",
       reading_options({"--out-dir", "--in-place", "--rejects", "--report"}),
       1,
       SIZE_MAX,
       run_unmask},
      {"algorithms",
       {"[NAME]"},
       "List the algorithms, or describe one",
       {"--plugin", "--markdown"},
       0,
       1,
       run_algorithms},
      {"keygen", {"FILE"}, "Write a new random key, never over an old file", {}, 1, 1, run_keygen},
      {"key-id",
       {"[--key-file FILE]"},
       "Print the key's fingerprint, for key_id",
       {"--key-file", "--format", "--plugin"},
       0,
       0,
       run_key_id},
      {"schema",
       {""},
       "Print the JSON Schema of format files, or a reference of their keys",
       {"--plugin", "--markdown"},
       0,
       0,
       run_schema},
      {"completions", {"bash|zsh|fish"}, "Print a completion script for a shell", {}, 1, 1, run_completions},
      {"manual", {""}, "Print the man page", {}, 0, 0, run_manual},
  };
  return all;
}

}  // namespace maskfile::app
