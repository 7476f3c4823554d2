#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "prose/tokens.h"

namespace maskfile::prose {

enum class Kind : uint8_t { kGivenName, kSurname, kFullName, kTown, kDate, kStreet, kNumber, kUrl };
inline constexpr size_t kKindCount = 8;

struct Find {
  std::string_view text;  // a part of the text that was searched
  Kind kind = Kind::kFullName;
};

// Some sentences as tokens, from which each finder takes its finds.
class Passage {
 public:
  Passage(std::string_view text, std::span<Token> tokens, const Vocabulary& vocabulary,
          std::vector<Find>& finds)
      : text_(text), tokens_(tokens), vocabulary_(vocabulary), finds_(finds) {}

  size_t size() const { return tokens_.size(); }
  // Beyond either end stands a token that is taken and begins a line, so finders need not test for the ends.
  const Token& operator[](size_t i) const { return i < tokens_.size() ? tokens_[i] : kOutside; }
  std::string_view text_of(size_t i) const { return text_.substr((*this)[i].begin, (*this)[i].size()); }
  // All the text on one side of a token.
  std::string_view before(size_t i) const { return text_.substr(0, tokens_[i].begin); }
  std::string_view after(size_t i) const { return text_.substr(tokens_[i].end); }
  std::string_view gap_before(size_t i) const { return before(i).substr(tokens_[i - 1].end); }
  const Vocabulary& vocabulary() const { return vocabulary_; }

  // Makes one find of the tokens from `first` to `last`, both included.
  void take(size_t first, size_t last, Kind kind) {
    for (size_t i = first; i <= last; ++i) tokens_[i].is_taken = true;
    finds_.push_back({text_.substr(tokens_[first].begin, tokens_[last].end - tokens_[first].begin), kind});
  }

 private:
  static constexpr Token kOutside{.opens_sentence = true, .is_taken = true};

  std::string_view text_;
  std::span<Token> tokens_;
  const Vocabulary& vocabulary_;
  std::vector<Find>& finds_;
};

// Each of these looks at token `i`, which is not taken yet, and takes it with its neighbours if they are a
// find.
void take_url(Passage& passage, size_t i);
void take_date(Passage& passage, size_t i);
void take_street(Passage& passage, size_t i);
void take_number(Passage& passage, size_t i);
void take_code(Passage& passage, size_t i);

// If `with_numbers`, also the number beside a name, which in an address of unknown form is the house's.
void take_names(Passage& passage, bool with_numbers);

}  // namespace maskfile::prose
