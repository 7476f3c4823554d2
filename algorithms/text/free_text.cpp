#include <algorithm>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "algorithms/choosing/letter_style.h"
#include "algorithms/composites/formula.h"
#include "api/algorithm.h"
#include "api/sub_batch.h"
#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "filter/pattern.h"
#include "recognise/finders.h"
#include "recognise/word_text.h"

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
  explicit FreeTextMasker(Setup& setup) {
    const std::vector<std::string> wanted = setup.texts("find");
    for (const std::string_view name : kFindAlgorithms) {
      lanes_.push_back({std::ranges::count(wanted, name) != 0 ? setup.stand_in(name) : Rule()});
    }
    const bool replaced = setup.has("replacement");
    lanes_.push_back({replaced ? setup.rule(*setup.find("replacement")) : setup.stand_in("redact")});

    for (const std::string& name : setup.texts("fields")) fields_.push_back(setup.field("fields", name));
    if (setup.has("words")) words_ = std::make_shared<const PhraseSet>(setup.texts("words"));
    for (const std::string& pattern : setup.texts("patterns")) {
      try {
        patterns_.emplace_back(pattern);
      } catch (const Error& error) {
        setup.fail("patterns", concat("pattern ", patterns_.size() + 1, ": ", error.what()));
      }
    }
  }

  void mask(const Batch& batch, Results& results) override {
    for (Lane& lane : lanes_) lane.finds.clear();
    pieces_.clear();
    piece_ends_.clear();
    arena_.clear();
    faults_.resize(batch.size());
    for (size_t i = 0; i < batch.size(); ++i) {
      faults_[i] = search(batch.values[i], batch.cells[i], batch.context);
      if (faults_[i] == nullptr) choose_pieces(batch.cells[i]);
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
  // A piece's source is a lane (a FindKind, or the user's own finds) or one of the last two.
  static constexpr uint32_t kOwnFinds = kFindAlgorithms.size();
  static constexpr uint32_t kField = kOwnFinds + 1;
  static constexpr uint32_t kHidden = kField + 1;

  struct Lane {
    Rule rule;
    SubBatch finds;
  };
  struct Piece {
    std::string_view text;
    std::string_view masked;  // of a field
    uint32_t source;
    uint32_t index;  // the order in which it was found; once chosen, its place in the lane
  };

  void add_candidate(std::string_view text, uint32_t source, std::string_view masked = {}) {
    candidates_.push_back({text, masked, source, static_cast<uint32_t>(candidates_.size())});
  }

  // Of two candidates with the same text, the one found first wins.
  const Fault* search(std::string_view value, CellId cell, Context& context) {
    candidates_.clear();
    if (!fields_.empty() || words_) prose_.assign(value);
    for (const FieldId field : fields_) {
      const Reading original = context.original(field, cell);
      if (original.fault != nullptr) return original.fault;
      phrase_.assign(trim_white_space(original.text));
      places_.clear();
      prose_.find(phrase_, places_);
      if (places_.empty()) continue;
      const Reading masked = context.masked(field, cell);
      if (masked.fault != nullptr) {  // it has no result of its own, as when it is dropped
        for (const std::string_view place : places_) add_candidate(place, kHidden);
      } else if (masked.text != original.text) {
        add_field_places(original.text, trim_white_space(masked.text));
      }
    }
    places_.clear();
    for (const Pattern& pattern : patterns_) find_matches(pattern, value);
    if (words_) words_->find(prose_, places_);
    for (const std::string_view place : places_) add_candidate(place, kOwnFinds);

    finds_.clear();
    find_identifiers(value, finds_);
    for (const auto& [text, kind] : finds_) {
      if (lanes_[static_cast<size_t>(kind)].rule) add_candidate(text, static_cast<uint32_t>(kind));
    }
    return nullptr;
  }

  void add_field_places(std::string_view original, std::string_view masked) {
    const LetterStyle usual = letter_style(original);
    for (const std::string_view place : places_) {
      const LetterStyle style = letter_style(place);
      add_candidate(place, kField, style == usual ? masked : in_style(masked, style, arena_));
    }
  }

  void find_matches(const Pattern& pattern, std::string_view value) {
    for (size_t from = 0; from < value.size();) {
      const std::optional<std::string_view> match = pattern.find(value, from);
      if (!match) return;
      if (!match->empty()) places_.push_back(*match);
      from = utf8::advance(value, match->data() + match->size() - value.data(), match->empty() ? 1 : 0);
    }
  }

  // The leftmost candidate wins, then the longest. What sticks out of a winner is hidden.
  void choose_pieces(CellId cell) {
    std::ranges::sort(candidates_, {}, [](const Piece& piece) {
      return std::tuple(piece.text.data(), SIZE_MAX - piece.text.size(), piece.index);
    });
    const char* taken = candidates_.empty() ? nullptr : candidates_[0].text.data();
    for (Piece piece : candidates_) {
      const char* const end = piece.text.data() + piece.text.size();
      if (end <= taken) continue;
      if (piece.text.data() < taken) piece = {{taken, end}, {}, kHidden};
      if (piece.source <= kOwnFinds) piece.index = lanes_[piece.source].finds.add(piece.text, cell);
      pieces_.push_back(piece);
      taken = end;
    }
  }

  void assemble(std::string_view value, std::span<const Piece> pieces, size_t i, Results& results) const {
    Buffer& out = results.bytes();
    const size_t begin = out.size();
    std::string_view rest = value;
    for (const Piece& piece : pieces) {
      const size_t gap = piece.text.data() - rest.data();
      out.append(rest.substr(0, gap));
      rest.remove_prefix(gap + piece.text.size());
      const std::optional<std::string_view> masked = result_of(piece);
      // Taking away the first word must not leave a formula.
      const bool bares_formula =
          masked && masked->empty() && out.size() == begin && starts_like_formula(rest);
      if (masked && !bares_formula) {
        out.append(*masked);
      } else {
        append_hidden(piece.text, out);
      }
    }
    out.append(rest);
    results.close(i, begin);
  }

  std::optional<std::string_view> result_of(const Piece& piece) const {
    if (piece.source == kField) return piece.masked;
    if (piece.source == kHidden) return {};
    const Results& results = lanes_[piece.source].finds.results();
    if (results.fault(piece.index) != nullptr) return {};
    return results.text(piece.index);
  }

  std::vector<Lane> lanes_;
  std::vector<FieldId> fields_;
  std::vector<Pattern> patterns_;
  std::shared_ptr<const PhraseSet> words_;

  // For one value.
  WordText prose_;
  WordText phrase_;
  std::vector<std::string_view> places_;
  std::vector<Find> finds_;
  std::vector<Piece> candidates_;

  // For the batch.
  std::vector<Piece> pieces_;
  std::vector<size_t> piece_ends_;
  std::vector<const Fault*> faults_;
  Arena arena_;
};

}  // namespace

Algorithm free_text_algorithm() {
  return {
      .name = "free_text",
      .summary = "Prose with the identifiers in it masked",
      .details =
          "Finds emails, cards, US SSNs, IBANs, phone numbers and IP addresses, and gives each what its own "
          "algorithm would with default options in the same scope, so they agree with their columns. With "
          "`fields`, the original values of those fields become their masked ones wherever they stand as "
          "whole "
          "words, in any case. What `patterns` and `words` find is redacted, or gets the `replacement` rule. "
          "A "
          "find that its rule refuses, or the value of a dropped field, has its letters and digits turned "
          "into `*`.\n\n"
          "**All other text stays**, with any name, date or address that these do not catch. A field is "
          "sought "
          "as a whole, so list a first-name and a last-name field rather than a full name. Where nothing may "
          "slip through, use `redact` or `blank`. A later release may find more.",
      .construction =
          "| find | shape |\n|---|---|\n"
          "| `email` | Letters, digits and `._%+-'&`, an `@`, and a domain with a letter after a dot |\n"
          "| `card` | 13 to 19 digits, whole or in groups, that pass Luhn's check (15 or more if they start "
          "with "
          "1 or 2); or groups of 4-4-4-4 or 4-6-5 that start with 3 to 6, even if they fail it |\n"
          "| `us_ssn` | Groups of 3-2-4 digits; nine digits shortly after a word such as `SSN` |\n"
          "| `iban` | A country's code and length, spaced or not, with a right checksum or, in capitals, the "
          "right layout |\n"
          "| `phone` | `+` and 8 to 15 digits; North American numbers; 10 to 13 digits that start with 0; a "
          "number with its area code in brackets; 7 to 13 digits shortly after a word such as `tel` or "
          "`call`; each with any extension |\n"
          "| `ip` | Four numbers up to 255 joined by dots; an IPv6 address with a digit in it |\n\n"
          "Fields and `words` are compared folded, as for `lookup`, with any white space alike. In scripts "
          "without spaces every character counts as a word. A field's result takes the style of an all-upper "
          "or "
          "all-lower find, unless the field's own value has that style. Of finds that overlap, the leftmost "
          "wins, then the longest, then fields, `patterns`, `words` and the table in that order; what is "
          "left of "
          "a loser turns into `*`.",
      .visible = "All the text that was not found, and what each find's own algorithm shows.",
      .options = {{"fields", OptionType::kTexts, "Fields of the record whose values are sought in the text"},
                  {"patterns", OptionType::kTexts, "Regular expressions (RE2) for anything else to mask"},
                  {"words", OptionType::kTexts, "Words or phrases to mask, in any case"},
                  {"replacement", OptionType::kRule,
                   "The rule for what `patterns` and `words` find, if not `redact`"},
                  {.name = "find",
                   .type = OptionType::kTexts,
                   .summary = "The kinds of identifier to look for",
                   .fallback = R"(["email", "card", "us_ssn", "iban", "phone", "ip"])",
                   .choices = {kFindAlgorithms.begin(), kFindAlgorithms.end()}}},
      .example = {R"({"algorithm": "free_text", "words": ["Fenn"]})",
                  "Ms Fenn wrote from ida.fenn@mail.example.",
                  "Ms **** wrote from iz4ghvpnpy7dcuyr@example.com."},
      .keyed = true,
      .make = make_masker<FreeTextMasker>,
  };
}

}  // namespace maskfile::algorithms
