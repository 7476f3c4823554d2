#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// Finds identifiers in prose by their shape. In doubt a thing is found: a masked order number costs less than
// a phone number left in.
namespace maskfile {

enum class FindKind : uint8_t { kEmail, kCard, kSsn, kIban, kPhone, kIp };

inline constexpr size_t kFindKindCount = 6;

// The algorithm that masks each kind.
inline constexpr std::array<std::string_view, 6> kFindAlgorithms = {"email", "card",  "us_ssn",
                                                                    "iban",  "phone", "ip"};

struct Find {
  std::string_view text;  // a part of the text that was searched
  FindKind kind = FindKind::kEmail;
};

// Appends the emails in `text`, then the other kinds, each from left to right. Only an email may overlap
// another find. Takes time in step with the text, which must be valid UTF-8.
void find_identifiers(std::string_view text, std::vector<Find>& finds);

// The kind of a value that is one find and nothing else.
std::optional<FindKind> recognise_identifier(std::string_view value);

}  // namespace maskfile
