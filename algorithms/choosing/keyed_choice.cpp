#include "algorithms/choosing/keyed_choice.h"

#include <algorithm>

#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile::algorithms {

std::string_view KeyedChoice::normal_form(std::string_view text, Case letter_case) {
  return letter_case == Case::kFolded ? unicode::fold(text, arena_) : unicode::nfc(text, arena_);
}

std::span<const Block> KeyedChoice::digest(std::span<const std::string_view> texts, Case letter_case) {
  // Sign everything as if it were ASCII, then do the few that were not again.
  const std::span<Block> digests =
      letter_case == Case::kFolded ? cmac_.sign_lowered(texts) : cmac_.sign(texts);
  if (cmac_.was_ascii()) return digests;

  arena_.clear();
  messages_.clear();
  places_.clear();
  for (size_t i = 0; i < texts.size(); ++i) {
    if (utf8::is_ascii(texts[i])) continue;
    messages_.push_back(normal_form(texts[i], letter_case));
    places_.push_back(static_cast<uint32_t>(i));
  }
  const std::span<const Block> corrected = second_cmac_.sign(messages_);
  for (size_t j = 0; j < places_.size(); ++j) digests[places_[j]] = corrected[j];
  return digests;
}

std::span<const Block> KeyedChoice::digest(std::span<const std::string_view> texts,
                                           std::span<const std::string_view> partners, Case letter_case) {
  const auto prepared = [&](std::string_view text) {
    return utf8::is_ascii(text) ? text : normal_form(text, letter_case);
  };
  arena_.clear();
  messages_.resize(texts.size());
  for (size_t i = 0; i < texts.size(); ++i) {
    const std::string_view text = prepared(texts[i]);
    const std::string_view partner = prepared(partners[i]);
    const size_t size = text.size() + 1 + partner.size();
    char* message = arena_.allocate(size);
    char* separator = std::copy(text.begin(), text.end(), message);
    *separator = '\xFF';
    std::copy(partner.begin(), partner.end(), separator + 1);
    messages_[i] = {message, size};
  }
  return letter_case == Case::kFolded ? cmac_.sign_lowered(messages_) : cmac_.sign(messages_);
}

std::span<const Block> KeyedChoice::more(std::span<const Block> digests, uint8_t number) {
  constexpr size_t kSize = 2 + sizeof(Block);
  arena_.clear();
  messages_.resize(digests.size());
  for (size_t i = 0; i < digests.size(); ++i) {
    char* message = arena_.allocate(kSize);
    message[0] = '\xFE';
    message[1] = static_cast<char>(number);
    std::memcpy(message + 2, digests[i].data(), sizeof(Block));
    messages_[i] = {message, kSize};
  }
  return second_cmac_.sign(messages_);
}

}  // namespace maskfile::algorithms
