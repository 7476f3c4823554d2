#include "recognise/unescaped_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

constexpr char32_t kToFullWidth = 0xFF01 - '!';

struct Escape {
  char32_t character = 0;
  size_t size = 0;  // 0 if there is no escape
};

// HTML's names for U+00C0 to U+00FF, in order.
constexpr std::array<std::string_view, 64> kLatinEntities = {
    "Agrave", "Aacute", "Acirc",  "Atilde", "Auml",   "Aring",  "AElig",  "Ccedil", "Egrave", "Eacute",
    "Ecirc",  "Euml",   "Igrave", "Iacute", "Icirc",  "Iuml",   "ETH",    "Ntilde", "Ograve", "Oacute",
    "Ocirc",  "Otilde", "Ouml",   "times",  "Oslash", "Ugrave", "Uacute", "Ucirc",  "Uuml",   "Yacute",
    "THORN",  "szlig",  "agrave", "aacute", "acirc",  "atilde", "auml",   "aring",  "aelig",  "ccedil",
    "egrave", "eacute", "ecirc",  "euml",   "igrave", "iacute", "icirc",  "iuml",   "eth",    "ntilde",
    "ograve", "oacute", "ocirc",  "otilde", "ouml",   "divide", "oslash", "ugrave", "uacute", "ucirc",
    "uuml",   "yacute", "thorn",  "yuml"};
constexpr auto kSignEntities = std::to_array<std::pair<std::string_view, char32_t>>({{"amp", '&'},
                                                                                     {"lt", '<'},
                                                                                     {"gt", '>'},
                                                                                     {"quot", '"'},
                                                                                     {"apos", '\''},
                                                                                     {"nbsp", 0xA0},
                                                                                     {"commat", '@'},
                                                                                     {"period", '.'},
                                                                                     {"plus", '+'},
                                                                                     {"lpar", '('},
                                                                                     {"rpar", ')'},
                                                                                     {"colon", ':'},
                                                                                     {"sol", '/'},
                                                                                     {"lowbar", '_'},
                                                                                     {"hyphen", '-'},
                                                                                     {"dash", '-'},
                                                                                     {"ndash", 0x2013},
                                                                                     {"rsquo", 0x2019}});

std::optional<char32_t> whole_number(std::string_view digits, int base) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return number;
}

Escape escape_of(std::optional<char32_t> character, size_t size) {
  const bool is_character =
      character && *character != 0 && *character <= 0x10FFFF && (*character < 0xD800 || *character > 0xDFFF);
  return is_character ? Escape{*character, size} : Escape{};
}

// One byte, as `%40` or `%2540`.
Escape percent_byte(std::string_view text) {
  if (text.size() < 3 || text[0] != '%') return {};
  const bool is_twice = text.size() >= 5 && text.starts_with("%25") && whole_number(text.substr(3, 2), 16);
  return escape_of(whole_number(text.substr(is_twice ? 3 : 1, 2), 16), is_twice ? 5 : 3);
}

// The bytes of one character in UTF-8, or else one byte of Latin-1.
Escape percent_escape(std::string_view text) {
  const Escape first = percent_byte(text);
  if (first.character < 0xC2) return first;
  std::array<char, 4> bytes{};
  size_t size = 0;
  for (size_t count = 0; count < bytes.size(); ++count) {
    const Escape byte = percent_byte(text.substr(size));
    if (byte.size == 0) break;
    bytes[count] = static_cast<char>(byte.character);
    size += byte.size;
    size_t at = 0;
    const std::string_view sequence(bytes.data(), count + 1);
    if (utf8::is_valid(sequence)) return {utf8::next(sequence, at), size};
  }
  return first;
}

// `text` starts after the ampersand.
Escape reference_after_ampersand(std::string_view text) {
  constexpr size_t kLongestName = 10;
  const size_t end = text.substr(0, kLongestName).find(';');
  if (end == std::string_view::npos) return {};
  const std::string_view name = text.substr(0, end);
  if (name.starts_with("#x") || name.starts_with("#X"))
    return escape_of(whole_number(name.substr(2), 16), end + 1);
  if (name.starts_with('#')) return escape_of(whole_number(name.substr(1), 10), end + 1);
  for (const auto& [known, character] : kSignEntities) {
    if (known == name) return {character, end + 1};
  }
  const auto letter = std::ranges::find(kLatinEntities, name);
  if (letter == kLatinEntities.end()) return {};
  return {static_cast<char32_t>(0xC0 + (letter - kLatinEntities.begin())), end + 1};
}

Escape html_escape(std::string_view text) {
  for (const std::string_view opening : {"&amp;", "&"}) {
    if (!text.starts_with(opening)) continue;
    const Escape rest = reference_after_ampersand(text.substr(opening.size()));
    if (rest.size != 0) return {rest.character, opening.size() + rest.size};
  }
  return {};
}

Escape escape_at(std::string_view text) {
  switch (text[0]) {
    case '%':
      return percent_escape(text);
    case '&':
      return html_escape(text);
    case '\\':
      return text.size() >= 6 && text[1] == 'u' ? escape_of(whole_number(text.substr(2, 4), 16), 6)
                                                : Escape{};
    case '\xEF': {
      size_t size = 0;
      const char32_t narrow = utf8::next(text, size) - kToFullWidth;
      return narrow >= '!' && narrow <= '~' ? Escape{narrow, size} : Escape{};
    }
    default:
      return {};
  }
}

// A plus between two words, in a run without spaces that has an equals sign before it.
bool is_space_of_query(std::string_view text, size_t plus) {
  constexpr size_t kReach = 200;
  if (plus == 0 || plus + 1 == text.size() || text[plus - 1] == '=' || text[plus + 1] == ' ') return false;
  for (size_t at = plus; at-- > plus - std::min(plus, kReach);) {
    if (text[at] == '=') return true;
    if (static_cast<unsigned char>(text[at]) <= ' ') break;
  }
  return false;
}

// Written without branches, so that the compiler tests many bytes at once.
bool may_have_escape(std::string_view text) {
  unsigned char seen = 0;
  for (const char c : text) {
    seen |= static_cast<int>(c == '%') | static_cast<int>(c == '&') | static_cast<int>(c == '\\') |
            static_cast<int>(c == '\xEF');
  }
  return seen != 0 || text.find('+', text.find('=')) != text.npos;
}

// How a text escapes its characters.
struct EscapeStyle {
  explicit EscapeStyle(std::string_view model) {
    for (size_t at = 0; at < model.size();) {
      const Escape escape = escape_at(model.substr(at));
      if (escape.size == 0) {
        has_plus = has_plus || (model[at] == '+' && at != 0);
        has_space = has_space || model[at] == ' ';
      } else {
        if (escape.character < spellings.size()) spellings[escape.character] = model.substr(at, escape.size);
        if (model[at] == '%') percent = percent_byte(model.substr(at)).size == 5 ? "%25" : "%";
        is_html = is_html || model[at] == '&';
        is_wide = is_wide || (model[at] == '\xEF' && is_alphanumeric(static_cast<char>(escape.character)));
      }
      at += std::max<size_t>(escape.size, 1);
    }
    if (has_plus && !has_space && spellings[' '].empty()) spellings[' '] = "+";
  }

  std::array<std::string_view, 128> spellings;  // of the ASCII characters that it escapes
  std::string_view percent;
  bool is_html = false;
  bool is_wide = false;
  bool has_plus = false;
  bool has_space = false;
};

}  // namespace

bool UnescapedText::assign(std::string_view written) {
  if (!may_have_escape(written)) return false;
  written_ = written;
  text_.clear();
  shifts_.clear();
  size_t copied = 0;
  for (size_t at = 0; at < written.size();) {
    const bool is_space = written[at] == '+' && is_space_of_query(written, at);
    const Escape escape = is_space ? Escape{' ', 1} : escape_at(written.substr(at));
    if (escape.size == 0) {
      ++at;
      continue;
    }
    text_.append(written.substr(copied, at - copied));
    utf8::append(escape.character, text_);
    copied = at += escape.size;
    shifts_.push_back({static_cast<uint32_t>(text_.size()), static_cast<uint32_t>(at)});
  }
  if (shifts_.empty()) return false;
  text_.append(written.substr(copied));
  return true;
}

size_t UnescapedText::written_offset(size_t plain) const {
  const auto after = std::ranges::upper_bound(shifts_, plain, {}, &Shift::plain);
  return after == shifts_.begin() ? plain : after[-1].written + (plain - after[-1].plain);
}

std::string_view UnescapedText::written(std::string_view part) const {
  const size_t offset = part.data() - text_.data();
  const size_t begin = written_offset(offset);
  return written_.substr(begin, written_offset(offset + part.size()) - begin);
}

void append_escaped_like(std::string_view plain, std::string_view model, Buffer& out) {
  constexpr std::string_view kHexDigits = "0123456789ABCDEF";
  const EscapeStyle style(model);
  for (const char c : plain) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < style.spellings.size() && !style.spellings[byte].empty()) {
      out.append(style.spellings[byte]);
    } else if (style.is_wide && is_alphanumeric(c)) {
      utf8::append(byte + kToFullWidth, out);
    } else if (!style.percent.empty() && model.find(c) == std::string_view::npos && !is_alphanumeric(c) &&
               std::string_view("-._~*").find(c) == std::string_view::npos) {
      out.append(style.percent);
      out.push_back(kHexDigits[byte >> 4]);
      out.push_back(kHexDigits[byte & 15]);
    } else if (style.is_html && (c == '&' || c == '<')) {
      out.append(c == '&' ? "&amp;" : "&lt;");
    } else {
      out.push_back(c);
    }
  }
}

}  // namespace maskfile
