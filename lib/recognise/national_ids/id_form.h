#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "recognise/national_ids/id_field.h"

namespace maskfile::national_ids {

inline constexpr size_t kLongestId = 18;  // letters and digits, without a country's prefix
inline constexpr size_t kMostIdFields = 12;
inline constexpr size_t kMostIdChecks = 2;

// Check characters. Their value is a place in `alphabet`, or without one a number of two digits from `low`.
struct IdCheck {
  size_t at = 0;
  // The right value for the id, whatever the check holds; `radix()` if none is right.
  unsigned (*expected)(std::string_view id) = nullptr;
  std::string_view alphabet = "0123456789";
  unsigned low = 0;
  unsigned count = 100;

  unsigned radix() const { return alphabet.empty() ? count : static_cast<unsigned>(alphabet.size()); }
  // `radix()` or more if the id has no such value there.
  unsigned value_in(std::string_view id) const;
  void put(unsigned value, char* id) const;
};

// One layout of an id. A text has the first form of its kind that it fits.
struct IdForm {
  // Forms of one family give the same result for the same number, as `8001011231` and `198001011231`.
  std::string_view family;
  std::vector<IdField> fields;
  std::vector<IdCheck> checks;  // one that reads another comes after it
  // For an issuer's rule that fields and checks cannot state. Results keep its answer.
  enum class Verdict : uint8_t { kByChecks, kValid, kInvalid, kOtherForm };
  Verdict (*judge)(std::string_view id) = nullptr;
  std::string_view countries;  // the prefixes of a VAT number, two letters each
};

struct IdKind {
  std::string_view name;
  std::vector<IdForm> forms;
};

std::span<const IdKind> id_kinds();

// All that an id is, by its form.
struct IdReading {
  static constexpr uint8_t kNoRightValue = 0xFF;

  const IdForm* form = nullptr;
  IdForm::Verdict verdict = IdForm::Verdict::kByChecks;
  // How far each check is above its right value, going round.
  std::array<uint8_t, kMostIdChecks> check_errors{};
  std::array<FieldReading, kMostIdFields> fields;

  bool is_valid() const;
};

// How many of these capitals and digits are a country's prefix: 2 or 0.
size_t country_prefix_size(const IdKind& kind, std::string_view symbols);
// `id` is capitals and digits, and `country` its prefix if it is a VAT number. False if it fits no form.
bool read_id(const IdKind& kind, std::string_view country, std::string_view id, IdReading& reading);

}  // namespace maskfile::national_ids
