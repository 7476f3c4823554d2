#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace maskfile {

struct NamePart {
  enum class Role : uint8_t { kGiven, kSurname, kInitial };
  std::string_view text;
  Role role = Role::kGiven;
};

// Finds what must be masked in a person's name. Titles, suffixes and punctuation are left between the parts.
class NameReader {
 public:
  // Appends the parts of `name`, from left to right.
  void read(std::string_view name, std::vector<NamePart>& parts);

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
  struct Word {
    std::string_view text;
    Kind kind;
    bool after_comma;
  };

 private:
  std::vector<Word> words_;
};

}  // namespace maskfile
