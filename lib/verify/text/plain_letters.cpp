#include "verify/text/plain_letters.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "recognise/word_text.h"

namespace maskfile::verify {
namespace {

constexpr char32_t kFirstAccent = 0x300;
constexpr char32_t kLastAccent = 0x36F;
constexpr char32_t kFirstOfThreeBytes = 0x800;

// Latin letters whose stroke or ligature Unicode does not count as an accent.
std::string_view ascii_for(char32_t lower_case) {
  static constexpr std::pair<char32_t, std::string_view> kLetters[] = {
      {U'æ', "ae"}, {U'ð', "d"}, {U'ø', "o"}, {U'þ', "th"}, {U'đ', "d"},
      {U'ħ', "h"},  {U'ı', "i"}, {U'ł', "l"}, {U'œ', "oe"}};
  const auto* found = std::ranges::find(kLetters, lower_case, &std::pair<char32_t, std::string_view>::first);
  return found != std::end(kLetters) ? found->second : std::string_view();
}

void append_plain(char32_t character, Buffer& out) {
  if (!unicode::is_word_character(character)) return out.push_back(' ');
  std::array<utf8proc_int32_t, 20> parts{};
  int unused = 0;
  const auto options =
      static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
  const utf8proc_ssize_t count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(character),
                                                         parts.data(), parts.size(), options, &unused);
  const size_t start = out.size();
  const bool stands_alone = is_unspaced_script(character);
  if (stands_alone) out.push_back(' ');
  for (utf8proc_ssize_t i = 0; i < std::min<utf8proc_ssize_t>(count, parts.size()); ++i) {
    const auto part = static_cast<char32_t>(parts[i]);
    if (part >= kFirstAccent && part <= kLastAccent) continue;
    const std::string_view ascii = ascii_for(part);
    ascii.empty() ? utf8::append(part, out) : out.append(ascii);
  }
  if (stands_alone) out.push_back(' ');
  if (out.size() != start && unicode::is_upper(character)) out.data()[start] = to_upper(out.data()[start]);
}

std::vector<std::string> plain_forms_of_short_characters() {
  std::vector<std::string> forms(kFirstOfThreeBytes);
  Buffer form;
  for (char32_t character = 0x80; character < kFirstOfThreeBytes; ++character) {
    form.clear();
    append_plain(character, form);
    forms[character] = form.view();
  }
  return forms;
}

}  // namespace

void write_plain_letters(std::string_view text, Buffer& out) {
  static const std::vector<std::string> kForms = plain_forms_of_short_characters();
  out.clear();
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    while (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80) ++at;
    out.append(text.substr(begin, at - begin));
    if (at == text.size()) break;
    const char32_t character = utf8::next(text, at);
    if (character < kFirstOfThreeBytes) {
      out.append(kForms[character]);
    } else {
      append_plain(character == utf8::kInvalid ? ' ' : character, out);
    }
  }
}

bool spell_out_umlauts(std::string_view text, Buffer& out) {
  static constexpr std::pair<std::string_view, std::string_view> kUmlauts[] = {
      {"ä", "ae"}, {"ö", "oe"}, {"ü", "ue"}, {"Ä", "Ae"}, {"Ö", "Oe"}, {"Ü", "Ue"}};
  constexpr char kFirstByte = '\xC3';
  out.clear();
  size_t copied = 0;
  for (size_t at = text.find(kFirstByte); at != text.npos; at = text.find(kFirstByte, at + 1)) {
    for (const auto& [umlaut, spelling] : kUmlauts) {
      if (!text.substr(at).starts_with(umlaut)) continue;
      out.append(text.substr(copied, at - copied));
      out.append(spelling);
      copied = at + umlaut.size();
    }
  }
  if (copied != 0) out.append(text.substr(copied));
  return copied != 0;
}

}  // namespace maskfile::verify
