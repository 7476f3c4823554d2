#include "config/passphrase.h"

#include <unistd.h>

#include <algorithm>
#include <string>

#include "base/text.h"
#include "crypto/hex.h"

namespace maskfile {
namespace {

constexpr size_t kKeyDigits = 64;
constexpr size_t kDigitsAmiss = 2;

bool is_key_digit(char c) {
  return hex_value(c) != kNotHex;
}

std::string_view trim_of(std::string_view text, std::string_view bytes) {
  text.remove_prefix(std::min(text.find_first_not_of(bytes), text.size()));
  return text.substr(0, text.find_last_not_of(bytes) + 1);
}

// Without white space, byte order marks, UTF-16's zeros and quotes, whether plain or escaped.
std::string unwrapped_passphrase(std::string_view text) {
  std::string bare(text);
  std::erase(bare, '\0');
  return std::string(trim_of(bare, " \t\n\v\f\r\"'`\\\xEF\xBB\xBF\xFF\xFE\xE2\x80\x98\x99\x9C\x9D"));
}

bool is_nearly_a_key(std::string_view text) {
  if (const size_t equals = text.find('='); equals != text.npos && text.size() - equals > kKeyDigits)
    text = trim_of(text.substr(equals + 1), " \"'");  // a line of an environment file
  const auto digits = static_cast<size_t>(std::ranges::count_if(text, is_key_digit));
  const auto breaks = static_cast<size_t>(
      std::ranges::count_if(text, [](char c) { return c == ' ' || c == '\n' || c == '\r'; }));
  return digits + kDigitsAmiss >= kKeyDigits && digits <= kKeyDigits + kDigitsAmiss &&
         text.size() - digits - breaks <= kDigitsAmiss;
}

// ${NAME}, $(NAME), {{ name }}, $NAME or %NAME%.
bool is_placeholder(std::string_view text) {
  const auto encloses = [text](std::string_view open, char close) {
    return text.starts_with(open) && text.ends_with(close);
  };
  const auto is_name = [](std::string_view name) {
    return std::ranges::all_of(name, [](char c) { return is_upper(c) || is_digit(c) || c == '_'; });
  };
  const size_t brace = text.find("${");
  return (brace != text.npos && text.find('}', brace) != text.npos) || encloses("$(", ')') ||
         encloses("{{", '}') ||
         ((text.starts_with('$') || encloses("%", '%')) && is_name(trim_of(text, "$%")));
}

bool is_json_container(std::string_view text) {
  return ((text.starts_with('{') && text.ends_with('}')) || (text.starts_with('[') && text.ends_with(']'))) &&
         text.find('"') != text.npos;
}

}  // namespace

std::string_view passphrase_mistake(std::string_view text) {
  text = trim_of(text, " \t\n\v\f\r");
  if (text.size() == kKeyDigits && std::ranges::all_of(text, is_key_digit)) return {};
  const std::string bare = unwrapped_passphrase(text);
  if (is_nearly_a_key(bare))
    return "a damaged key: 64 hex digits, but for quotes, a byte order mark, UTF-16, or a digit or two";
  if (access(bare.c_str(), F_OK) == 0) return "a file's path, which belongs after --key-file";
  if (is_placeholder(bare)) return "a variable's name that was never replaced by its value";
  if (is_json_container(bare)) return "JSON, such as a secret store's whole reply";
  return {};
}

}  // namespace maskfile
