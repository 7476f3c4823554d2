// PostgreSQL dumps. The first byte says how much the reader is given at a time.
#include <algorithm>

#include "driver/jobs.h"
#include "driver/target.h"
#include "sets/dump/dump_reader.h"

namespace maskfile::fuzz {
namespace {

// The pieces and rows end to end, or the error.
std::string take_apart(std::string_view dump, size_t step, bool& is_refused) {
  const std::unique_ptr<Input> input = open_bytes(std::string(dump), "");
  sets::DumpReader reader(*input, "in", true, 1 << 20);
  std::string text;
  std::string block(step, '\0');
  try {
    while (const std::optional<sets::DumpPiece> piece = reader.next()) {
      require(piece->line > static_cast<uint64_t>(std::ranges::count(text, '\n')), "lines are counted");
      require(!piece->statement.starts_with({"insert"}), "no INSERT passes");
      text += piece->text;
      if (!piece->block) continue;
      const std::unique_ptr<Input> rows = reader.open_block(*piece->block);
      std::string table;
      while (const size_t size = rows->read(block.data(), step)) table.append(block, 0, size);
      require(table.find("\n\\.") == table.npos, "the rows end at the first \\.");
      text += table.substr(table.find('\n') + 1);
    }
  } catch (const Error& error) {
    is_refused = true;
    return error.what();
  }
  return text;
}

void fuzz_dump(std::string_view bytes) {
  if (bytes.empty() || !is_plain_text(bytes.substr(1))) return;
  const std::string_view dump = bytes.substr(1);
  bool is_refused = false;
  try {
    const std::string whole = take_apart(dump, 1 << 16, is_refused);
    require(is_refused || whole == dump, "the pieces and the rows are the whole dump");
    require(take_apart(dump, 1 + static_cast<uint8_t>(bytes[0]), is_refused) == whole,
            "the size of a read changes nothing");
  } catch (const Error&) {
    return;  // the bytes start like a file that is no text
  }
}

const Target kDump("dump", fuzz_dump);

}  // namespace
}  // namespace maskfile::fuzz
