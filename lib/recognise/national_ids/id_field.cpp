#include "recognise/national_ids/id_field.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "base/text.h"
#include "values/digits.h"

namespace maskfile::national_ids {
namespace {

using State = FieldReading::State;

FieldReading read_range(const IdField& field, const char* text) {
  if (!are_digits(text, field.width)) return {};
  const uint64_t value = number_in({text, field.width});
  const uint64_t inside = field.high - field.low + 1;
  if (value >= field.low && value <= field.high) return {State::kSound, 0, value - field.low, inside};
  return {State::kUnsound, 1, value < field.low ? value : value - inside, kPowersOfTen[field.width] - inside};
}

void write_range(const IdField& field, const FieldReading& was, uint64_t rank, char* text) {
  const uint64_t outside = rank < field.low ? rank : rank + field.high - field.low + 1;
  put_number(was.group == 0 ? field.low + rank : outside, field.width, text);
}

FieldReading read_sets(const IdField& field, const char* text) {
  FieldReading reading{State::kSound, 0, 0, 0};
  bool found = false;
  for (const char c : field.sets) {
    if (c == '|' && found) break;
    if (c == '|') {
      reading = {reading.state, static_cast<uint8_t>(reading.group + 1), 0, 0};
    } else if (c == '!') {
      reading.state = State::kUnsound;
    } else if (c == *text) {
      found = true;
      reading.rank = reading.size++;
    } else {
      ++reading.size;
    }
  }
  return found ? reading : FieldReading{};
}

void write_sets(const IdField& field, const FieldReading& was, uint64_t rank, char* text) {
  *text = field.sets[field.sets.find(*text) - was.rank + rank];
}

// Texts of up to 1,024 kinds, sorted into groups.
struct GroupedCodes {
  template <class GroupOf>
  GroupedCodes(size_t count, GroupOf group_of) : groups(count), ranks(count) {
    for (size_t code = 0; code < count; ++code) {
      groups[code] = group_of(code);
      ranks[code] = static_cast<uint16_t>(members[groups[code]].size());
      members[groups[code]].push_back(static_cast<uint16_t>(code));
    }
  }

  std::vector<uint8_t> groups;
  std::vector<uint16_t> ranks;
  std::array<std::vector<uint16_t>, 4> members;
};

const GroupedCodes& british_prefixes() {
  static const GroupedCodes codes(size_t{26} * 26, [](size_t code) -> uint8_t {
    const char letters[] = {static_cast<char>('A' + code / 26), static_cast<char>('A' + code % 26)};
    const std::string_view prefix(letters, 2);
    return prefix.find_first_of("DFIQUV") != prefix.npos || prefix[1] == 'O' ||
           std::string_view("BG GB KN NK NT TN ZZ").find(prefix) != prefix.npos;
  });
  return codes;
}

// The places of the digit that repeats, as bits: two places, three, or three in a row, which are not issued.
const GroupedCodes& repeat_places() {
  static const GroupedCodes codes(1024, [](size_t places) -> uint8_t {
    if (std::popcount(places) == 3) return places >> std::countr_zero(places) == 7 ? 2 : 1;
    return std::popcount(places) == 2 ? 0 : 3;
  });
  return codes;
}

// The rank counts the places of the repeat, then each new digit among those that are still unused.
FieldReading read_german_digits(const IdField& field, const char* text) {
  if (!are_digits(text, field.width)) return {};
  std::array<unsigned, 10> places{};
  unsigned repeated = 0;
  for (size_t at = 0; at < field.width; ++at) {
    unsigned& seen = places[text[at] - '0'];
    if (seen != 0) repeated |= seen | 1U << at;
    seen |= 1U << at;
  }
  const GroupedCodes& codes = repeat_places();
  const uint8_t group = codes.groups[repeated];
  if (group == 3 || text[0] == '0') return {State::kUnnumbered};

  FieldReading reading{State::kSound, group, codes.ranks[repeated], codes.members[group].size()};
  unsigned unused = 0x3FE;
  const unsigned later_repeats = repeated & (repeated - 1);
  for (size_t at = 0; at < field.width; ++at) {
    if ((later_repeats >> at & 1) != 0) continue;
    const unsigned digit = 1U << (text[at] - '0');
    reading.rank = reading.rank * std::popcount(unused) + std::popcount(unused & (digit - 1));
    reading.size *= std::popcount(unused);
    unused = (unused | (at == 0 ? 1 : 0)) & ~digit;
  }
  return reading;
}

void write_german_digits(const IdField& field, const FieldReading& was, uint64_t rank, char* text) {
  std::array<uint32_t, 9> choices{};
  auto rest = static_cast<uint32_t>(rank);
  for (uint32_t i = was.group == 0 ? 9 : 8; i-- > 0;) {
    const uint32_t unused = i == 0 ? 9 : 10 - i;
    choices[i] = rest % unused;
    rest /= unused;
  }
  const unsigned repeated = repeat_places().members[was.group][rest];
  unsigned unused = 0x3FE;
  for (size_t at = 0, next = 0; at < field.width; ++at) {
    if (((repeated & (repeated - 1)) >> at & 1) != 0) {
      text[at] = text[std::countr_zero(repeated)];
      continue;
    }
    unsigned from = unused;
    for (uint32_t skipped = choices[next++]; skipped > 0; --skipped) from &= from - 1;
    text[at] = static_cast<char>('0' + std::countr_zero(from));
    unused = (unused | (at == 0 ? 1 : 0)) & ~(from & -from);
  }
}

}  // namespace

IdField digits(size_t width) {
  return number(width, 0, kPowersOfTen[width] - 1);
}

IdField number(size_t width, uint64_t low, uint64_t high) {
  return {width, read_range, write_range, low, high};
}

IdField one_of(std::string_view sets) {
  return {.read = read_sets, .write = write_sets, .sets = sets};
}

IdField kept_digits(size_t width, uint64_t low) {
  const auto read = [](const IdField& field, const char* text) {
    if (!are_digits(text, field.width)) return FieldReading{};
    return FieldReading{number_in({text, field.width}) >= field.low ? State::kSound : State::kUnsound};
  };
  return {.width = width, .read = read, .low = low};
}

IdField kept(std::string_view characters) {
  const auto read = [](const IdField& field, const char* text) {
    return FieldReading{field.sets.find(*text) == field.sets.npos ? State::kOtherShape : State::kSound};
  };
  return {.read = read, .sets = characters};
}

IdField check_place(size_t width) {
  return {width, [](const IdField&, const char*) { return FieldReading{State::kSound}; }};
}

IdField british_prefix() {
  const auto read = [](const IdField&, const char* text) {
    if (!is_upper(text[0]) || !is_upper(text[1])) return FieldReading{};
    const GroupedCodes& codes = british_prefixes();
    const size_t code = 26 * (text[0] - 'A') + text[1] - 'A';
    const uint8_t group = codes.groups[code];
    return FieldReading{group == 0 ? State::kSound : State::kUnsound, group, codes.ranks[code],
                        codes.members[group].size()};
  };
  const auto write = [](const IdField&, const FieldReading& was, uint64_t rank, char* text) {
    const unsigned code = british_prefixes().members[was.group][rank];
    text[0] = static_cast<char>('A' + code / 26);
    text[1] = static_cast<char>('A' + code % 26);
  };
  return {2, read, write};
}

IdField german_digits() {
  return {10, read_german_digits, write_german_digits};
}

IdField palindrome() {
  const auto read = [](const IdField&, const char* text) {
    if (!std::equal(text, text + 6, std::reverse_iterator(text + 12)) || !are_digits(text, 6))
      return FieldReading{};
    return FieldReading{State::kUnsound, 0, number_in({text, 6}), kPowersOfTen[6]};
  };
  const auto write = [](const IdField&, const FieldReading&, uint64_t rank, char* text) {
    put_number(rank, 6, text);
    std::reverse_copy(text, text + 6, text + 6);
  };
  return {12, read, write};
}

}  // namespace maskfile::national_ids
