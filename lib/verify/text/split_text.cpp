// Every kept byte of a file passes through here, so words are found 64 bytes at a time, from bit masks of the
// letters and digits. A word is a run of those. A run is cut further where letters meet digits
// (`SSN123456789`) and before a capital (`IdaFenn`), unless it changes between letters and digits so often
// that it is a code such as a hex digest. Text outside ASCII is first rewritten in plain letters, and then
// goes the same way.
#include "verify/text/split_text.h"

#include <algorithm>
#include <bit>

#include "base/utf8.h"
#include "verify/text/byte_masks.h"
#include "verify/text/plain_letters.h"

namespace maskfile::verify {
namespace {

// For letters and digits alone. Writes whole blocks of 16 bytes.
void copy_in_lower_case(const char* from, size_t size, char* to) {
  size_t at = 0;
  do {
    Bytes bytes = load_bytes(from + at);
    bytes |= std::bit_cast<Bytes>(bytes < 0x80) & 0x20;
    std::memcpy(to + at, &bytes, sizeof bytes);
    at += sizeof bytes;
  } while (at < size);
}

bool is_symbol(char byte) {
  return is_alphanumeric(byte) || static_cast<unsigned char>(byte) >= 0x80;
}

}  // namespace

// Most values are one short number or word.
[[gnu::always_inline]] inline bool SplitText::take_as_one_word() {
  const auto size = static_cast<uint32_t>(text_.size());
  if (size == 0 || size > sizeof(Bytes)) return false;
  const Bytes bytes = load_bytes(text_.data());
  const uint64_t inside = lowest_bits(size);
  const bool is_number = (~bits_of(bytes - '0' < 10) & inside) == 0;
  if (!is_number && (~(bits_of(bytes - 'a' < 26) | uint64_t{is_upper(text_[0])}) & inside) != 0) return false;
  symbols_.clear();
  copy_in_lower_case(text_.data(), size, symbols_.extend(size));
  words_[0] = {0, 0, 0};
  words_[1] = {size, size, is_number ? size : 0};
  count_ = 1;
  return true;
}

void SplitText::assign(std::string_view text) {
  text_ = text;
  has_at_sign_ = false;
  may_hold_escapes_ = false;
  if (take_as_one_word() || split(true)) return;
  write_plain_letters(text, plain_);
  text_ = plain_.view();
  split(false);
}

[[gnu::always_inline]] inline SplitText::Window SplitText::classify(const char* bytes, size_t size) {
  Window window;
  uint64_t others = 0;
  uint64_t signs = 0;
  for (size_t at = 0; at < size; at += sizeof(Bytes)) {
    const Bytes block = load_bytes(bytes + at);
    window.digits |= bits_of(block - '0' < 10) << at;
    window.capitals |= bits_of(block - 'A' < 26) << at;
    window.symbols |= bits_of(block - 'a' < 26) << at;
    others |= bits_of(block >= 0x80) << at;
    signs |= bits_of(are_special_signs(block)) << at;
  }
  const uint64_t inside = lowest_bits(size);
  window.symbols = (window.symbols | window.digits | window.capitals | others) & inside;
  window.is_ascii = (others & inside) == 0;
  for (signs &= inside; signs != 0; signs &= signs - 1)
    (bytes[std::countr_zero(signs)] == '@' ? has_at_sign_ : may_hold_escapes_) = true;
  return window;
}

// A bit for each place inside the run where a new word starts.
[[gnu::always_inline]] inline uint64_t SplitText::cuts_within(uint64_t run, const Window& window) {
  const uint64_t changes = (window.digits ^ window.digits << 1) & run & run << 1;
  const uint64_t after_first = changes & (changes - 1);
  if ((after_first & (after_first - 1)) != 0) return 0;
  // With three letters on each side, so that McDonald stays whole.
  const uint64_t letters = run & ~window.digits;
  const uint64_t small = letters & ~window.capitals;
  return changes | (window.capitals & small << 1 & small << 2 & letters << 3 & small >> 1 & small >> 2);
}

bool SplitText::split(bool must_be_ascii) {
  const size_t size = text_.size();
  symbols_.clear();
  char* const symbols = symbols_.extend(size);
  count_ = 0;
  Word next{};
  for (size_t at = 0; at < size;) {
    const char* const bytes = text_.data() + at;
    const Window window = classify(bytes, std::min(size - at, kWindow));
    if (must_be_ascii && !window.is_ascii) return false;
    if (words_.size() <= count_ + kWindow) words_.resize(2 * (count_ + kWindow));

    // A word that reaches the end of the window is left to the next one.
    const size_t taken = size - at > kWindow ? kWindow - std::countl_one(window.symbols) : kWindow;
    if (taken == 0) {
      const size_t begin = at;
      at = add_long_word(at, next);
      if (must_be_ascii && !utf8::is_ascii(text_.substr(begin, at - begin))) return false;
      continue;
    }
    const uint64_t runs = window.symbols & lowest_bits(taken);
    uint64_t starts = runs & ~(runs << 1);
    uint64_t ends = runs & ~(runs >> 1);
    const uint64_t inner = runs & runs << 1;
    uint64_t codes = 0;
    for (uint64_t mixed =
             inner & ((window.digits ^ window.digits << 1) | (window.capitals & ~(window.capitals << 1)));
         mixed != 0;) {
      const uint64_t first = std::bit_floor(starts & (mixed ^ (mixed - 1)));
      const uint64_t run = runs & ~(runs + first);
      const uint64_t cuts = cuts_within(run, window);
      if (cuts == 0) codes |= first;
      starts |= cuts;
      ends |= cuts >> 1;
      mixed &= ~run;
    }

    Word* word = words_.data() + count_;
    for (; starts != 0; starts &= starts - 1, ends &= ends - 1) {
      const int begin = std::countr_zero(starts);
      const int length = std::countr_zero(ends) + 1 - begin;
      *word++ = {static_cast<uint32_t>(at + begin), next.symbol, next.digits_before};
      copy_in_lower_case(bytes + begin, length, symbols + next.symbol);
      next.symbol += length;
      next.digits_before += (codes >> begin & 1) != 0
                                ? std::popcount(window.digits >> begin & lowest_bits(length))
                                : static_cast<int>(window.digits >> begin & 1) * length;
    }
    count_ = word - words_.data();
    at += taken;
  }
  words_[count_] = {static_cast<uint32_t>(size), next.symbol, next.digits_before};
  return true;
}

// Returns where it ends.
size_t SplitText::add_long_word(size_t begin, Word& next) {
  const std::string_view rest = text_.substr(begin);
  const std::string_view word = rest.substr(0, std::ranges::find_if_not(rest, is_symbol) - rest.begin());
  words_[count_++] = {static_cast<uint32_t>(begin), next.symbol, next.digits_before};
  copy_in_lower_case(word.data(), word.size(), symbols_.data() + next.symbol);
  next.symbol += word.size();
  next.digits_before += std::ranges::count_if(word, is_digit);
  return begin + word.size();
}

bool SplitText::has_space(size_t first, size_t end) const {
  for (size_t i = first + 1; i < end; ++i) {
    if (is_spaced(i)) return true;
  }
  return false;
}

uint64_t SplitText::spelling(size_t first, size_t end) const {
  uint64_t pattern = word(first).size();
  for (size_t i = first + 1; i < end; ++i)
    pattern = (pattern * 257 + static_cast<uint8_t>(text_[words_[i].begin - 1])) * 67 + word(i).size();
  return mix(pattern, end - first);
}

}  // namespace maskfile::verify
