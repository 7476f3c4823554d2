#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/embedded_files.h"
#include "locales/locale.h"
#include "locales/word_table.h"

namespace maskfile {

// The titles, suffixes and particles in name_words/. They decide masked values, so they never change.
EmbeddedFiles name_word_files();

struct NameWord {
  enum class Kind : uint8_t {
    kName,
    kInitial,
    kTitle,
    kAnd,
    kSuffix,
    kSuffixOrName,
    kParticle,
    kParticleOrName,
  };

  bool is_particle() const { return kind == Kind::kParticle || kind == Kind::kParticleOrName; }

  std::string_view text;
  Kind kind = Kind::kName;
  bool after_comma = false;
  Sex sex = Sex::kUnknown;  // of a locale's title
  std::string_view bare;    // its bare_word(), if there is a locale
};

// Appends the words of a person's name, each with what its spelling suggests that it is.
void split_name(std::string_view name, std::vector<NameWord>& words);

// The titles, suffixes and particles that a locale adds.
class LocalNameWords {
 public:
  explicit LocalNameWords(const Locale& locale);

  // Looks again at the words that split_name() found in `name`.
  void mark(std::string_view name, std::vector<NameWord>& words, Arena& arena) const;

 private:
  WordTable words_;
};

}  // namespace maskfile
