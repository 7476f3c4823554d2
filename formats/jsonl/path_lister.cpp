#include "formats/jsonl/path_lister.h"

#include "json/lookup.h"

namespace maskfile::jsonl {

static_assert(json::PathSet::kNone == kNoTarget);

void PathLister::list(const json::PathSet& paths, json::TokenId root, std::vector<ListedField>& fields) {
  root_ = root;
  matcher_.label_tokens(paths, tokens_, root, targets_);
  list_beneath(root, fields);
}

void PathLister::list_beneath(json::TokenId parent, std::vector<ListedField>& fields) {
  const size_t name_size = name_.size();
  const size_t label_size = label_.size();
  for (json::TokenId id = parent + 1; id < tokens_[parent].next; id = tokens_[id].next) {
    const json::Token& token = tokens_[id];
    json::append_step(tokens_, parent, id, name_);
    json::append_safe_step(tokens_, parent, id, parent == root_, label_);
    if (token.next != id + 1) {
      list_beneath(id, fields);
    } else {
      const bool is_null = token.is_container() || matcher_.is_null(tokens_, token);
      const std::string_view name = texts_.store(name_);
      fields.push_back({name,
                        label_ == name ? name : texts_.store(label_),
                        is_null ? std::string_view() : tokens_.text(token),
                        {token.text_begin(), token.text_end()},
                        targets_[id - root_]});
    }
    name_.resize(name_size);
    label_.resize(label_size);
  }
}

}  // namespace maskfile::jsonl
