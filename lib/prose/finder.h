#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "prose/passage.h"

// Finds the names, dates, streets, numbers and web addresses in prose.
//
// The text is cut into words and numbers, and each word is looked up once in the locale's vocabulary. Then a
// finder for each kind looks at the tokens that could be its own and at a few on either side, so the time is
// in step with the text. The surest kinds go first and names last, since any unknown word with a capital
// counts as one. In doubt a thing is found: a masked brand costs less than a surname left in.
namespace maskfile::prose {

struct Sought {
  bool names = false;
  bool dates = false;
  bool streets = false;
  bool numbers = false;
  bool urls = false;

  bool any() const { return names || dates || streets || numbers || urls; }
};

// Each thread needs a copy of its own. Copies share their vocabulary.
class Finder {
 public:
  Finder(const Locale& locale, Sought sought)
      : vocabulary_(std::make_shared<const Vocabulary>(locale)), sought_(sought) {}

  // Appends finds that overlap neither each other nor the parts of `text` in `taken`, which are in the order
  // of their starts. `text` is valid UTF-8.
  void find(std::string_view text, std::span<const std::string_view> taken, std::vector<Find>& finds);

 private:
  void search(Passage& passage);

  std::shared_ptr<const Vocabulary> vocabulary_;
  Sought sought_;
  std::vector<Token> tokens_;
  std::vector<uint32_t> notable_;
};

}  // namespace maskfile::prose
