#pragma once

#include <bitset>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "api/algorithm.h"
#include "filter/pattern.h"
#include "prose/finder.h"
#include "recognise/finders.h"
#include "recognise/unescaped_text.h"
#include "recognise/word_text.h"

namespace maskfile::algorithms {

// A part of a value that is to change.
struct ProsePiece {
  // A source is a FindKind, kFirstProseKind plus a prose::Kind, or one of the last three.
  static constexpr uint32_t kFirstProseKind = kFindKindCount;
  static constexpr uint32_t kOwnFind = kFirstProseKind + prose::kKindCount;  // by `patterns` or `words`
  static constexpr uint32_t kField = kOwnFind + 1;
  static constexpr uint32_t kHidden = kField + 1;

  std::string_view text;
  std::string_view plain;  // `text` without its escapes; of a field, its masked value
  uint32_t source = 0;
  uint32_t index = 0;  // the order in which it was found
  bool is_escaped = false;
};

// Finds what `free_text` masks in one value, by the options `fields`, `patterns`, `words` and `find`.
class ProseSearch {
 public:
  explicit ProseSearch(Setup& setup);

  // What `find` may list.
  static std::vector<std::string_view> kind_names();
  // The algorithm for a source before kOwnFind. Empty if its finds are hidden, or are not sought.
  std::string_view algorithm_for(uint32_t source) const;

  // Appends pieces that do not overlap, from left to right. Their texts last as long as `value` and `arena`.
  const Fault* search(std::string_view value, CellId cell, Context& context, Arena& arena,
                      std::vector<ProsePiece>& pieces);

 private:
  const Fault* find_in(std::string_view text, CellId cell, Context& context, Arena& arena);
  const Fault* find_field(FieldId field, CellId cell, Context& context, Arena& arena);
  void find_in_words(std::string_view text);
  void add(std::string_view text, uint32_t source, std::string_view masked = {});
  void choose(std::vector<ProsePiece>& pieces);

  std::bitset<ProsePiece::kOwnFind> sought_;  // by source
  std::optional<prose::Finder> finder_;
  std::vector<FieldId> fields_;
  std::vector<Pattern> patterns_;
  std::shared_ptr<const PhraseSet> words_;

  UnescapedText unescaped_;
  WordText prose_;
  WordText phrase_;
  std::vector<std::string_view> places_;
  std::vector<Find> finds_;
  std::vector<prose::Find> word_finds_;
  std::vector<ProsePiece> candidates_;
};

}  // namespace maskfile::algorithms
