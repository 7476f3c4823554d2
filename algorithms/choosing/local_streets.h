#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "algorithms/choosing/draws.h"
#include "algorithms/choosing/text_form.h"
#include "locales/locale.h"

namespace maskfile::algorithms {

// Invents streets from a locale's forms and lists. Safe to share between threads.
class LocalStreets {
 public:
  static constexpr size_t kAttempts = 512;

  explicit LocalStreets(std::shared_ptr<const Locale> locale);

  // Draws from the digest's second half. A street that does not suit is drawn again with the next `attempt`;
  // the later ones have no number, so as to be shorter.
  void append(const Block& digest, size_t attempt, bool with_number, Buffer& out) const;

 private:
  std::shared_ptr<const Locale> locale_;  // holds the lists
  std::vector<TextForm> numbered_;
  std::vector<TextForm> unnumbered_;
  std::span<const std::string_view> names_;
  std::span<const std::string_view> surnames_;
  std::vector<std::string_view> given_names_;
  size_t highest_number_ = 199;
};

}  // namespace maskfile::algorithms
