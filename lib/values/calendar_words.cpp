#include "values/calendar_words.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile {

CalendarWords::Word::Word(std::string_view text, int its_number, bool its_is_full)
    : number(its_number), is_full(its_is_full) {
  Arena arena;
  lower = unicode::lower(text, arena);
  upper = unicode::upper(text, arena);
  const size_t first = utf8::advance(lower, 0, 1);
  capitalised = concat(unicode::upper(std::string_view(lower).substr(0, first), arena), lower.substr(first));
}

void CalendarWords::Word::append_like(std::string_view model, Buffer& out) const {
  size_t at = 0;
  if (!unicode::is_upper(utf8::next(model, at))) return out.append(lower);
  out.append(at < model.size() && unicode::is_upper(utf8::next(model, at)) ? upper : capitalised);
}

const CalendarWords::Word* CalendarWords::find(const Words& words, std::string_view text, bool prefer_full) {
  const Word* best = nullptr;
  if (text.empty()) return best;
  for (const Word& word : words) {
    if (text[0] != word.lower[0] && text[0] != word.upper[0]) continue;
    const std::string_view start = text.substr(0, word.lower.size());
    if (start.size() < text.size() && is_letter(text[start.size()])) continue;
    if (!equal_ignoring_case(start, word.lower) && start != word.upper && start != word.capitalised) continue;
    if (best == nullptr || start.size() > best->lower.size() ||
        (start.size() == best->lower.size() && word.is_full == prefer_full)) {
      best = &word;
    }
  }
  return best;
}

const CalendarWords::Word& CalendarWords::usual(const Words& words, int number, bool is_full) {
  const auto found = std::ranges::find_if(
      words, [&](const Word& word) { return word.number == number && word.is_full == is_full; });
  return found != words.end() ? *found : *std::ranges::find(words, number, &Word::number);
}

}  // namespace maskfile
