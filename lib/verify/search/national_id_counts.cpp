#include "verify/search/national_id_counts.h"

#include <algorithm>

#include "recognise/national_ids.h"

namespace maskfile::verify {
namespace {

// The numbers of firms are public.
const std::vector<std::string_view>& personal_id_kinds() {
  static const std::vector<std::string_view> kKinds = [] {
    std::vector<std::string_view> kinds = national_id_kinds();
    std::erase_if(kinds, [](std::string_view kind) { return kind == "eu_vat" || kind == "br_cnpj"; });
    return kinds;
  }();
  return kKinds;
}

// A French id of 13 digits has no check, so a time in milliseconds would pass for one.
bool has_shape_of_id(const Phrase& whole) {
  return whole.digits >= 6 && whole.size() >= 8 && whole.size() <= 18 && whole.size() != 13;
}

}  // namespace

void NationalIdCounts::look_at(const SplitText& value, Location location) {
  constexpr uint64_t kLinesAllTried = 256;
  constexpr uint64_t kLaterOneIn = 128;
  if (!has_shape_of_id(value.whole())) return;
  shaped_.add(location);
  const uint64_t line = location & ((Location{1} << kLineBits) - 1);
  if (line > kLinesAllTried && line % kLaterOneIn != 0) return;

  const uint64_t hash = hash_bytes(value.whole().symbols);
  const std::vector<std::string_view>& kinds = personal_id_kinds();
  tried_.add(hash);
  const std::string_view start = value.whole().symbols.substr(0, 2);
  const bool is_prefixed_number = std::ranges::all_of(start, is_letter) && value.whole().letters() == 2;
  starts_.add(is_prefixed_number ? hash_bytes(start) : hash);
  valid_.resize(kinds.size());
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (is_valid_national_id(kinds[i], value.text())) valid_[i].add(hash);
  }
}

void NationalIdCounts::add(const NationalIdCounts& other) {
  shaped_.add(other.shaped_);
  tried_.add(other.tried_);
  starts_.add(other.starts_);
  valid_.resize(std::max(valid_.size(), other.valid_.size()));
  for (size_t i = 0; i < other.valid_.size(); ++i) valid_[i].add(other.valid_[i]);
}

Sightings NationalIdCounts::convincing() const {
  constexpr size_t kFewestDifferent = 6;
  const auto nearly_all_pass = [&](const HashSample& valid) {
    return valid.size() >= kFewestDifferent && 10 * tried_.shared_with(valid) >= 9 * tried_.size();
  };
  // Codes with one prefix, such as SK422843, are no identities.
  return starts_.size() > 1 && std::ranges::any_of(valid_, nearly_all_pass) ? shaped_ : Sightings();
}

}  // namespace maskfile::verify
