#include <cstring>
#include <string>
#include <vector>

#include "algorithms/choosing/draws.h"
#include "algorithms/choosing/keyed_choice.h"
#include "algorithms/choosing/list_text.h"
#include "algorithms/identifiers/base32.h"
#include "algorithms/lists/builtin_lists.h"
#include "api/algorithm.h"
#include "base/text.h"
#include "locales/plain_letters.h"
#include "recognise/email_address.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotOneAddress{
    "it is not exactly one email address",
    R"(use "split" for a list of addresses or "free_text" for prose, or give the rule an "on_invalid")"};
constexpr std::string_view kEmailDomain = "example.com";

// Appends the first 5 * kLetters bits of `bits`.
template <size_t kLetters>
void append_email_token(uint64_t bits, Buffer& out) {
  char* const token = out.extend(kLetters);
#pragma GCC unroll 6
  for (size_t at = 0; at < kLetters; at += 2) {
    std::memcpy(token + at, kBase32Pairs[bits >> (54 - 5 * at) & 1023].data(), 2);
  }
}

// Names as an address can hold them: in small ASCII letters alone.
struct EmailNames {
  explicit EmailNames(Setup& setup) {
    const Locale* const locale = setup.locale().get();
    if (locale == nullptr) {
      add(list_entries(lists::first_names), PlainLetters(), given_names);
      add(list_entries(lists::last_names), PlainLetters(), surnames);
      return;
    }
    const PlainLetters plain(*locale);
    add(locale->needed_list(LocaleList::kFemaleNames), plain, given_names);
    add(locale->needed_list(LocaleList::kMaleNames), plain, given_names);
    add(locale->needed_list(LocaleList::kSurnames), plain, surnames);
    if (given_names.empty() || surnames.empty()) {
      setup.fail("style", R"(the locale has no names in Latin letters; use the style "token")");
    }
  }

  static void add(std::span<const std::string_view> names, const PlainLetters& plain,
                  std::vector<std::string>& out) {
    Arena arena;
    for (const std::string_view name : names) {
      std::string letters;
      for (const char c : plain.spell(name, arena)) {
        if (is_letter(c)) letters += to_lower(c);
      }
      if (!letters.empty()) out.push_back(std::move(letters));
    }
  }

  std::vector<std::string> given_names;
  std::vector<std::string> surnames;
};

class EmailMasker final : public Cloneable<EmailMasker> {
 public:
  explicit EmailMasker(Setup& setup)
      : choice_(setup.key()),
        at_domain_(concat('@', setup.text("domain"))),
        keep_domain_(setup.flag("keep_domain")),
        max_length_(setup.max_length()),
        has_locale_(setup.locale() != nullptr) {
    if (!is_email_domain(setup.text("domain"))) {
      setup.fail("domain", R"(this is not a domain; write it like "example.org", with no @)");
    }
    if (keep_domain_ && setup.text("domain") != kEmailDomain) {
      setup.fail("domain", R"(this has no effect with "keep_domain"; remove one of them)");
    }
    if (setup.text("style") == "name") {
      names_ = std::make_shared<const EmailNames>(setup);
    }
  }

  void mask(const Batch& batch, Results& results) override {
    const std::span<const Block> digests = choice_.digest(batch.values, Case::kFolded);
    Buffer& out = results.bytes();
    for (size_t i = 0; i < batch.size(); ++i) {
      const std::string_view value = batch.values[i];
      if (!is_email_address(value)) {
        results.reject(i, kNotOneAddress);
        continue;
      }
      const size_t begin = out.size();
      const std::string_view at_domain = keep_domain_ ? value.substr(value.find('@')) : at_domain_;
      if (!names_) {
        append_email_token<8>(half_of(digests[i], 0), out);
        append_email_token<8>(half_of(digests[i], 1), out);
      } else {
        append_readable(digests[i], utf8::length(at_domain), out);
      }
      out.append(at_domain);
      results.close(i, begin);
    }
  }

 private:
  // The two names hold 21.9 bits and the token 60. A locale's names hold 17 or more, so its token has 70.
  // Names too long for `max_length` are drawn again.
  void append_readable(const Block& digest, size_t domain_length, Buffer& out) const {
    constexpr size_t kAttempts = 512;
    const size_t token_and_dots = has_locale_ ? 16 : 14;
    const auto& [given_names, surnames] = *names_;
    size_t pair = 0;
    for (size_t attempt = 0; attempt < kAttempts; ++attempt) {
      pair = Draws(digest, 0, attempt).next(given_names.size() * surnames.size());
      const size_t names =
          given_names[pair / surnames.size()].size() + surnames[pair % surnames.size()].size();
      if (names + token_and_dots + domain_length <= max_length_) break;
    }
    out.append(given_names[pair / surnames.size()]);
    out.push_back('.');
    out.append(surnames[pair % surnames.size()]);
    out.push_back('.');
    append_email_token<12>(half_of(digest, 1), out);
    if (has_locale_) append_email_token<2>(half_of(digest, 0) << 54, out);
  }

  KeyedChoice choice_;
  std::string at_domain_;
  bool keep_domain_;
  size_t max_length_;
  bool has_locale_;
  std::shared_ptr<const EmailNames> names_;  // null in the `token` style
};

}  // namespace

Algorithm email_algorithm() {
  return {
      .name = "email",
      .summary = "A valid address at example.com",
      .details =
          R"(The result comes from the whole address, ignoring case, and is in lower case. It carries at least 80 bits,
so among a billion addresses the chance of any duplicate is under one in two million. Mail to
`example.com` reaches nobody; with `keep_domain` it reaches a real server.

Anything but one bare address is invalid: a list, `Ida <ida@a.org>`, `mailto:`, or text around it.
Addresses in any script are taken. With a [`locale`](locales.md), the `name` style uses that country's
names without their accents, as `juergen.mueller`.)",
      .construction =
          R"(Fold the address and take *a* and *b* as for `lookup`. In the `token` style the local part is the first 40
bits of *a*, then those of *b*, in lower-case base32 (RFC 4648). In the `name` style, with *p* =
*pick*(*a*, 2000 · 2000), it is entry ⌊*p* / 2000⌋ of `first_names.txt`, a dot, entry *p* mod 2000 of
`last_names.txt`, a dot and the first 60 bits of *b* in base32, all in lower case. `@` and the domain
follow. With a locale, the lists are its female names followed by its male ones, and its surnames, in
plain ASCII letters alone;
and the last 10 bits of *a* follow the token.)",
      .visible =
          "Which addresses are equal. With `keep_domain`, the domain as written, which may name a family or "
          "a small firm.",
      .options = {{"domain", OptionType::kText, "The domain of every result", R"("example.com")"},
                  {"keep_domain", OptionType::kBoolean, "Keep each address's own domain", "false"},
                  {.name = "style",
                   .summary = "`token` for 16 letters and digits; `name` for a made-up name and 12 of them",
                   .default_json = R"("token")",
                   .choices = {"token", "name"}}},
      .example = {R"("email")", "ida.fenn@mail.example", "iz4ghvpnpy7dcuyr@example.com"},
      .keyed = true,
      .keeps_apart = true,
      .takes_no_numbers = true,
      .marks = kUncuttable,
      .make = make_masker<EmailMasker>,
  };
}

}  // namespace maskfile::algorithms
