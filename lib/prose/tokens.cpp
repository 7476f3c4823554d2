#include "prose/tokens.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "locales/plain_letters.h"

namespace maskfile::prose {
namespace {

// What a word's characters were, as bits that are gathered while it is read.
constexpr uint8_t kSmallLetter = 1;
constexpr uint8_t kCapitalLetter = 2;
constexpr uint8_t kDigit = 4;
constexpr uint8_t kCaseless = 8;
constexpr uint8_t kAccent = 16;  // saved apart from its letter

struct Character {
  char32_t folded = 0;
  uint8_t kind = 0;  // none if it is no part of a word
};

Character look_up(char32_t c) {
  if (c >= 0x300 && c <= 0x36F) return {0, kAccent};
  if (!unicode::is_word_character(c) || c == U'º' || c == U'ª') return {};
  if (c < 0x80 && is_digit(static_cast<char>(c))) return {c, kDigit};
  if (!unicode::is_letter(c)) return {c, kAccent};
  return {c, unicode::is_upper(c) ? kCapitalLetter : unicode::is_lower(c) ? kSmallLetter : kCaseless};
}

// The characters of Latin, Greek and Cyrillic text, folded once.
using CharacterTable = std::array<Character, 0x500>;

const CharacterTable& character_table() {
  static const CharacterTable table = [] {
    CharacterTable all;
    Arena arena;
    for (char32_t c = 0; c < all.size(); ++c) {
      all[c] = look_up(c);
      if ((all[c].kind & (kSmallLetter | kCapitalLetter)) == 0) continue;
      char bytes[4];
      size_t at = 0;
      all[c].folded = utf8::next(bare_word({bytes, utf8::encode(c, bytes)}, arena), at);
    }
    return all;
  }();
  return table;
}

[[gnu::always_inline]] inline Character next_character(const CharacterTable& table, std::string_view text,
                                                       size_t& at) {
  if (const auto byte = static_cast<unsigned char>(text[at]); byte < 0x80) {
    ++at;
    return table[byte];
  }
  size_t after = at;
  const char32_t c = utf8::next(text, after);
  at = after;
  return c < table.size() ? table[c] : look_up(c);
}

uint64_t with_character(uint64_t hash, char32_t folded) {
  return hash * 131 + folded;
}

uint64_t mixed(uint64_t hash) {
  hash *= 0x9E3779B97F4A7C15;
  return (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
}

struct Run {
  size_t end = 0;
  uint64_t hash = 0;
  uint8_t first_kind = 0;
  uint8_t later_kinds = 0;
};

// The letters and digits from `at` on.
[[gnu::always_inline]] inline Run read_run(const CharacterTable& table, std::string_view text, size_t at) {
  const Character first = next_character(table, text, at);
  if (first.kind == 0) return {at};
  Run run{at, first.folded, first.kind};
  while (at < text.size()) {
    const Character character = next_character(table, text, at);
    if (character.kind == 0) break;
    if (character.folded != 0) run.hash = with_character(run.hash, character.folded);
    run.later_kinds |= character.kind;
    run.end = at;
  }
  return run;
}

// A number goes on over a mark if the run after that has a digit too.
size_t end_of_number(const CharacterTable& table, std::string_view text, size_t end) {
  while (end + 1 < text.size() && std::string_view("-/.,:_").find(text[end]) != std::string_view::npos) {
    const Run next = read_run(table, text, end + 1);
    if (((next.first_kind | next.later_kinds) & kDigit) == 0) break;
    end = next.end;
  }
  return end;
}

Shape shape_of_run(const Run& run, size_t size) {
  constexpr size_t kLongestMixedAcronym = 4;
  if (((run.first_kind | run.later_kinds) & kDigit) != 0) return Shape::kNumber;
  if (run.first_kind == kCaseless) return Shape::kCapitalised;
  if (run.first_kind != kCapitalLetter) return Shape::kSmall;
  if ((run.later_kinds & ~kAccent) == 0) return Shape::kInitial;
  if ((run.later_kinds & kCapitalLetter) == 0) return Shape::kCapitalised;
  return (run.later_kinds & kSmallLetter) == 0 || size <= kLongestMixedAcronym ? Shape::kCapitals
                                                                               : Shape::kCapitalised;
}

Gap kind_of_gap(std::string_view gap) {
  constexpr size_t kWidestSpace = 2;
  if (gap == ", ") return Gap::kComma;
  if (gap == ". ") return Gap::kPoint;
  if (std::ranges::any_of(gap, [](char c) { return c == '\n' || c == '\r'; })) return Gap::kLine;
  if (gap == "-" || gap == "\u2010" || gap == "\u2011") return Gap::kHyphen;
  if (gap == "'" || gap == "\u2019" || gap == "`" || gap == "´") return Gap::kApostrophe;
  if (gap == ".") return Gap::kDot;
  // The marks of `nº 5` and `3ª` belong to what is before them.
  const bool has_ordinal_mark = gap.starts_with("º") || gap.starts_with("ª") || gap.starts_with("°");
  const std::string_view marks = trim_spaces(gap.substr(has_ordinal_mark ? 2 : 0));
  if (marks.empty() || marks == "\u00A0")
    return gap.size() <= kWidestSpace + (has_ordinal_mark ? 2 : 0) ? Gap::kSpace : Gap::kOther;
  if (marks == ".") return Gap::kPoint;
  if (marks == "," || marks == ".,") return Gap::kComma;
  if (marks == "/" || marks == "/.") return Gap::kSlash;
  return marks.find_first_not_of(":#=. \t\"") == std::string_view::npos &&
                 marks.find_first_of(":#=") != std::string_view::npos
             ? Gap::kColon
             : Gap::kOther;
}

void describe_gap(std::string_view gap, Token& token) {
  token.gap = kind_of_gap(gap);
  token.opens_sentence = token.gap != Gap::kSpace && token.gap != Gap::kComma &&
                         token.gap != Gap::kApostrophe && token.gap != Gap::kHyphen &&
                         trim_spaces(gap) != "&";
}

// After a short word, a point may only end an abbreviation.
bool surely_starts_sentence(const Token& token, const Token& previous) {
  return token.gap == Gap::kLine || (token.gap == Gap::kPoint && previous.size() > 5);
}

}  // namespace

uint64_t hash_of_word(std::string_view word) {
  const CharacterTable& table = character_table();
  uint64_t hash = 0;
  for (size_t at = 0; at < word.size();) {
    const Character character = next_character(table, word, at);
    if (character.kind == 0 || character.folded != 0) hash = with_character(hash, character.folded);
  }
  return mixed(hash);
}

size_t read_tokens(std::string_view text, size_t from, const Vocabulary& vocabulary,
                   std::vector<Token>& tokens) {
  constexpr size_t kEnoughTokens = 4096;
  const CharacterTable& table = character_table();
  size_t gap = from;
  size_t stop = text.size();
  for (size_t at = from; at < text.size();) {
    const Run run = read_run(table, text, at);
    if (run.first_kind == 0) {
      at = run.end;
      continue;
    }
    Token& token = tokens.emplace_back();
    if (gap == from) {
      token.opens_sentence = true;
    } else if (at == gap + 1 && text[gap] == ' ') {
      token.gap = Gap::kSpace;
    } else {
      describe_gap(text.substr(gap, at - gap), token);
    }
    if (tokens.size() > kEnoughTokens &&
        (tokens.size() > 4 * kEnoughTokens || surely_starts_sentence(token, tokens.end()[-2]))) {
      tokens.pop_back();
      stop = gap;
      break;
    }
    token.shape = shape_of_run(run, run.end - at);
    token.hash = mixed(run.hash);
    vocabulary.prefetch(token.hash);
    gap = token.is_number() ? end_of_number(table, text, run.end) : run.end;
    token.begin = static_cast<uint32_t>(at);
    token.end = static_cast<uint32_t>(gap);
    at = gap < text.size() && text[gap] == ' ' ? gap + 1 : gap;
  }
  // In a loop of their own, the lookups find their memory fetched.
  for (Token& token : tokens) token.roles = token.is_number() ? 0 : vocabulary.roles_of(token.hash);
  return stop;
}

}  // namespace maskfile::prose
