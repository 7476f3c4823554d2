#include "prose/finder.h"

namespace maskfile::prose {

void Finder::find(std::string_view text, std::span<const std::string_view> taken, std::vector<Find>& finds) {
  for (size_t from = 0; from < text.size();) {
    tokens_.clear();
    from = read_tokens(text, from, *vocabulary_, tokens_);
    for (size_t i = 0; i < tokens_.size() && !taken.empty(); ++i) {
      Token& token = tokens_[i];
      while (!taken.empty() && taken[0].data() + taken[0].size() <= text.data() + token.begin)
        taken = taken.subspan(1);
      // A token that is taken only in part is still looked at, or its other part would stay.
      token.is_taken = !taken.empty() && taken[0].data() <= text.data() + token.begin &&
                       taken[0].data() + taken[0].size() >= text.data() + token.end;
    }
    Passage passage(text, tokens_, *vocabulary_, finds);
    search(passage);
  }
}

void Finder::search(Passage& passage) {
  constexpr WordRoles kTelling =
      kMonth | kShortMonth | kWeekday | kStartsStreet | kEndsStreet | kStartsUrl | kEndsDomain | kBeforeCode;
  // Most tokens are plain words in small letters, which start no find.
  notable_.resize(passage.size());
  size_t count = 0;
  for (uint32_t i = 0; i < passage.size(); ++i) {
    const Token& token = tokens_[i];
    notable_[count] = i;
    count += static_cast<int>(token.shape != Shape::kSmall) | static_cast<int>(token.is(kTelling)) |
             static_cast<int>(token.gap == Gap::kOther);
  }
  const auto run = [&](bool is_sought, void (*take)(Passage&, size_t)) {
    for (size_t n = 0; is_sought && n < count; ++n) {
      if (!tokens_[notable_[n]].is_taken) take(passage, notable_[n]);
    }
  };
  run(sought_.urls, take_url);
  run(sought_.streets, take_street);
  run(sought_.dates, take_date);
  run(sought_.numbers, take_code);
  run(sought_.numbers, take_number);
  if (sought_.names) take_names(passage, sought_.numbers);
}

}  // namespace maskfile::prose
