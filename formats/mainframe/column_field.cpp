#include "formats/mainframe/column_field.h"

#include <algorithm>

#include "base/text.h"
#include "values/decimal.h"

namespace maskfile::mainframe {
namespace {

constexpr std::string_view kSeparateSign = "_separate";

std::string_view text_in(const Json& column, std::string_view key) {
  const Json* member = column.find(key);
  return member != nullptr ? std::string_view(member->text) : std::string_view();
}

NumberStorage read_storage(const Json& column, const Picture& picture, Mistakes& mistakes) {
  NumberStorage storage{.picture = picture};
  if (const auto* name = std::ranges::find(kUsageNames, text_in(column, "usage"));
      name != std::end(kUsageNames))
    storage.usage = static_cast<Usage>(name - kUsageNames);
  if (const Json* sign = column.find("sign")) {
    if (storage.usage != Usage::kZoned || !picture.is_signed)
      mistakes.add(*sign, "is for a \"pic\" that starts with S, in the usage \"display\"; leave it out");
    storage.sign_leads = sign->text.starts_with("leading");
    storage.sign_is_separate = sign->text.ends_with(kSeparateSign);
  }
  if (storage.is_binary() && picture.size > kMostBinaryDigits)
    mistakes.add(*column.find("pic"), concat("a binary number has at most ", kMostBinaryDigits, " digits"));
  storage.width = standard_width(storage);
  return storage;
}

// Compilers differ on the sizes of binary numbers, so a column may state its own.
void read_stated_width(const Json& column, Field& field, Mistakes& mistakes) {
  constexpr size_t kWidestBinary = 8;
  const size_t width = count_in(column, "width");
  if (field.number && field.number->is_binary() && field.number->picture.size <= kMostBinaryDigits &&
      width <= kWidestBinary && width >= narrowest_binary_width(field.number->picture)) {
    field.width = field.number->width = width;
  } else if (width != field.width) {
    mistakes.add(*column.find("width"),
                 concat("the \"pic\" takes ", field.width, " bytes; leave \"width\" out"));
  }
}

}  // namespace

Field read_field(const Json& column, Mistakes& mistakes) {
  Field field{.name = std::string(text_in(column, "name")),
              .width = count_in(column, "width"),
              .right_aligned = text_in(column, "align") == "right"};
  const Json* const pic = column.find("pic");
  const std::optional<Picture> picture = pic != nullptr ? parse_picture(pic->text) : std::nullopt;
  if (pic == nullptr && column.find("width") == nullptr)
    mistakes.add(column, "needs a \"width\" or a \"pic\"");
  if (pic != nullptr && !picture) {
    mistakes.add(*pic, "is not a picture such as X(20) or S9(7)V99, of at most 38 digits");
    return field;
  }
  if (picture && picture->kind == Picture::Kind::kNumber) {
    field.number = read_storage(column, *picture, mistakes);
  } else if (const std::string_view usage = text_in(column, "usage");
             column.find("sign") != nullptr || (!usage.empty() && usage != kUsageNames[0])) {
    mistakes.add(column, "\"usage\" and \"sign\" need the \"pic\" of a number, such as S9(7)V99");
  }
  if (!picture) return field;
  field.width = field.number ? field.number->width : picture->size;
  field.right_aligned |= picture->kind == Picture::Kind::kEdited;
  if (column.find("width") != nullptr) read_stated_width(column, field, mistakes);
  return field;
}

void write_storage(const NumberStorage& storage, Json& column) {
  if (storage.usage != Usage::kZoned)
    column.add("usage", Json::string(kUsageNames[static_cast<size_t>(storage.usage)]));
  if (storage.sign_leads || storage.sign_is_separate) {
    column.add("sign", Json::string(concat(storage.sign_leads ? "leading" : "trailing",
                                           storage.sign_is_separate ? kSeparateSign : "")));
  }
  if (storage.width != standard_width(storage)) column.add("width", Json::count(storage.width));
}

void check_group(const Json& column, Mistakes& mistakes) {
  for (const std::string_view key : {"width", "pic", "usage", "sign", "align"}) {
    if (const Json* member = column.find(key))
      mistakes.add(*member, "does not go with \"columns\"; put it on the columns inside");
  }
  if (column.find("columns")->items.empty())
    mistakes.add(column, "needs one column at least in its \"columns\"");
}

size_t count_in(const Json& column, std::string_view key) {
  const Decimal count = normalize(parse_decimal(text_in(column, key)).value_or(Decimal{}));
  return static_cast<size_t>(std::clamp<Int128>(count.units, 1, UINT32_MAX));
}

}  // namespace maskfile::mainframe
