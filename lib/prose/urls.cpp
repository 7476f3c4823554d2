// Web addresses and handles: what follows `https://` or `www.`, a name before `.com`, and `@name`.
#include "base/text.h"
#include "prose/passage.h"

namespace maskfile::prose {
namespace {

// The last token before a space, a quote or a bracket, or before the next find.
size_t end_of_url(const Passage& passage, size_t last) {
  while (!passage[last + 1].is_taken &&
         passage.gap_before(last + 1).find_first_not_of("/.-_?=&#%+~:@") == std::string_view::npos)
    ++last;
  return last;
}

}  // namespace

void take_url(Passage& passage, size_t i) {
  const Token& token = passage[i];
  if (token.is(kStartsUrl)) {
    const bool goes_on = passage.after(i).starts_with("://") || passage[i + 1].gap == Gap::kDot;
    const size_t last = goes_on ? end_of_url(passage, i) : i;
    const size_t first = passage[i + 1].is(kStartsUrl) ? i + 2 : i + 1;
    if (first <= last) passage.take(first, last, Kind::kUrl);
  } else if (token.is(kEndsDomain) && token.gap == Gap::kDot && token.shape == Shape::kSmall &&
             !passage[i - 1].is_taken) {
    size_t first = i - 1;
    while ((passage[first].gap == Gap::kDot || passage[first].gap == Gap::kHyphen) &&
           !passage[first - 1].is_taken)
      --first;
    passage.take(first, end_of_url(passage, i), Kind::kUrl);
  } else if (passage.before(i).ends_with('@') && !is_digit(passage.text_of(i)[0])) {
    passage.take(i, end_of_url(passage, i), Kind::kUrl);
  }
}

}  // namespace maskfile::prose
