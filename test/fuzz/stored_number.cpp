// Zoned, packed and binary numbers. Three bytes choose the storage and the picture; then come the field's
// bytes, and a text to write over them.
#include "values/stored_number.h"

#include <string>

#include "driver/target.h"
#include "values/decimal.h"

namespace maskfile::fuzz {
namespace {

void fuzz_stored_number(std::string_view bytes) {
  if (bytes.size() < 3) return;
  const auto choice = static_cast<uint8_t>(bytes[0]);
  NumberStorage storage{.usage = static_cast<Usage>(choice & 3)};
  const size_t most = storage.is_binary() ? kMostBinaryDigits : Picture::kMostDigits;
  const size_t digits = 1 + static_cast<uint8_t>(bytes[1]) % most;
  storage.picture = {Picture::Kind::kNumber, digits,
                     static_cast<int>(static_cast<uint8_t>(bytes[2]) % (digits + 1)), (choice & 4) != 0};
  if (storage.usage == Usage::kZoned && storage.picture.is_signed) {
    storage.sign_leads = (choice & 8) != 0;
    storage.sign_is_separate = (choice & 16) != 0;
  }
  storage.width = standard_width(storage);
  if (bytes.size() < 3 + storage.width) return;
  const std::string original(bytes.substr(3, storage.width));
  const NumberCodec codec(storage, (choice & 32) != 0);

  char text[NumberCodec::kLongestText];
  const std::optional<size_t> size = codec.read(original.data(), 0, text);
  require(size.has_value() == codec.is_valid(original.data()), "checking and reading agree");
  if (!size) return;
  const std::string value(text, *size);
  std::string written(storage.width, '\0');
  require(value.empty() || codec.write(value, original.data(), written.data()) == nullptr,
          "a value fits its own field");
  for (const std::string_view result : {std::string_view(value), bytes.substr(3 + storage.width)}) {
    if (codec.write(result, original.data(), written.data()) != nullptr) continue;
    const std::optional<Decimal> meant = parse_decimal(result);
    const std::optional<Decimal> again =
        parse_decimal({text, codec.read(written.data(), 0, text).value_or(0)});
    require(!meant || (again && compare(*again, *meant) == 0),
            "what is written reads back as the same number");
  }
}

const Target kStoredNumber("stored_number", fuzz_stored_number);

}  // namespace
}  // namespace maskfile::fuzz
