#include "init/choose/proposal.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile::init {
namespace {

std::string enclosed(std::string_view text, char quote) {
  std::string spelling(1, quote);
  for (const char c : text) spelling.append(c == quote ? 2 : 1, c);
  return spelling + quote;
}

}  // namespace

bool Proposal::takes_all() const {
  constexpr std::string_view kTakeAll[] = {"",          "keep",   "redact", "blank",  "first_name",
                                           "last_name", "street", "city",   "company"};
  return !branches.is_null() || (options.find("max_length") == nullptr &&
                                 std::ranges::find(kTakeAll, algorithm) != std::end(kTakeAll));
}

Proposal& Proposal::with(std::string_view option, Json value) {
  std::erase_if(options.items, [&](const Json& item) { return item.key == option; });
  options.add(option, std::move(value));
  return *this;
}

Proposal& Proposal::unsure(bool holds) {
  is_unsure = is_unsure || holds;
  return *this;
}

Json Proposal::rule() const {
  if (!branches.is_null()) return branches;
  Json rule = Json::object();
  rule.add("algorithm", Json::string(keeps() ? "keep" : algorithm));
  for (const Json& option : options.items) rule.add(option);
  if (!on_invalid.is_null()) rule.add("on_invalid", on_invalid);
  if (!reason.empty()) rule.add("description", Json::string(concat(is_unsure ? "unsure: " : "", reason)));
  return rule;
}

Json Proposal::nested_rule() const {
  Json nested = rule();
  if (!nested.is_object()) return nested;
  if (!reason.empty()) nested.items.pop_back();
  return nested.items.size() == 1 ? Json::string(nested.items[0].text) : nested;
}

std::string operand_for(std::string_view field, bool is_path) {
  constexpr std::string_view kKeywords[] = {"and", "or", "xor", "not", "true", "false", "null"};
  const bool is_position = field.size() > 1 && field[0] == '$' && is_digit(field[1]);
  const bool is_word = !field.empty() && !is_digit(field[0]) &&
                       std::ranges::all_of(field, [](char c) { return is_alphanumeric(c) || c == '_'; }) &&
                       std::ranges::none_of(kKeywords, [&](std::string_view word) {
                         return equal_ignoring_case(word, field);
                       });
  return is_path || is_position || is_word ? std::string(field) : enclosed(field, '"');
}

std::string text_constant(std::string_view text) {
  return enclosed(text, '\'');
}

}  // namespace maskfile::init
