#include "engine/messenger.h"

#include "base/text.h"

namespace maskfile {

std::string Messenger::describe(const Chunk& chunk, const Problem& problem) const {
  const Record& record = chunk.records[problem.record];
  return describe(line_ + record.line, record.layout, problem);
}

std::string Messenger::describe(uint64_t line, LayoutId layout, const Problem& problem) const {
  const FileSpec& file = job_.plan.file;
  std::string text = printable(job_.input_name);
  if (line != 0) text += concat(", ", file.record_noun(), ' ', line);
  if (layout != kNoLayout) text += concat(", record type ", in_quotes(file.layouts[layout].name));
  if (!problem.field.empty()) text += concat(", field ", in_quotes(problem.field));
  if (!problem.shape.empty()) text += concat(" (shaped ", problem.shape, ')');
  return concat(text, ": ", problem.cause, problem.fix.empty() ? "" : "; ", problem.fix);
}

void Messenger::warn(const std::string& message) const {
  if (job_.warn) job_.warn(message);
}

void Messenger::warn_of_input(std::string_view message) const {
  warn(concat(printable(job_.input_name), ": ", message));
}

}  // namespace maskfile
