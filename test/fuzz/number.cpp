// Numbers. The first line is a number in any spelling; the last is another, to be written like it.
#include "driver/target.h"
#include "values/number_spelling.h"

namespace maskfile::fuzz {
namespace {

void fuzz_number(std::string_view bytes) {
  const std::string_view text = bytes.substr(0, bytes.find('\n'));
  const auto model = read_number(text);
  if (const auto plain = parse_decimal(text)) {
    const auto again = parse_decimal(to_string(normalize(*plain)));
    require(again && compare(*again, *plain) == 0, "a decimal that is written reads as the same");
    require(!model || compare(model->value, *plain) == 0, "both readers agree on a plain number");
  }
  if (!model) return;
  require(model->value.units % model->last_place() == 0, "a number is a count of its last place");

  Buffer out;
  write_number(model->value, *model, out);
  require(model->exponent != 0 || out.view() == text || model->decimals != model->value.scale,
          "a number is written back as it was");
  if (const auto other = parse_decimal(bytes.substr(bytes.rfind('\n') + 1))) {
    write_number(*other, *model, out);
    const auto sum = add(model->value, *other);
    require(!sum || compare(*sum, model->value) == compare(*other, {}),
            "adding moves a number the right way");
  }
}

const Target kNumber("number", fuzz_number);

}  // namespace
}  // namespace maskfile::fuzz
