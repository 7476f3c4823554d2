// Any bytes as the file that `init` studies. It may refuse them, but a draft that it gives must load.
#include <string>

#include "base/error.h"
#include "driver/target.h"
#include "init/draft.h"
#include "init/sample.h"
#include "init/summary.h"

namespace maskfile::fuzz {
namespace {

void fuzz_init(std::string_view bytes) {
  init::FormatDraft draft;
  try {
    draft = init::draft_format({.name = "in", .open = [&] { return open_bytes(std::string(bytes), ""); }});
  } catch (const Error& error) {
    require(error.status() != Status::kUsage, "init writes no format file with a mistake in it");
    return;
  }
  init::compile_draft(draft.format);
  require(init::summarise(draft.fields, 80).find('\x1b') == std::string::npos,
          "the summary cannot drive a terminal");
}

const Target kInit("init", fuzz_init);

}  // namespace
}  // namespace maskfile::fuzz
