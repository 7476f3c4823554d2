#include "algorithms/permuting/digit_fields.h"

namespace maskfile::algorithms {

DigitFields& DigitFields::add_field(size_t width, int (*kind_of)(unsigned)) {
  Field& field = add_field(width).fields_.back();
  field.members.resize(10);
  for (unsigned number = 0; number < kPowersOfTen[width]; ++number) {
    const auto kind = static_cast<uint16_t>(kind_of(number));
    field.places.push_back({kind, static_cast<uint16_t>(field.members[kind].size())});
    field.members[kind].push_back(static_cast<uint16_t>(number));
  }
  return *this;
}

DigitFields& DigitFields::add_field(size_t width) {
  fields_.push_back({width});
  return *this;
}

void DigitFields::enqueue(std::string_view digits, std::string_view kept, Permuter& permuter) {
  tweak_ = kept;
  uint64_t value = 0;
  uint64_t size = 1;
  for (const Field& field : fields_) {
    uint64_t rank = read_digit_run(digits.substr(0, field.width));
    uint64_t count = kPowersOfTen[field.width];
    digits.remove_prefix(field.width);
    if (!field.places.empty()) {
      const Place place = field.places[rank];
      tweak_.push_back(static_cast<char>('0' + place.kind));
      rank = place.rank;
      count = field.members[place.kind].size();
    }
    value = value * count + rank;
    size *= count;
  }
  permuter.add_number(value, size, tweak_);
}

void DigitFields::finish(std::span<char> digits, Permuter& permuter) const {
  auto value = static_cast<uint64_t>(permuter.take_number());
  for (auto field = fields_.rbegin(); field != fields_.rend(); ++field) {
    const std::span<char> run = digits.last(field->width);
    digits = digits.first(digits.size() - field->width);
    const std::vector<uint16_t>* members = nullptr;
    if (!field->places.empty()) {
      members = &field->members[field->places[read_digit_run({run.data(), run.size()})].kind];
    }
    const uint64_t count = members != nullptr ? members->size() : kPowersOfTen[field->width];
    write_digit_run(members != nullptr ? (*members)[value % count] : value % count, run);
    value /= count;
  }
}

}  // namespace maskfile::algorithms
