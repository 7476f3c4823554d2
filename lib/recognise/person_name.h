#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "recognise/name_words.h"

namespace maskfile {

struct NamePart {
  enum class Role : uint8_t { kGiven, kSurname, kInitial };
  std::string_view text;
  Role role = Role::kGiven;
  Sex sex = Sex::kUnknown;  // of a given name, by the locale's lists
};

// What a field holds of a person's name.
enum class NameField : uint8_t { kGiven, kSurname, kWhole };

// Finds what must be masked in a person's name. Titles, suffixes and punctuation are left between the parts.
class NameReader {
 public:
  // Reads whole names, in which all the words of a surname are one part.
  NameReader() = default;
  // Also knows the locale's words. A part is one word with the particles before it, as `de la Cruz`; but a
  // surname stays one part unless `divides_surname`.
  NameReader(const Locale& locale, NameField field, bool divides_surname);

  // Appends the parts of `name`, from left to right. With a locale, returns the sex that the first given name
  // shows, or else the title.
  Sex read(std::string_view name, std::vector<NamePart>& parts);

 private:
  struct Local;
  using Words = std::span<const NameWord>;

  Sex add_whole_name(std::vector<NamePart>& parts) const;
  void add_in_spoken_order(Words words, bool titled, std::vector<NamePart>& parts) const;
  void add_given_names(Words words, std::vector<NamePart>& parts) const;
  void add_surname(Words words, std::vector<NamePart>& parts) const;

  NameField field_ = NameField::kWhole;
  std::shared_ptr<const Local> local_;
  std::vector<NameWord> words_;
  Arena arena_;
};

}  // namespace maskfile
