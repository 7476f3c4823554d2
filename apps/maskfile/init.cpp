#include <unistd.h>

#include "base/text.h"
#include "console.h"
#include "init/draft.h"
#include "init/summary.h"
#include "job_setup.h"

namespace maskfile::app {

Status run_init(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  const init::FormatDraft draft =
      init::draft_format({path, input_name(path), arguments.text("--encoding").value_or(""),
                          arguments.text("--fields"), limits_for(arguments)});
  print(to_text(draft.format));
  for (const std::string& warning : draft.warnings) log_warning(warning);
  if (draft.flaw) {
    throw Error(draft.flaw->status(),
                concat("the draft is written, but the file does not run under it: ", draft.flaw->what()));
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
