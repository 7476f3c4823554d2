#include "recognise/word_text.h"

#include <cstring>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

constexpr char kTokenFence = '\xFF';

bool is_white_space(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F ||
         c == 0x3000;
}

bool is_spaced_word_character(char32_t c) {
  return unicode::is_word_character(c) && !is_unspaced_script(c);
}

// The marks that make a kana voiced, when they are saved apart from it.
bool is_voicing_mark(char32_t c) {
  return c == 0x3099 || c == 0x309A;
}

template <class Test>
size_t end_of_run(std::string_view text, size_t at, Test belongs) {
  for (size_t next = at; at < text.size() && belongs(utf8::next(text, next));) at = next;
  return at;
}

// Moves past the token at `at` and returns it folded.
std::string_view read_token(std::string_view text, size_t& at, Arena& arena) {
  const size_t begin = at;
  const char32_t first = utf8::next(text, at);
  if (is_white_space(first)) {
    at = end_of_run(text, at, is_white_space);
    return " ";
  }
  if (first == 0x2019) return "'";
  if (first == 0x2010 || first == 0x2011) return "-";
  at = end_of_run(text, at, is_spaced_word_character(first) ? is_spaced_word_character : is_voicing_mark);
  arena.clear();
  return unicode::fold(text.substr(begin, at - begin), arena);
}

}  // namespace

std::string_view trim_white_space(std::string_view text) {
  text.remove_prefix(end_of_run(text, 0, is_white_space));
  while (!text.empty()) {
    size_t last = text.size() - 1;
    while (last > 0 && utf8::is_continuation(text[last])) --last;
    if (end_of_run(text, last, is_white_space) == last) break;
    text = text.substr(0, last);
  }
  return text;
}

void WordText::assign(std::string_view text) {
  text_ = text;
  folded_.clear();
  starts_.clear();
  const auto is_ascii_at = [text](size_t at) { return at >= text.size() || (text[at] & 0x80) == 0; };
  for (size_t at = 0;;) {
    starts_.push_back({at, folded_.size()});
    folded_.push_back(kTokenFence);
    if (at == text.size()) return;
    // ASCII words and the single spaces between them need no decoding.
    size_t end = at;
    while (end < text.size() && is_alphanumeric(text[end])) ++end;
    if (text[at] == ' ' && at + 1 < text.size() && text[at + 1] > ' ') ++end;
    if (end > at && is_ascii_at(end)) {
      for (char* out = folded_.extend(end - at); at < end; ++at) *out++ = to_lower(text[at]);
    } else {
      folded_.append(read_token(text, at, arena_));
    }
  }
}

void WordText::find(const WordText& phrase, std::vector<std::string_view>& places) const {
  const size_t count = phrase.token_count();
  const std::string_view wanted = phrase.folded(0, count);
  for (size_t token = 0; count != 0 && token + count <= token_count(); token += count) {
    const std::string_view rest = folded(token, token_count());
    // Unlike string_view::find, memmem is linear in the worst case.
    const auto* found =
        static_cast<const char*>(memmem(rest.data(), rest.size(), wanted.data(), wanted.size()));
    if (found == nullptr) return;
    while (folded_.data() + starts_[token].folded < found) ++token;
    places.push_back(original(token, token + count));
  }
}

PhraseSet::PhraseSet(std::span<const std::string> phrases) {
  WordText words;
  for (const std::string& phrase : phrases) {
    words.assign(trim_spaces(phrase));
    const std::string_view whole = texts_.store(words.folded(0, words.token_count()));
    for (size_t count = 1; count <= words.token_count(); ++count) {
      beginnings_[whole.substr(0, words.folded(0, count).size())] |= count == words.token_count();
    }
  }
}

void PhraseSet::find(const WordText& text, std::vector<std::string_view>& places) const {
  for (size_t first = 0; first < text.token_count(); ++first) {
    size_t longest = first;
    for (size_t last = first + 1; last <= text.token_count(); ++last) {
      const auto found = beginnings_.find(text.folded(first, last));
      if (found == beginnings_.end()) break;
      if (found->second) longest = last;
    }
    if (longest != first) places.push_back(text.original(first, longest));
  }
}

}  // namespace maskfile
