#include <optional>
#include <vector>

#include "algorithms/composites/formula.h"
#include "algorithms/text/prose_search.h"
#include "api/algorithm.h"
#include "api/sub_batch.h"
#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile::algorithms {
namespace {

void append_hidden(std::string_view text, Buffer& out) {
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    const bool telling = unicode::is_word_character(utf8::next(text, at));
    out.append(telling ? "*" : text.substr(begin, at - begin));
  }
}

class FreeTextMasker final : public Cloneable<FreeTextMasker> {
 public:
  explicit FreeTextMasker(Setup& setup) : search_(setup) {
    for (uint32_t source = 0; source < ProsePiece::kOwnFind; ++source) {
      const std::string_view algorithm = search_.algorithm_for(source);
      lanes_.push_back({algorithm.empty() ? Rule() : setup.builtin_rule(algorithm)});
    }
    const bool replaced = setup.has("replacement");
    lanes_.push_back({replaced ? setup.rule(*setup.find("replacement")) : setup.builtin_rule("redact")});
  }

  void mask(const Batch& batch, Results& results) override {
    for (Lane& lane : lanes_) lane.finds.clear();
    pieces_.clear();
    piece_ends_.clear();
    arena_.clear();
    faults_.resize(batch.size());
    for (size_t i = 0; i < batch.size(); ++i) {
      const size_t first = pieces_.size();
      faults_[i] = search_.search(batch.values[i], batch.cells[i], batch.context, arena_, pieces_);
      for (ProsePiece& piece : std::span(pieces_).subspan(first)) {
        if (has_rule(piece)) piece.index = lanes_[piece.source].finds.add(piece.plain, batch.cells[i]);
      }
      piece_ends_.push_back(pieces_.size());
    }
    for (Lane& lane : lanes_) lane.finds.mask(lane.rule, batch.context);
    for (size_t i = 0, first = 0; i < batch.size(); first = piece_ends_[i++]) {
      if (faults_[i] != nullptr) {
        results.reject(i, *faults_[i]);
      } else {
        assemble(batch.values[i], std::span(pieces_).subspan(first, piece_ends_[i] - first), i, results);
      }
    }
  }

 private:
  // The finds of one source, which go through its rule together. A piece's index becomes its place here.
  struct Lane {
    Rule rule;
    SubBatch finds;
  };

  bool has_rule(const ProsePiece& piece) const {
    return piece.source < lanes_.size() && lanes_[piece.source].rule;
  }

  void assemble(std::string_view value, std::span<const ProsePiece> pieces, size_t i, Results& results) {
    Buffer& out = results.bytes();
    const size_t begin = out.size();
    std::string_view rest = value;
    for (const ProsePiece& piece : pieces) {
      const size_t gap = piece.text.data() - rest.data();
      out.append(rest.substr(0, gap));
      rest.remove_prefix(gap + piece.text.size());
      std::optional<std::string_view> masked = result_of(piece);
      // Taking away the first word must not leave a formula.
      if (!masked || (masked->empty() && out.size() == begin && starts_like_formula(rest))) {
        hidden_.clear();
        append_hidden(piece.source == ProsePiece::kField ? piece.text : piece.plain, hidden_);
        masked = hidden_.view();
      }
      if (piece.is_escaped) {
        append_escaped_like(*masked, piece.text, out);
      } else {
        out.append(*masked);
      }
    }
    out.append(rest);
    results.close(i, begin);
  }

  std::optional<std::string_view> result_of(const ProsePiece& piece) const {
    if (piece.source == ProsePiece::kField) return piece.plain;
    if (!has_rule(piece)) return std::nullopt;
    const Results& results = lanes_[piece.source].finds.results();
    if (results.fault(piece.index) != nullptr) return std::nullopt;
    // A short number may be given itself.
    const bool is_guessed =
        piece.source >= ProsePiece::kFirstProseKind && piece.source < ProsePiece::kOwnFind;
    if (is_guessed && results.text(piece.index) == piece.plain) return std::nullopt;
    return results.text(piece.index);
  }

  ProseSearch search_;
  std::vector<Lane> lanes_;

  std::vector<ProsePiece> pieces_;
  std::vector<size_t> piece_ends_;
  std::vector<const Fault*> faults_;
  Arena arena_;
  Buffer hidden_;
};

}  // namespace

Algorithm free_text_algorithm() {
  return {
      .name = "free_text",
      .summary = "Prose with the identifiers in it masked",
      .details =
          R"(Finds emails, cards, US SSNs, IBANs, phone numbers and IP addresses, and gives each what its own algorithm
would with default options in the same scope, so they agree with their columns. With `"find": "all"` it also finds
names, dates, streets, numbers and web addresses, in the language of the rule's `locale` (English if it has none).
[Prose](prose.md) explains those and says how many are found.

With `fields`, the original values of those fields become their masked ones wherever they stand as whole words, in any
case. A field is sought as a whole, so list a first-name and a last-name field rather than a full name. What `patterns`
and `words` find is redacted, or gets the `replacement` rule. A find that its rule refuses, or the value of a dropped
field, has its letters and digits turned into `*`.

All of these are found through percent-encoding, HTML's character references, `\uXXXX` and full-width forms, and the
result is written with the same escapes.

**All other text stays, and some identifiers will always slip through.** Where nothing may, use `redact` or `blank`. This
is the one algorithm whose results may change in a later release, which may find more.)",
      .construction = R"(| find | shape |
|---|---|
| `email` | Letters, digits and `._%+-'&`, an `@`, and a domain with a letter after a dot |
| `card` | 13 to 19 digits, whole or in groups, that pass Luhn's check (15 or more if they start with 1 or 2); or groups of 4-4-4-4 or 4-6-5 that start with 3 to 6, even if they fail it |
| `us_ssn` | Groups of 3-2-4 digits; nine digits shortly after a word such as `SSN` |
| `iban` | A country's code and length, spaced or not, with a right checksum or, in capitals, the right layout |
| `phone` | `+` and 8 to 15 digits; North American numbers; 10 to 13 digits that start with 0; a number with its area code in brackets; 7 to 13 digits shortly after a word such as `tel` or `call`; each with any extension |
| `ip` | Four numbers up to 255 joined by dots; an IPv6 address with a digit in it |

The other kinds are sought in what these, fields, `patterns` and `words` have left.

Fields and `words` are compared folded, as for `lookup`, with any white space alike. In scripts without spaces every
character counts as a word. A field's result takes the style of an all-upper or all-lower find, unless the field's own
value has that style. Of finds that overlap, the leftmost wins, then the longest, then fields, `patterns`, `words` and
the table in that order; what is left of a loser turns into `*`. To keep the time in step with the text, after a
pattern's 256th match in one value, a match of over 256 bytes may lose to a shorter one.)",
      .visible = "All the text that was not found, and what each find's own algorithm shows.",
      .options = {{"fields", OptionType::kTexts, "Fields of the record whose values are sought in the text"},
                  {"patterns", OptionType::kTexts, "Regular expressions (RE2) for anything else to mask"},
                  {"words", OptionType::kTexts, "Words or phrases to mask, in any case"},
                  {"replacement", OptionType::kRule,
                   "The rule for what `patterns` and `words` find, if not `redact`"},
                  {.name = "find",
                   .type = OptionType::kTexts,
                   .summary = "The kinds of identifier to look for; `all` is every kind, now and later",
                   .default_json = R"(["email", "card", "us_ssn", "iban", "phone", "ip"])",
                   .choices = ProseSearch::kind_names()}},
      .example = {R"({"algorithm": "free_text", "words": ["Fenn"]})",
                  "Ms Fenn wrote from ida.fenn@mail.example.",
                  "Ms **** wrote from iz4ghvpnpy7dcuyr@example.com."},
      .keyed = true,
      .make = make_masker<FreeTextMasker>,
  };
}

}  // namespace maskfile::algorithms
