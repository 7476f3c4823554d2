#include "verify/text/split_text.h"

#include <random>
#include <string>
#include <vector>

#include "support/catch.h"
#include "verify/text/plain_letters.h"

namespace maskfile::verify {
namespace {

using Texts = std::vector<std::string>;

Texts words_in(std::string_view text) {
  Buffer padded;
  padded.append(text);
  SplitText split;
  split.assign(padded.view());
  Texts words;
  words.reserve(split.size());
  for (size_t i = 0; i < split.size(); ++i) {
    REQUIRE(split.phrase(i, i + 1).digits == std::ranges::count_if(split.word(i), is_digit));
    words.emplace_back(split.word(i));
  }
  return words;
}

void cut_run_simply(const std::string& run, Texts& words) {
  size_t changes = 0;
  for (size_t at = 1; at < run.size(); ++at) changes += is_digit(run[at]) != is_digit(run[at - 1]) ? 1 : 0;
  const auto is_small = [&](size_t at) {
    return at < run.size() && !is_digit(run[at]) && !is_upper(run[at]);
  };
  for (size_t at = 0; at < run.size(); ++at) {
    const bool starts_name = at >= 3 && is_upper(run[at]) && !is_digit(run[at - 3]) && is_small(at - 2) &&
                             is_small(at - 1) && is_small(at + 1) && is_small(at + 2);
    if (at == 0 ||
        (changes <= 2 && run.size() < 64 && (starts_name || is_digit(run[at]) != is_digit(run[at - 1]))))
      words.emplace_back();
    words.back() += to_lower(run[at]);
  }
}

Texts words_found_simply(std::string_view text) {
  Buffer plain;
  write_plain_letters(text, plain);
  plain.push_back(' ');
  Texts words;
  std::string run;
  for (const char c : plain.view()) {
    if (is_alphanumeric(c) || static_cast<unsigned char>(c) >= 0x80) {
      run += c;
    } else {
      cut_run_simply(std::exchange(run, ""), words);
    }
  }
  return words;
}

}  // namespace

TEST_CASE("a text is cut into words") {
  CHECK(words_in("SSN123456789, IdaFenn; McDonald") == Texts{"ssn", "123456789", "ida", "fenn", "mcdonald"});
  CHECK(words_in("a1b2c3 2024-03-01T08") == Texts{"a1b2c3", "2024", "03", "01", "t", "08"});
  CHECK(words_in("Zoë WEIß Łukasz ＡＢ１") == Texts{"zoe", "weiss", "lukasz", "ab", "1"});
  CHECK(words_in("山田さん").size() == 4);
  CHECK(words_in("...").empty());
}

TEST_CASE("the words of any text are those that a plain loop finds") {
  const Texts pieces = {"a", "bcd", "Efg", "H", "7",  "890", " ",
                        "-", ". ",  "é",   "Ж", "田", "@",   std::string(70, 'x')};
  std::mt19937 random(13);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text;
    const size_t kinds = trial % 2 == 0 ? 9 : pieces.size();
    for (size_t count = random() % 90; count != 0; --count) text += pieces[random() % kinds];
    text += " .";
    if (trial % 3 == 0)
      text.resize(std::min<size_t>(text.find_first_of("-\xC3\xD0\xE7"), random() % 19), 'q');
    INFO(text);
    REQUIRE(words_in(text) == words_found_simply(text));
  }
}

}  // namespace maskfile::verify
