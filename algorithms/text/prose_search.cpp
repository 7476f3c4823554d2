#include "algorithms/text/prose_search.h"

#include <algorithm>
#include <tuple>

#include "algorithms/choosing/letter_style.h"
#include "base/text.h"

namespace maskfile::algorithms {

ProseSearch::ProseSearch(Setup& setup) {
  for (const std::string& name : setup.texts("find")) {
    for (size_t kind = 0; kind < kFindKindCount; ++kind) {
      if (name == kFindAlgorithms[kind]) sought_.set(kind);
    }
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
  if (unescaped_.assign(value)) {
    if (const Fault* fault = find_in(unescaped_.text(), cell, context, arena)) return fault;
    for (ProsePiece& piece : candidates_) {
      const std::string_view written = unescaped_.written(piece.text);
      piece.is_escaped = written != piece.text;
      if (piece.source != ProsePiece::kField)
        piece.plain = piece.is_escaped ? arena.store(piece.text) : written;
      piece.text = written;
    }
  }
  if (const Fault* fault = find_in(value, cell, context, arena)) return fault;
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
  add_finds();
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

void ProseSearch::add_finds() {
  for (const auto& [text, kind] : finds_) {
    if (seeks(kind)) add(text, static_cast<uint32_t>(kind));
  }
}

void ProseSearch::add(std::string_view text, uint32_t source, std::string_view masked) {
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
