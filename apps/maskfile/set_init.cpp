#include "base/text.h"
#include "console.h"
#include "init/sets/joined_input.h"
#include "init/sets/set_draft.h"
#include "job_setup.h"
#include "set_commands.h"
#include "sets/dump/dump_reader.h"
#include "sets/dump/refusals.h"

namespace maskfile::app {
namespace {

void publish(const init::SetDraft& draft) {
  print(to_text(draft.format));
  for (const std::string& warning : draft.warnings) log_warning(warning);
  if (draft.flaw) {
    throw Error(draft.flaw->status(),
                concat("the draft is written, but the set does not run under it: ", draft.flaw->what()));
  }
  const auto counted = [](size_t count, std::string_view noun) {
    return concat(count, ' ', noun, count == 1 ? "" : "s");
  };
  log_info(concat("the draft has ", counted(draft.tables, "table"), " and ",
                  counted(draft.references, "reference"), ", masks ", counted(draft.masked, "field"),
                  " and keeps ", draft.kept, "; read it, then try maskfile preview"));
}

// A file whose start cannot be read is left to the drafting of single files, which knows more ways.
std::string start_of(const init::SetRequest& request, std::unique_ptr<Input>& input) {
  constexpr size_t kStartSize = 4096;
  try {
    input = open_input(request.path, request.encoding);
    return init::read_start(*input, kStartSize);
  } catch (const Error&) {
    if (!sets::is_regular_file(request.path)) throw;
    return "";
  }
}

}  // namespace

bool init_set(const Arguments& arguments, std::unique_ptr<Input>& pipe) {
  init::SetRequest request{arguments.operands[0], arguments.text("--schema"),
                           arguments.text("--encoding").value_or(""), limits_for(arguments)};
  if (arguments.has("--fields") && sets::is_folder(request.path))
    arguments.fail_usage("--fields is for one file; give a folder --schema");
  if (sets::is_folder(request.path)) {
    publish(init::draft_folder(request));
    return true;
  }
  std::unique_ptr<Input> input;
  const std::string start = start_of(request, input);
  const bool is_file = sets::is_regular_file(request.path);
  if (!is_file) input = init::with_start_again(start, std::move(input));
  if (!sets::looks_like_dump(start)) {
    if (request.schema)
      arguments.fail_usage("--schema is for a folder or a dump; name the folder that holds the file");
    if (!is_file) pipe = std::move(input);
    return false;
  }
  if (const std::string stated = sets::encoding_stated_in(start);
      request.encoding.empty() && !stated.empty()) {
    if (!is_file)
      arguments.fail_usage(concat("the dump is not in UTF-8; add --encoding ", printable(stated)));
    request.encoding = stated;
  }
  if (is_file) input = open_input(request.path, request.encoding);
  publish(init::draft_dump(request, *input));
  return true;
}

}  // namespace maskfile::app
