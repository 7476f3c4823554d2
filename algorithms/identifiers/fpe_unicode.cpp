#include <bit>

#include "algorithms/identifiers/fpe_alphabets.h"
#include "algorithms/permuting/alphabets.h"
#include "algorithms/permuting/permuting_masker.h"
#include "base/utf8.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kUnknownScript{"it has a letter or digit of a script that has no alphabet here",
                               R"(use "tokenize" or "hash", or give the rule an "on_invalid")"};
constexpr Fault kTooManyLetters{"it has over 256 characters, or over 85 in a script with thousands of them",
                                R"(use "tokenize" or "hash", or give the rule an "on_invalid")"};

constexpr size_t kMostLetterBits = 5 * kLongestPermuted;

// Separate accents, and the letters that have no peers in their encodings or no single capital.
bool stays_in_place(char32_t character) {
  constexpr std::u32string_view kLoners = U"ªµºßÿŸýÝğĞşŞţŢıİςΐΰևー々ﾞﾟʻʼ\u0640\u093C";
  return (character >= 0x300 && character <= 0x36F) || kLoners.find(character) != std::u32string_view::npos;
}

class UnicodeFpeMasker final : public Cloneable<UnicodeFpeMasker> {
 public:
  UnicodeFpeMasker(const Key& key, KeptEnds kept) : permuter_(key), kept_(kept) {}

  void mask(const Batch& batch, Results& results) override { permute(batch, results, Direction::kForward); }
  void unmask(const Batch& batch, Results& results) override {
    permute(batch, results, Direction::kBackward);
  }

 private:
  struct Letter {
    AlphabetPlace place;
    uint32_t offset = 0;
  };
  // A value's masked letters, among `letters_`.
  struct Queued {
    size_t index = 0;
    size_t first = 0;
    size_t count = 0;
  };

  void permute(const Batch& batch, Results& results, Direction direction) {
    letters_.clear();
    queued_.clear();
    for (size_t i = 0; i < batch.size(); ++i) {
      if (const Fault* fault = enqueue(i, batch.values[i])) results.reject(i, *fault);
    }
    permuter_.run(direction);
    for (const Queued& value : queued_) {
      const std::span<Letter> masked = std::span(letters_).subspan(value.first, value.count);
      note_numerals(masked);
      permuter_.take_numerals(numerals_);
      results.set(value.index, batch.values[value.index]);
      for (size_t i = 0; i < masked.size(); ++i) {
        masked[i].place.numeral = numerals_[i].value;
        utf8::encode(character_at(masked[i].place), results.data(value.index) + masked[i].offset);
      }
    }
  }

  const Fault* enqueue(size_t index, std::string_view value) {
    const size_t begin = letters_.size();
    if (const Fault* fault = read_letters(value)) return fault;
    const std::span<const Letter> all = std::span(letters_).subspan(begin);
    if (all.size() <= kept_.both()) return &kNothingToMask;
    const size_t count = all.size() - kept_.both();

    tweak_.clear();
    for (size_t i = 0; i < all.size(); ++i) {
      AlphabetPlace place = all[i].place;
      place.is_capital = false;
      if (i < kept_.first || i >= kept_.first + count) {
        utf8::append(character_at(place), tweak_);
      } else if (const char32_t mark = alphabet_mark(place); mark < 0x80) {
        tweak_.push_back(mark == U'0' ? '#' : '@');
      } else {
        tweak_.push_back('%');
        utf8::append(mark, tweak_);
      }
    }
    note_numerals(all.subspan(kept_.first, count));
    permuter_.add_numerals(numerals_, tweak_.view());
    queued_.push_back({index, begin + kept_.first, count});
    return nullptr;
  }

  const Fault* read_letters(std::string_view value) {
    size_t bits = 0;
    for (size_t at = 0, characters = 0; at < value.size();) {
      const auto offset = static_cast<uint32_t>(at);
      const char32_t character = utf8::next(value, at);
      if (const std::optional<AlphabetPlace> place = place_in_alphabet(character)) {
        letters_.push_back({*place, offset});
        bits += std::bit_width(place->radix - 1);
      } else if (character >= 0x80 && might_spell(character) && !stays_in_place(character)) {
        return &kUnknownScript;
      }
      if (++characters > kLongestPermuted || bits > kMostLetterBits) return &kTooManyLetters;
    }
    return nullptr;
  }

  void note_numerals(std::span<const Letter> letters) {
    numerals_.clear();
    for (const Letter& letter : letters) numerals_.push_back({letter.place.numeral, letter.place.radix});
  }

  Permuter permuter_;
  KeptEnds kept_;
  std::vector<Letter> letters_;
  std::vector<Queued> queued_;
  std::vector<Permuter::Numeral> numerals_;
  Buffer tweak_;
};

}  // namespace

std::unique_ptr<Masker> make_unicode_fpe(const Key& key, KeptEnds kept) {
  return std::make_unique<UnicodeFpeMasker>(key, kept);
}

}  // namespace maskfile::algorithms
