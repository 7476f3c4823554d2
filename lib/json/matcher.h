#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "json/path_set.h"
#include "json/tokens.h"

namespace maskfile::json {

// A scalar to mask, or bytes to leave out.
struct Edit {
  static constexpr Label kDrop = PathSet::kNone;

  Label label = kDrop;
  TokenId token = 0;   // the scalar
  uint32_t begin = 0;  // its text, inside any quotes; or the dropped members with their commas
  uint32_t end = 0;
};

// What keeps a text from being masked. Each is the first of its kind.
struct Mismatch {
  std::optional<TokenId> unlisted;  // a value that no path covers
  const Fault* fault = nullptr;     // the mask path `label` does not fit the text
  Label label = 0;
};

// Decides which paths apply to each value of a text. One thread uses it.
class Matcher {
 public:
  // Every label is below `labels`. Strings listed in `nulls` are like null.
  Matcher(size_t labels, std::vector<std::string> nulls) : seen_(labels), nulls_(std::move(nulls)) {}

  // Appends the edits of the text whose first token is `root`, in the order of their bytes. Once there are
  // `runs_from` edits, scalars of one label that follow each other share an edit, from the first to the last.
  Mismatch match(const PathSet& paths, Tokens& tokens, TokenId root, std::vector<Edit>& edits,
                 size_t runs_from = SIZE_MAX);

  // For each token from `root` on: the path that drops or masks it, or PathSet::kNone.
  void label_tokens(const PathSet& paths, Tokens& tokens, TokenId root, std::vector<Label>& labels);

  // Has the path led to a value in any text so far, even if another path took it?
  bool seen(Label label) const { return seen_[label] != 0; }
  // Null, "" or one of the `nulls`.
  bool is_null(Tokens& tokens, const Token& token) const;

 private:
  class Pass;

  // A node of the PathSet that applies to the value at hand.
  struct Active {
    const PathSet::Node* node = nullptr;
    bool doubtful = false;  // reached through Selected::kDoubtful
    bool operator==(const Active&) const = default;
  };

  std::vector<Edit> masked_;    // for label_tokens()
  std::vector<Edit> dropped_;   // the same
  std::vector<Active> active_;  // a stack: those of each value follow those of its parent
  std::vector<uint8_t> seen_;
  std::vector<std::string> nulls_;
};

}  // namespace maskfile::json
