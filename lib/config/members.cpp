#include <algorithm>

#include "base/text.h"
#include "config/keys.h"
#include "values/decimal.h"

namespace maskfile {
namespace {

std::optional<uint64_t> count_of(const Json& value) {
  std::optional<Decimal> number = value.is_number() ? parse_decimal(value.text) : std::nullopt;
  if (number) number = rescale(*number, 0);
  if (!number || number->units < 1 || number->units > UINT64_MAX) return std::nullopt;
  return static_cast<uint64_t>(number->units);
}

// What the value should have been, or nothing if it is that.
std::string expectation(const KeyInfo& key, const Json& value) {
  constexpr size_t kLongestMark = 32;
  const bool is_texts = value.is_array() && std::ranges::all_of(value.items, &Json::is_string);
  const auto unless = [](bool fits, const std::string& wanted) { return fits ? "" : wanted; };
  switch (key.shape) {
    case KeyShape::kText:
      return unless(value.is_string(), "a text in quotes");
    case KeyShape::kMark:
      return unless(value.is_string() && !value.text.empty() && value.text.size() <= kLongestMark,
                    concat("a text of 1 to ", kLongestMark, " bytes"));
    case KeyShape::kCharacter:
      return unless(value.is_null() || (value.is_string() && value.text.size() == 1 && value.text[0] != '\0'),
                    "one ASCII character, or null");
    case KeyShape::kChoice: {
      std::vector<std::string> choices;
      for (const std::string_view choice : key.choices) choices.push_back(in_quotes(choice));
      return unless(value.is_string() && std::ranges::count(key.choices, value.text) != 0,
                    concat("one of ", join(choices, ", "), did_you_mean(value.text, key.choices)));
    }
    case KeyShape::kBoolean:
      return unless(value.is_boolean(), "true or false");
    case KeyShape::kCount:
      return unless(count_of(value) && *count_of(value) <= key.max,
                    concat("a whole number from 1 to ", key.max));
    case KeyShape::kTexts:
      return unless(is_texts, R"(a list of texts, such as ["a", "b"])");
    case KeyShape::kStarOrTexts:
      return unless(is_texts || (value.is_string() && value.text == "*"), R"("*" or a list, such as ["id"])");
    case KeyShape::kTextOrTexts:
      return unless(value.is_string() || (is_texts && !value.items.empty()),
                    "a text, or a list of one or more");
    case KeyShape::kColumns:
    case KeyShape::kLayouts:
      return unless(value.is_array() && !value.items.empty(), "a list that is not empty");
    case KeyShape::kLayoutOrLayouts:
      return unless(value.is_object() || value.is_array(),
                    key.name == "header"
                        ? R"(a layout or a list of them; for a row of column names, use "names_row")"
                        : R"(a layout, such as {"when": "$1 = 'TRL'"}, or a list of them)");
    case KeyShape::kRuleMapOrFile:
      return unless(value.is_object() || value.is_string(), "an object, or the name of a file");
    case KeyShape::kRuleMap:
      return unless(value.is_object(), R"(an object, such as {"email": "email"})");
    case KeyShape::kTotalMap:
    case KeyShape::kExtractMap:
      break;
  }
  return unless(value.is_object(), "an object");
}

}  // namespace

Members::Members(const Json& object, std::initializer_list<KeyTable> tables, std::string_view file_type,
                 Mistakes& mistakes)
    : object_(&object) {
  if (!object.is_object()) {
    mistakes.add(object, "must be an object");
    return;
  }
  std::vector<const KeyInfo*> keys;
  std::vector<std::string_view> names;
  for (const KeyTable table : tables) {
    for (const KeyInfo& key : table) {
      keys.push_back(&key);
      names.push_back(key.name);
    }
  }
  for (const Json& member : object.items) {
    const size_t index = std::ranges::find(names, member.key) - names.begin();
    if (index == keys.size()) {
      mistakes.add(member, concat("unknown key ", in_quotes(member.key), did_you_mean(member.key, names)));
    } else if (const KeyInfo& key = *keys[index];
               !key.types.empty() && key.types.find(file_type) == key.types.npos) {
      mistakes.add(member, concat("a file of type ", in_quotes(file_type), " has no ", in_quotes(key.name),
                                  "; remove it, or set \"type\""));
    } else if (const std::string wanted = expectation(key, member); !wanted.empty()) {
      mistakes.add(member, concat("must be ", wanted));
    } else if (find(member.key) == nullptr) {
      sound_.push_back(&member);
    }
  }
}

const Json* Members::find(std::string_view key) const {
  const auto found = std::ranges::find(sound_, key, &Json::key);
  return found == sound_.end() ? nullptr : *found;
}

std::string Members::text(std::string_view key, std::string_view fallback) const {
  const Json* value = find(key);
  return value == nullptr ? std::string(fallback) : value->text;
}

bool Members::flag(std::string_view key, bool fallback) const {
  const Json* value = find(key);
  return value == nullptr ? fallback : value->is_true();
}

uint64_t Members::count(std::string_view key, uint64_t fallback) const {
  const Json* value = find(key);
  return value == nullptr ? fallback : count_of(*value).value_or(fallback);
}

std::vector<const Json*> Members::texts(std::string_view key) const {
  const Json* value = find(key);
  if (value == nullptr) return {};
  if (!value->is_array()) return {value};
  std::vector<const Json*> all;
  for (const Json& item : value->items) all.push_back(&item);
  return all;
}

}  // namespace maskfile
