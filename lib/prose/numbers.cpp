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
    const bool is_like_login = is_letter(text[0]) && number.letters >= 5;                   // `idafenn7`
    return !has_unit && (number.digits >= 2 || is_in_capitals || is_like_login) && text.size() >= 6;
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

// `53 años`, `a 53-year-old`, `53 years of age`, `she was 53`.
bool is_age(const Passage& passage, size_t i) {
  if (passage[i - 2].is(kPronoun) && passage[i - 1].is(kBeforeAge) && passage[i].gap == Gap::kSpace &&
      !is_quantity(passage, i))
    return true;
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

// A hardware address or a UUID, of which some groups may be all letters: `de:ad:be:ef:00:01`.
bool take_hex_groups(Passage& passage, size_t i) {
  constexpr size_t kShortest = 17;
  const auto is_hex = [&passage](size_t at) {
    return !passage[at].is_taken &&
           passage.text_of(at).find_first_not_of("0123456789abcdefABCDEF:-") == std::string_view::npos;
  };
  const auto is_joined = [&passage](size_t at) {
    return passage[at].gap == Gap::kHyphen ||
           (passage[at].gap == Gap::kColon && passage.gap_before(at) == ":");
  };
  size_t first = i;
  size_t last = i;
  while (i - first < kShortest && is_joined(first) && is_hex(first - 1)) --first;
  while (last - i < kShortest && is_joined(last + 1) && is_hex(last + 1)) ++last;
  if (passage[last].end - passage[first].begin < kShortest || !is_hex(i)) return false;
  passage.take(first, last, Kind::kNumber);
  return true;
}

// With the capitals beside it, as in `QQ 12 34 56` and `1016 DV`. Those are finds of their own, so that the
// digits still get what their column would.
void take_with_letters(Passage& passage, size_t first, size_t last) {
  passage.take(first, last, Kind::kNumber);
  for (; passage[first].gap == Gap::kSpace || passage[first].gap == Gap::kSlash; --first) {
    if (!is_letter_code(passage[first - 1])) break;
    passage.take(first - 1, first - 1, Kind::kNumber);
  }
  const Token& next = passage[last + 1];
  if (next.gap == Gap::kSpace && next.size() == 2 && is_letter_code(next))
    passage.take(last + 1, last + 1, Kind::kNumber);
}

}  // namespace

void take_number(Passage& passage, size_t i) {
  constexpr size_t kMostGroups = 8;
  if (!passage[i].is_number() || take_hex_groups(passage, i)) return;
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
  if (last != i && digits >= 5 && !is_quantity(passage, last)) return take_with_letters(passage, i, last);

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
  take_with_letters(passage, has_prefix ? i - 1 : i, i);
}

void take_code(Passage& passage, size_t i) {
  if (!passage[i].is(kBeforeCode)) return;
  const Token& link = passage[i + 1];
  const size_t first = link.is(kNeverName) && link.gap == Gap::kSpace ? i + 2 : i + 1;
  const Token& token = passage[first];
  if (token.is_taken || token.gap == Gap::kLine || token.gap == Gap::kPoint || token.gap == Gap::kComma)
    return;
  size_t last = first;
  while (!passage[last + 1].is_taken &&
         passage.gap_before(last + 1).find_first_of(" \t\r\n,;&\"") == std::string_view::npos)
    ++last;
  // Not `password reset` or `login: failed again`, but `password: sunshine`.
  const bool is_word = token.is(kEveryday) && (last == first || passage[last].is(kEveryday));
  const bool stands_alone = token.gap == Gap::kColon && passage[last + 1].gap != Gap::kSpace;
  if ((!is_word || stands_alone) && !is_quantity(passage, last)) passage.take(first, last, Kind::kNumber);
}

}  // namespace maskfile::prose
