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
  print(to_text(draft.format));
  for (const std::string& warning : draft.warnings) log_warning(warning);
  if (draft.flaw) {
    throw Error(draft.flaw->status(),
                concat("the draft is written, but the file does not run under it: ", draft.flaw->what()));
  }
  size_t masked = 0;
  for (const init::FieldChoice& field : draft.fields) masked += field.rule.has_value();
  log_info(concat("the draft masks ", masked, masked == 1 ? " field" : " fields", " and keeps ",
                  draft.fields.size() - masked, "; read it, then try maskfile preview"));
  return Status::kOk;
}

}  // namespace maskfile::app
