#include "algorithms/text/prose_search.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "algorithms/choosing/letter_style.h"
#include "base/text.h"

namespace maskfile::algorithms {

namespace {

// Each takes some 200 bytes.
constexpr size_t kMostFinds = 500'000;
constexpr Fault kTooManyFinds{"the text has over 500,000 places to mask",
                              R"(give the rule an "on_invalid" rule, such as "blank")"};

struct ProseKindUse {
  std::string_view name;  // in `find`
  std::string_view algorithm;
};

// By prose::Kind. A date is hidden, not shifted: the rule of its column is not known here, and two different
// shifts of one date would narrow it down.
constexpr std::array<ProseKindUse, prose::kKindCount> kProseKindUses = {{{"name", "first_name"},
                                                                         {"name", "last_name"},
                                                                         {"name", "full_name"},
                                                                         {"name", "city"},
                                                                         {"date", ""},
                                                                         {"street", "street"},
                                                                         {"number", "fpe"},
                                                                         {"url", "fpe"}}};

ProseKindUse use_of(uint32_t source) {
  if (source >= ProsePiece::kFirstProseKind) return kProseKindUses[source - ProsePiece::kFirstProseKind];
  return {kFindAlgorithms[source], kFindAlgorithms[source]};
}

uint32_t source_of(prose::Kind kind) {
  return ProsePiece::kFirstProseKind + static_cast<uint32_t>(kind);
}

}  // namespace

std::vector<std::string_view> ProseSearch::kind_names() {
  std::vector<std::string_view> names;
  for (uint32_t source = 0; source < ProsePiece::kOwnFind; ++source) {
    if (names.empty() || names.back() != use_of(source).name) names.push_back(use_of(source).name);
  }
  names.emplace_back("all");
  return names;
}

std::string_view ProseSearch::algorithm_for(uint32_t source) const {
  return sought_[source] ? use_of(source).algorithm : "";
}

ProseSearch::ProseSearch(Setup& setup) {
  for (const std::string& name : setup.texts("find")) {
    for (uint32_t source = 0; source < sought_.size(); ++source) {
      if (name == "all" || name == use_of(source).name) sought_.set(source);
    }
  }
  using prose::Kind;
  const prose::Sought sought{.names = sought_[source_of(Kind::kFullName)],
                             .dates = sought_[source_of(Kind::kDate)],
                             .streets = sought_[source_of(Kind::kStreet)],
                             .numbers = sought_[source_of(Kind::kNumber)],
                             .urls = sought_[source_of(Kind::kUrl)]};
  if (sought.any()) {
    const std::shared_ptr<const Locale> locale =
        setup.locale() ? setup.locale() : find_builtin_locale("en_US");
    finder_.emplace(*locale, sought);
    if (!locale->has_places()) sought_.reset(source_of(Kind::kTown));
  }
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

// A text with escapes is searched both with and without them, since `10%4111...` only looks as if it had one.
const Fault* ProseSearch::search(std::string_view value, CellId cell, Context& context, Arena& arena,
                                 std::vector<ProsePiece>& pieces) {
  candidates_.clear();
  const bool has_escapes = unescaped_.assign(value);
  const std::string_view plain = has_escapes ? unescaped_.text() : value;
  if (const Fault* fault = find_in(plain, cell, context, arena)) return fault;
  if (finder_) find_in_words(plain);
  if (has_escapes) {
    for (ProsePiece& piece : candidates_) {
      const std::string_view written = unescaped_.written(piece.text);
      piece.is_escaped = written != piece.text;
      if (piece.source != ProsePiece::kField)
        piece.plain = piece.is_escaped ? arena.store(piece.text) : written;
      piece.text = written;
    }
    if (const Fault* fault = find_in(value, cell, context, arena)) return fault;
  }
  if (candidates_.size() > kMostFinds) return &kTooManyFinds;
  choose(pieces);
  return nullptr;
}

const Fault* ProseSearch::find_in(std::string_view text, CellId cell, Context& context, Arena& arena) {
  if (!fields_.empty() || words_) prose_.assign(text);
  for (const FieldId field : fields_) {
    if (const Fault* fault = find_field(field, cell, context, arena)) return fault;
  }
  places_.clear();
  for (const Pattern& pattern : patterns_) pattern.find_all(text, places_);
  if (words_) words_->find(prose_, places_);
  for (const std::string_view place : places_) add(place, ProsePiece::kOwnFind);

  finds_.clear();
  find_identifiers(text, finds_);
  for (const auto& [place, kind] : finds_) {
    if (sought_[static_cast<size_t>(kind)]) add(place, static_cast<uint32_t>(kind));
  }
  return nullptr;
}

const Fault* ProseSearch::find_field(FieldId field, CellId cell, Context& context, Arena& arena) {
  const Reading original = context.original(field, cell);
  if (original.fault != nullptr) return original.fault;
  phrase_.assign(trim_white_space(original.text));
  places_.clear();
  prose_.find(phrase_, places_);
  if (places_.empty()) return nullptr;

  const Reading masked = context.masked(field, cell);
  if (masked.fault != nullptr) {  // it has no result of its own, as when it is dropped
    for (const std::string_view place : places_) add(place, ProsePiece::kHidden);
  } else if (masked.text != original.text) {
    const std::string_view result = trim_white_space(masked.text);
    const LetterStyle usual = letter_style(original.text);
    for (const std::string_view place : places_) {
      const LetterStyle style = letter_style(place);
      add(place, ProsePiece::kField, style == usual ? result : in_style(result, style, arena));
    }
  }
  return nullptr;
}

// Names and the like are sought in what the surer finds have left.
void ProseSearch::find_in_words(std::string_view text) {
  places_.clear();
  for (const ProsePiece& piece : candidates_) places_.push_back(piece.text);
  std::ranges::sort(places_, {}, [](std::string_view place) { return place.data(); });
  word_finds_.clear();
  finder_->find(text, places_, word_finds_);
  for (const auto& [place, kind] : word_finds_) add(place, source_of(kind));
}

void ProseSearch::add(std::string_view text, uint32_t source, std::string_view masked) {
  if (candidates_.size() > kMostFinds) return;
  candidates_.push_back({text, source == ProsePiece::kField ? masked : text, source,
                         static_cast<uint32_t>(candidates_.size())});
}

// The leftmost candidate wins, then the longest, then the one found first. What sticks out of a winner is
// hidden.
void ProseSearch::choose(std::vector<ProsePiece>& pieces) {
  std::ranges::sort(candidates_, {}, [](const ProsePiece& piece) {
    return std::tuple(piece.text.data(), SIZE_MAX - piece.text.size(), piece.index);
  });
  const char* taken = candidates_.empty() ? nullptr : candidates_[0].text.data();
  for (const ProsePiece& piece : candidates_) {
    const char* const end = piece.text.data() + piece.text.size();
    if (end <= taken) continue;
    pieces.push_back(piece.text.data() < taken ? ProsePiece{{taken, end}, {taken, end}, ProsePiece::kHidden}
                                               : piece);
    taken = end;
  }
}

}  // namespace maskfile::algorithms
