#include <unistd.h>

#include "base/text.h"
#include "console.h"
#include "init/copybook/copybook_draft.h"
#include "init/draft.h"
#include "init/inventory/inventory_draft.h"
#include "init/summary.h"
#include "job_setup.h"
#include "set_commands.h"

namespace maskfile::app {

namespace {

init::FormatDraft draft_as_asked(const Arguments& arguments, const init::DraftRequest& request) {
  const std::optional<std::string> copybook = arguments.text("--copybook");
  const std::optional<std::string> inventory = arguments.text("--inventory");
  if ((copybook && inventory) || ((copybook || inventory) && request.field_list))
    throw Error(Status::kUsage, "--copybook, --inventory and --fields each name the columns; give only one");
  if (copybook) return init::draft_from_copybook(request, init::load_copybook(*copybook));
  return inventory ? init::draft_from_inventory(request, *inventory) : init::draft_format(request);
}

}  // namespace

Status run_init(const Arguments& arguments) {
  std::unique_ptr<Input> pipe;
  const bool has_layout = arguments.has("--copybook") || arguments.has("--inventory");
  if (!has_layout && init_set(arguments, pipe)) return Status::kOk;
  const std::string& path = arguments.operands[0];
  init::DraftRequest request{path, input_name(path), arguments.text("--encoding").value_or(""),
                             arguments.text("--fields"), limits_for(arguments)};
  if (pipe) request.open = [&pipe] { return std::move(pipe); };
  const init::FormatDraft draft = draft_as_asked(arguments, request);
  print(to_text(draft.format));
  for (const std::string& warning : draft.warnings) log_warning(warning);
  if (draft.flaw) {
    const std::string_view trouble = draft.has_gaps ? "it needs your hand" : "the file does not run under it";
    throw Error(draft.flaw->status(),
                concat("the draft is written, but ", trouble, ": ", draft.flaw->what()));
  }
  size_t masked = 0;
  for (const init::FieldChoice& field : draft.fields) masked += field.rule.has_value();
  constexpr size_t kUsualWidth = 120;
  const size_t width = terminal_width(STDERR_FILENO);
  std::string table = init::summarise(draft.fields, width == 0 ? kUsualWidth : width);
  if (table.ends_with('\n')) table.pop_back();
  log_info(concat("the draft masks ", masked, masked == 1 ? " field" : " fields", " and keeps ",
                  draft.fields.size() - masked, "; read it, then try maskfile preview",
                  table.empty() ? "" : "\n", table));
  return Status::kOk;
}

}  // namespace maskfile::app
