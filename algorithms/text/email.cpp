#include <cstring>
#include <string>
#include <vector>

#include "algorithms/choosing/keyed_choice.h"
#include "algorithms/choosing/list_text.h"
#include "algorithms/identifiers/base32.h"
#include "algorithms/lists/builtin_lists.h"
#include "api/algorithm.h"
#include "base/text.h"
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

class EmailMasker final : public Cloneable<EmailMasker> {
 public:
  explicit EmailMasker(Setup& setup)
      : choice_(setup.key()),
        at_domain_(concat('@', setup.text("domain"))),
        keep_domain_(setup.flag("keep_domain")) {
    if (!is_email_domain(setup.text("domain"))) {
      setup.fail("domain", R"(this is not a domain; write it like "example.org", with no @)");
    }
    if (keep_domain_ && setup.text("domain") != kEmailDomain) {
      setup.fail("domain", R"(this has no effect with "keep_domain"; remove one of them)");
    }
    if (setup.text("style") == "name") {
      first_names_ = list_entries(lists::first_names);
      last_names_ = list_entries(lists::last_names);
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
      if (first_names_.empty()) {
        append_email_token<8>(half_of(digests[i], 0), out);
        append_email_token<8>(half_of(digests[i], 1), out);
      } else {
        append_readable(digests[i], out);
      }
      out.append(keep_domain_ ? value.substr(value.find('@')) : at_domain_);
      results.close(i, begin);
    }
  }

 private:
  // The two names hold 21.9 bits and the token 60.
  void append_readable(const Block& digest, Buffer& out) const {
    const size_t pair = pick(digest, first_names_.size() * last_names_.size());
    for (const std::string_view name :
         {first_names_[pair / last_names_.size()], last_names_[pair % last_names_.size()]}) {
      for (const char letter : name) out.push_back(to_lower(letter));
      out.push_back('.');
    }
    append_email_token<12>(half_of(digest, 1), out);
  }

  KeyedChoice choice_;
  std::string at_domain_;
  bool keep_domain_;
  std::vector<std::string_view> first_names_;  // both empty in the `token` style
  std::vector<std::string_view> last_names_;
};

}  // namespace

Algorithm email_algorithm() {
  return {
      .name = "email",
      .summary = "A valid address at example.com",
      .details =
          "The result comes from the whole address, ignoring case, and is in lower case. It carries at least "
          "80 "
          "bits, so among a billion addresses the chance of any duplicate is under one in two million. Mail "
          "to "
          "`example.com` reaches nobody; with `keep_domain` it reaches a real server.\n\n"
          "Anything but one bare address is invalid: a list, `Ida <ida@a.org>`, `mailto:`, or text around "
          "it. "
          "Addresses in any script are taken.",
      .construction =
          "Fold the address and take *a* and *b* as for `lookup`. In the `token` style the local part is the "
          "first 40 bits of *a*, then those of *b*, in lower-case base32 (RFC 4648). In the `name` style, "
          "with "
          "*p* = *pick*(*a*, 2000 · 2000), it is entry ⌊*p* / 2000⌋ of `first_names.txt`, a dot, entry *p* "
          "mod "
          "2000 of `last_names.txt`, a dot and the first 60 bits of *b* in base32, all in lower case. `@` "
          "and "
          "the domain follow.",
      .visible =
          "Which addresses are equal. With `keep_domain`, the domain as written, which may name a family or "
          "a small firm.",
      .options = {{"domain", OptionType::kText, "The domain of every result", R"("example.com")"},
                  {"keep_domain", OptionType::kBoolean, "Keep each address's own domain", "false"},
                  {.name = "style",
                   .summary = "`token` for 16 letters and digits; `name` for a made-up name and 12 of them",
                   .fallback = R"("token")",
                   .choices = {"token", "name"}}},
      .example = {R"("email")", "ida.fenn@mail.example", "iz4ghvpnpy7dcuyr@example.com"},
      .keyed = true,
      .marks = kUncuttable,
      .make = make_masker<EmailMasker>,
  };
}

}  // namespace maskfile::algorithms
