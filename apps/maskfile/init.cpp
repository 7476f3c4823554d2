#include "base/text.h"
#include "console.h"
#include "init/draft.h"
#include "job_setup.h"

namespace maskfile::app {

Status run_init(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  const init::FormatDraft draft =
      init::draft_format({path, input_name(path), arguments.text("--encoding").value_or(""),
                          arguments.text("--fields"), limits_for(arguments)});
  print(draft.text);
  for (const std::string& warning : draft.warnings) log_warning(warning);
  if (draft.flaw) {
    throw Error(draft.flaw->status(),
                concat("the draft is written, but the file does not run under it: ", draft.flaw->what()));
  }
  log_info(concat("the draft masks ", draft.masked, draft.masked == 1 ? " field" : " fields", " and keeps ",
                  draft.kept, "; read it, then try maskfile preview"));
  return Status::kOk;
}

}  // namespace maskfile::app
