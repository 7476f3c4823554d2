// Containers and encodings. The first byte picks the stated encoding; the rest is the file.
#include "io/input.h"

#include <string>

#include "base/error.h"
#include "base/utf8.h"
#include "driver/target.h"
#include "io/output.h"

namespace maskfile::fuzz {
namespace {

void fuzz_input(std::string_view bytes) {
  constexpr const char* kEncodings[] = {"",       "UTF-16",  "UTF-32",     "CP1258",      "IBM037", "CP932",
                                        "EUC-JP", "GB18030", "BIG5-HKSCS", "ISO-2022-JP", "IBM939", "UTF-7"};
  if (bytes.empty()) return;
  const std::string file(bytes.substr(1));
  std::unique_ptr<Input> input;
  std::string text;
  try {
    input = open_bytes(file, kEncodings[static_cast<uint8_t>(bytes[0]) % std::size(kEncodings)]);
    char block[100];
    while (const size_t size = input->read(block, sizeof block)) {
      text.append(block, size);
      if (text.size() > 1 << 20) return;
    }
  } catch (const Error&) {
    return;
  }
  require(input->encoding().is_utf8() || utf8::is_valid(text), "decoded text is UTF-8");
  const bool compressed =
      file.starts_with("\x1F\x8B") || file.starts_with("\x28\xB5\x2F\xFD") || file.find("\x2A\x4D\x18") == 1;
  require(compressed || make_packer(&input->encoding(), Compression::kNone)->pack(text).bytes == file,
          "what was read is written back identically");
}

const Target kInput("input", fuzz_input);

}  // namespace
}  // namespace maskfile::fuzz
