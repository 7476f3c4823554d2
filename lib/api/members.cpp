#include "api/members.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {

Members::Members(const Json& object, const Options& keys, Mistakes& mistakes, const Foreign& foreign)
    : object_(&object) {
  if (!object.is_object()) {
    mistakes.add(object, "must be an object");
    return;
  }
  for (const Json& member : object.items) {
    if (const Option* key = find_option(keys, member.key)) {
      if (check_option(*key, member, mistakes) && find(member.key) == nullptr) sound_.push_back(&member);
    } else if (std::ranges::count(foreign.keys, member.key) != 0) {
      mistakes.add(member, concat("a file of type ", in_quotes(foreign.own_type), " has no ",
                                  in_quotes(member.key), "; remove it, or set \"type\""));
    } else {
      std::vector<std::string_view> names = foreign.keys;
      for (const Option& known : keys) names.push_back(known.name);
      const std::string hint = did_you_mean(member.key, names);
      mistakes.add(member, concat("unknown key ", in_quotes(member.key),
                                  hint.empty() ? "; `maskfile schema --markdown` lists the keys" : hint));
    }
  }
  for (const Option& key : keys) {
    if (key.required && object.find(key.name) == nullptr)
      mistakes.add(object, concat("needs ", in_quotes(key.name)));
  }
}

const Json* Members::find(std::string_view key) const {
  const auto found = std::ranges::find(sound_, key, &Json::key);
  return found == sound_.end() ? nullptr : *found;
}

std::string Members::text(std::string_view key, std::string_view otherwise) const {
  const Json* value = find(key);
  return value == nullptr ? std::string(otherwise) : value->text;
}

bool Members::flag(std::string_view key, bool otherwise) const {
  const Json* value = find(key);
  return value == nullptr ? otherwise : value->is_true();
}

std::optional<bool> Members::stated_flag(std::string_view key) const {
  const Json* value = find(key);
  return value == nullptr ? std::nullopt : std::optional(value->is_true());
}

uint64_t Members::count(std::string_view key, uint64_t otherwise) const {
  const Json* value = find(key);
  const std::optional<Decimal> number = value != nullptr ? parse_decimal(value->text) : std::nullopt;
  const std::optional<Decimal> whole = number ? rescale(*number, 0) : std::nullopt;
  return whole ? static_cast<uint64_t>(whole->units) : otherwise;
}

std::vector<const Json*> Members::texts(std::string_view key) const {
  const Json* value = find(key);
  if (value == nullptr) return {};
  if (!value->is_array()) return {value};
  std::vector<const Json*> all;
  all.reserve(value->items.size());
  for (const Json& item : value->items) all.push_back(&item);
  return all;
}

}  // namespace maskfile
