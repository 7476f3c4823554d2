// A name is cut into words at punctuation, digits and changes of case, and a term matches a run of whole
// words, so `lat` is not found in `latency`. A word that is no term may be several glued together, as in
// CUSTDOB or Kundennummer. Failing that, only a long term at one of its ends counts, so DEPRESSN holds no
// `ssn`.
#include "recognise/name_terms.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

std::vector<std::string> words_of_name(std::string_view name) {
  Arena arena;
  name = unicode::nfc(name, arena);
  std::vector<std::string> words;
  char32_t before = ' ';
  const auto in_word = [](char32_t c) {
    return unicode::is_word_character(c) && (c > '9' || c < '0') && c != U'º' && c != U'ª';
  };
  for (size_t at = 0; at < name.size();) {
    const size_t begin = at;
    const char32_t character = utf8::next(name, at);
    if (in_word(character)) {
      // The `N` of `SSNNumber`, but not the `D` of `IDs`.
      const bool ends_acronym = unicode::is_upper(before) && at < name.size() && is_lower(name[at]) &&
                                (name[at] != 's' || (at + 1 < name.size() && is_lower(name[at + 1])));
      if (!in_word(before) || is_east_asian(before) != is_east_asian(character) ||
          (unicode::is_upper(character) && (unicode::is_lower(before) || ends_acronym))) {
        words.emplace_back();
      }
      words.back() += name.substr(begin, at - begin);
    }
    before = character;
  }
  for (std::string& word : words) word = plain_spelling(word);
  return words;
}

const VocabularyTerm* term_or_plural(std::string_view text, bool is_whole_name) {
  const VocabularyTerm* term = find_term(text);
  if (term == nullptr && text.size() > 2 && text.ends_with('s')) {
    term = find_term(text.substr(0, text.size() - 1));
    if (term == nullptr && text.size() > 5 && text.ends_with("es"))
      term = find_term(text.substr(0, text.size() - 2));
    if (term == nullptr && text.size() > 5 && text.ends_with("ies"))
      term = find_term(concat(text.substr(0, text.size() - 3), 'y'));
    if (term != nullptr && text.size() == 3 && term->role != TermRole::kKey) return nullptr;
  }
  return term != nullptr && (is_whole_name || !term->must_be_whole) ? term : nullptr;
}

// Two letters are too few to find inside a word, but for the likes of `id`, `nr` and `dt`.
const VocabularyTerm* term_inside_word(std::string_view text) {
  const VocabularyTerm* term = term_or_plural(text, false);
  if (term == nullptr || text.size() > 2) return term;
  const bool is_short_form = term->role == TermRole::kKey || term->role == TermRole::kNumber ||
                             term->role == TermRole::kName || text == "dt" || text == "lf" || text == "of";
  return is_short_form ? term : nullptr;
}

bool divide_into_terms(std::string_view word, size_t most, std::vector<NameTerm>& terms) {
  if (word.empty()) return true;
  for (size_t size = word.size(); size >= 2 && most != 0; --size) {
    const VocabularyTerm* term = term_inside_word(word.substr(0, size));
    if (term == nullptr) continue;
    terms.push_back({std::string(word.substr(0, size)), term, size <= 3 && term->role == TermRole::kKind});
    if (divide_into_terms(word.substr(size), most - 1, terms)) return true;
    terms.pop_back();
  }
  return false;
}

bool is_telling_end(std::string_view text, const VocabularyTerm* term, bool is_last) {
  if (term == nullptr || term->is_weak) return false;
  const bool is_generic = term->role == TermRole::kName || term->role == TermRole::kKey ||
                          term->role == TermRole::kDate || term->role == TermRole::kAttribute;
  return utf8::length(text) >= (is_last && is_generic ? 4 : 5) || (is_last && (text == "id" || text == "nr"));
}

void add_glued_word(std::string_view word, std::vector<NameTerm>& terms) {
  constexpr size_t kMostParts = 4;
  if (const VocabularyTerm* term = term_inside_word(word))
    return terms.push_back({std::string(word), term, true});
  const bool is_english = is_word_of(WordClass::kCommon, word);
  if (!is_english && word.size() >= 5 && divide_into_terms(word, kMostParts, terms)) return;
  size_t tail = is_english ? word.size() : 1;
  while (tail < word.size() &&
         !is_telling_end(word.substr(tail), term_or_plural(word.substr(tail), false), true))
    ++tail;
  if (tail < word.size()) {
    add_glued_word(word.substr(0, tail), terms);
    return terms.push_back({std::string(word.substr(tail)), term_or_plural(word.substr(tail), false), true});
  }
  size_t head = is_english ? 0 : word.size();
  while (head != 0 &&
         !is_telling_end(word.substr(0, head), term_or_plural(word.substr(0, head), false), false))
    --head;
  const auto add = [&](std::string_view text, bool is_term) {
    if (!text.empty())
      terms.push_back({std::string(text), is_term ? term_or_plural(text, false) : nullptr, true});
  };
  add(word.substr(0, head), true);
  add(word.substr(head), false);
}

void add_east_asian_word(std::string_view word, std::vector<NameTerm>& terms) {
  constexpr size_t kLongestTerm = 10;
  for (size_t at = 0; at < word.size();) {
    const VocabularyTerm* term = nullptr;
    std::string_view text;
    for (size_t size = kLongestTerm; size != 0 && term == nullptr; --size) {
      text = word.substr(at, utf8::advance(word, at, size) - at);
      term = find_term(text);
      // 名 alone is a given name, but after another word it is that thing's name.
      if (term != nullptr && term->must_be_whole) term = text == "名" ? find_term("name") : nullptr;
    }
    at += text.size();
    // One character says little, unless it ends the word.
    if (term != nullptr && term->role != TermRole::kThing && utf8::length(text) == 1 && at != word.size())
      term = nullptr;
    terms.push_back({std::string(text), term});
  }
}

}  // namespace

std::vector<NameTerm> terms_of_name(std::string_view name) {
  constexpr size_t kLongestName = 200;
  constexpr size_t kMostWords = 5;
  std::vector<NameTerm> terms;
  if (name.size() > kLongestName || !utf8::is_valid(name)) return terms;
  const std::vector<std::string> words = words_of_name(name);
  for (size_t first = 0; first < words.size();) {
    NameTerm longest;
    size_t next = first + 1;
    std::string run;
    for (size_t end = first + 1; end <= std::min(words.size(), first + kMostWords); ++end) {
      run += words[end - 1];
      const VocabularyTerm* term = term_or_plural(run, first == 0 && end == words.size());
      if (term == nullptr) continue;
      longest = {run, term};
      next = end;
    }
    size_t start = 0;
    if (longest.term != nullptr) {
      terms.push_back(std::move(longest));
    } else if (is_east_asian(utf8::next(words[first], start))) {
      add_east_asian_word(words[first], terms);
    } else {
      add_glued_word(words[first], terms);
    }
    first = next;
  }
  return terms;
}

}  // namespace maskfile
