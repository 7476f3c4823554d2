// Numbers that may identify someone: long ones, codes of letters and digits, postcodes, ages, and any that
// follows a word such as `account`. Amounts, measurements, ranges and times of day stay.
#include "prose/number_groups.h"
#include "prose/passage.h"

namespace maskfile::prose {
namespace {

constexpr size_t kDigitsOfAnyId = 7;

bool is_long(const NumberGroups& number, std::string_view text) {
  if (number.letters != 0) {
    const bool has_unit =
        is_digit(text[0]) && is_lower(text.back()) && number.digits <= 4 && number.letters <= 4;
    const bool is_in_capitals = number.count == 1 && std::ranges::none_of(text, is_lower);  // `ZX9QTB`
    return !has_unit && (number.digits >= 2 || is_in_capitals) && text.size() >= 6;
  }
  if (number.count == 1) return number.digits >= 4;
  const char mark = number.marks[0];
  if (mark == ':') return false;
  if (mark == '.' || mark == ',') {
    const size_t decimals = number.sizes[std::min(number.count, number.sizes.size()) - 1];
    const bool is_amount = number.count == 2 || (number.count == 3 && number.marks[1] != mark);
    return decimals >= 4 || (!is_amount && number.digits >= kDigitsOfAnyId);
  }
  if (number.count == 2)
    return number.sizes[0] > 3 || number.sizes[1] > 3 ||
           (mark == '-' && number.sizes[0] == 2 && number.sizes[1] == 3);
  return number.digits >= 6 && number.marks[1] != '.' && number.marks[1] != ',';
}

// `account 71`, `zip code: 501`, `aged 53`.
bool follows_number_cue(const Passage& passage, size_t i) {
  const auto follows_closely = [&passage](size_t at) {
    return passage[at].gap <= Gap::kPoint || passage[at].gap == Gap::kColon;
  };
  if (!follows_closely(i)) return false;
  return passage[i - 1].is(kBeforeNumber) ||
         (passage[i - 1].is(kNeverName) && passage[i - 2].is(kBeforeNumber) &&
          passage[i - 1].gap == Gap::kSpace && passage[i - 1].size() <= 3 && passage[i].size() >= 2);
}

// `53 años`, `a 53-year-old`, `53 years of age`.
bool is_age(const Passage& passage, size_t i) {
  for (size_t at = i + 1; at <= i + 3 && passage[at].gap <= Gap::kHyphen && !passage[at].is_number(); ++at) {
    if (passage[at].is(kAfterAge)) return true;
    if (!passage[at].is(kMeasure | kNeverName)) break;
  }
  return false;
}

// `45yo`.
bool is_age_in_one_word(const Passage& passage, size_t i) {
  const std::string_view text = passage.text_of(i);
  const size_t digits = text.find_first_not_of("0123456789");
  return digits >= 1 && digits <= 3 &&
         (passage.vocabulary().roles_of(hash_of_word(text.substr(digits))) & kAfterAge) != 0;
}

// Whether token `i` has a letter for each `a` of the layout, and a digit for each `9`.
bool has_layout(const Passage& passage, size_t i, std::string_view layout) {
  return !passage[i].is_taken && std::ranges::equal(passage.text_of(i), layout, [](char c, char wanted) {
    return wanted == '9' ? is_digit(c) : is_letter(c);
  });
}

// The postcodes `SW1A 1AA`, `m14 5rg` and `K1A 0B1`, and the number plate `BD51 SMR`.
bool starts_code_of_two_parts(const Passage& passage, size_t i) {
  const Token& next = passage[i + 1];
  if (next.gap != Gap::kSpace || next.size() != 3 || passage[i].size() > 4) return false;
  if (next.shape == Shape::kCapitals)
    return has_layout(passage, i, "aa99") && has_layout(passage, i + 1, "aaa");
  if (!has_layout(passage, i + 1, "9aa") && !has_layout(passage, i + 1, "9a9")) return false;
  const std::string_view ending = passage.text_of(i + 1).substr(1);
  const bool is_dose =
      is_lower(ending[0]) && (passage.vocabulary().roles_of(hash_of_word(ending)) & kMeasure) != 0;
  return is_letter(passage.text_of(i)[0]) && !is_dose;  // `b12 1mg`
}

}  // namespace

void take_number(Passage& passage, size_t i) {
  constexpr size_t kMostGroups = 8;
  if (!passage[i].is_number()) return;
  if (starts_code_of_two_parts(passage, i)) return passage.take(i, i + 1, Kind::kNumber);
  const NumberGroups number(passage.text_of(i));

  // Groups with a space between them, as in `28 28 20943`.
  size_t last = i;
  size_t digits = number.digits;
  while (number.letters == 0 && last - i < kMostGroups && passage[last + 1].is_number() &&
         !passage[last + 1].is_taken && passage[last + 1].gap == Gap::kSpace) {
    const NumberGroups next(passage.text_of(last + 1));
    if (next.letters > 1 || next.marks[0] == ':' || next.marks[0] == ',') break;
    digits += next.digits;
    ++last;
  }
  if (last != i && digits >= 5 && !is_quantity(passage, last)) return passage.take(i, last, Kind::kNumber);

  if (number.is_plain() ? number.digits <= 3 && is_age(passage, i) : is_age_in_one_word(passage, i))
    return passage.take(i, i, Kind::kNumber);
  if (!is_long(number, passage.text_of(i)) && !follows_number_cue(passage, i)) return;
  // In `account 12345678 m`, the next word only looks like a unit.
  const bool is_surely_id = number.is_plain() && number.digits > kDigitsOfAnyId;
  const bool is_labelled = passage[i].gap == Gap::kColon && follows_number_cue(passage, i);
  if (!is_surely_id && !is_labelled && is_quantity(passage, i)) return;
  const Token& previous = passage[i - 1];
  const bool has_prefix = passage[i].gap == Gap::kHyphen && previous.shape == Shape::kCapitals &&
                          !previous.is_taken;  // `RF-20931`
  passage.take(has_prefix ? i - 1 : i, i, Kind::kNumber);
}

}  // namespace maskfile::prose
