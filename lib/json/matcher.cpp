// Matching runs all the paths of a layout at once, as an automaton: going down the tokens, it carries the
// nodes of the PathSet that are still active, and what the paths that have ended decided for everything
// beneath them. Where no node is active and the decision is to keep or drop, a whole subtree is passed over.
//
// The precedence is: drop, then mask, then keep. Of two masks the one with more steps applies, then the one
// that ends on the deeper value, then the one of higher rank, then the one listed first.
//
// A repeated key can make a selector both hold and fail. Whoever reads the output may take either reading, so
// such an element is masked or dropped but not kept, and is refused where the readings have different masks.

#include "json/matcher.h"

#include <algorithm>

#include "json/lookup.h"

namespace maskfile::json {
namespace {

constexpr Fault kObjectDue{"the path needs an object where the JSON has something else",
                           "correct the path, or mask the whole value with a shorter one"};
constexpr Fault kArrayDue{"the path needs an array where the JSON has something else",
                          "correct the path, or mask the whole value with a shorter one"};
constexpr Fault kTwoReadings{"the selector finds several values that disagree, so two rules could apply",
                             "remove the repeated key from the data, or give both paths one rule"};

}  // namespace

class Matcher::Pass {
 public:
  Pass(Matcher& matcher, const PathSet& paths, Tokens& tokens, std::vector<Edit>& edits,
       std::vector<Edit>* dropped = nullptr, size_t runs_from = SIZE_MAX)
      : matcher_(matcher),
        active_(matcher.active_),
        paths_(paths),
        tokens_(tokens),
        edits_(edits),
        dropped_(dropped),
        runs_from_(runs_from) {}

  Mismatch run(TokenId root) {
    active_.assign(1, {&paths_[PathSet::kRoot]});
    visit(root, 0, {});
    return mismatch_;
  }

 private:
  static constexpr Label kNone = PathSet::kNone;

  // What has been decided for a value and everything beneath it.
  struct Cover {
    Label mask = kNone;
    uint32_t steps = 0;     // of the mask's path
    bool doubtful = false;  // the mask came through Selected::kDoubtful
    bool kept = false;
    bool dropped = false;
    bool named = false;  // some path goes through the value's key, so it may be null or empty
  };

  // The value's active nodes are those from `first` on. Returns whether it is dropped.
  bool visit(TokenId id, size_t first, Cover cover) {
    const Token& token = tokens_[id];
    if (first != active_.size()) {
      apply_endings(id, first, cover);
      // One report is enough, and what lies beneath could not have been listed.
      if (!cover.dropped && !has_due_shape(token, first)) return false;
      if (cover.dropped && !goes_on(first)) return true;
      if (token.is_container()) start_descents(first);
    }
    if (token.next != id + 1) {
      visit_children(id, first, cover);
    } else if (cover.dropped) {
      return true;
    } else if (cover.mask != kNone) {
      if (!token.is_container() && (edits_.size() < runs_from_ || !extend_run(cover.mask, id)))
        edits_.push_back({cover.mask, id, token.text_begin(), token.text_end()});
    } else if (!cover.kept && !mismatch_.unlisted) {
      if (!cover.named || !(token.is_container() || matcher_.is_null(tokens_, token)))
        mismatch_.unlisted = id;
    }
    return cover.dropped;
  }

  [[gnu::noinline]] bool extend_run(Label label, TokenId id) {
    Edit& last = edits_.back();
    if (last.label != label) return false;
    TokenId before = id - 1;
    while (tokens_[before].is_container()) --before;
    if (tokens_[before].text_end() != last.end) return false;
    last.end = tokens_[id].text_end();
    return true;
  }

  void apply_endings(TokenId id, size_t first, Cover& cover) {
    const Active* best = nullptr;
    size_t masks = cover.mask == kNone ? 0 : 1;
    for (size_t i = first; i < active_.size(); ++i) {
      const PathSet::Node& node = *active_[i].node;
      cover.named |= !node.descends;
      cover.kept |= node.keeps && !active_[i].doubtful;
      cover.dropped |= !node.drops.empty();
      for (const Label label : node.drops) {
        matcher_.seen_[label] = 1;
        if (dropped_ != nullptr) dropped_->push_back({label, id});
      }
      for (const Label label : node.masks) matcher_.seen_[label] = 1;
      if (node.masks.empty()) continue;
      ++masks;
      if (best == nullptr || outranks(node, *best->node)) best = &active_[i];
    }
    if (best == nullptr) return;
    if (best->node->steps >= cover.steps) {
      cover.mask = best->node->masks.front();
      cover.steps = best->node->steps;
      cover.doubtful = best->doubtful;
    }
    if (cover.doubtful && masks > 1 && !cover.dropped) report(kTwoReadings, cover.mask);
  }

  static bool outranks(const PathSet::Node& a, const PathSet::Node& b) {
    return a.rank != b.rank ? a.rank > b.rank : a.masks.front() < b.masks.front();
  }

  bool has_due_shape(const Token& token, size_t first) {
    for (size_t i = first; i < active_.size(); ++i) {
      const PathSet::Node& node = *active_[i].node;
      Label object_due = token.kind == Kind::kObject ? kNone : node.needs_object;
      if (!token.is_container()) object_due = std::min(object_due, node.needs_container);
      const Label array_due = token.kind == Kind::kArray ? kNone : node.needs_array;
      if (object_due == kNone && array_due == kNone) continue;
      if (matcher_.is_null(tokens_, token)) return true;
      report(object_due < array_due ? kObjectDue : kArrayDue, std::min(object_due, array_due));
      return false;
    }
    return true;
  }

  bool goes_on(size_t first) const {
    return std::any_of(active_.begin() + first, active_.end(),
                       [](const Active& active) { return active.node->goes_on; });
  }

  void start_descents(size_t first) {
    for (size_t i = first, end = active_.size(); i < end; ++i) {
      if (active_[i].node->any_depth == kNone) continue;
      const Active descent{&paths_[active_[i].node->any_depth], active_[i].doubtful};
      if (std::find(active_.begin() + first, active_.end(), descent) == active_.end())
        active_.push_back(descent);
    }
  }

  [[gnu::flatten]] void visit_children(TokenId parent, size_t first, Cover cover) {
    const size_t end = active_.size();
    const bool settled = cover.dropped || (cover.kept && cover.mask == kNone);
    if (settled && first == end) return;

    const bool in_object = tokens_[parent].kind == Kind::kObject;
    cover.named = cover.named && !in_object;
    // Often one node looks for a few keys, and nothing happens to the other members.
    const PathSet::Node* sole = settled && in_object && end - first == 1 ? active_[first].node : nullptr;
    const auto may_matter = [&](const Token& child) {
      return sole == nullptr || (sole->descends && child.is_container()) ||
             sole->initials[tokens_.key_initial(child)];
    };
    size_t index = 0;
    tokens_.for_children(parent, may_matter, [&](TokenId id) {
      const Token& child = tokens_[id];
      const std::string_view key = in_object && first != end ? tokens_.key(child) : std::string_view();
      for (size_t i = first; i < end; ++i) {
        const Active from = active_[i];
        if (from.node->descends && child.is_container()) active_.push_back(from);
        in_object ? enter_member(from, key) : enter_element(from, id, index);
      }
      if ((!settled || active_.size() != end) && visit(id, end, cover) && !cover.dropped)
        leave_out(parent, id);
      active_.resize(end);
      ++index;
    });
  }

  void enter_member(const Active& from, std::string_view key) {
    const PathSet::NodeId next = from.node->after_key(key);
    if (next != kNone) active_.push_back({&paths_[next], from.doubtful});
    for (const PathSet::Edge& edge : from.node->wildcards) {
      if (edge.step.takes_key(key)) active_.push_back({&paths_[edge.to], from.doubtful});
    }
  }

  void enter_element(const Active& from, TokenId element, size_t index) {
    for (const PathSet::Edge& edge : from.node->elements) {
      const Selected selected = selects(tokens_, edge.step, element, index);
      if (selected == Selected::kNo) continue;
      active_.push_back({&paths_[edge.to], from.doubtful || selected == Selected::kDoubtful});
    }
  }

  // A child takes the comma before it; or the one after it, if nothing before it stays.
  void leave_out(TokenId parent, TokenId id) {
    const Token& child = tokens_[id];
    Edit* last = !edits_.empty() && edits_.back().label == Edit::kDrop ? &edits_.back() : nullptr;
    const bool leads = id == parent + 1 || (last != nullptr && last->end == child.lead);
    const uint32_t begin = leads ? child.lead : tokens_.end_before(child);
    if (last == nullptr || last->end != begin) last = &edits_.emplace_back(Edit{.begin = begin});
    last->end = leads && child.next != tokens_[parent].next ? tokens_[child.next].lead : child.end;
  }

  void report(const Fault& fault, Label label) {
    if (mismatch_.fault != nullptr) return;
    mismatch_.fault = &fault;
    mismatch_.label = label;
  }

  Matcher& matcher_;
  std::vector<Active>& active_;
  const PathSet& paths_;
  Tokens& tokens_;
  std::vector<Edit>& edits_;
  std::vector<Edit>* dropped_;  // if set, gets the value at which each drop path ends
  size_t runs_from_;
  Mismatch mismatch_;
};

Mismatch Matcher::match(const PathSet& paths, Tokens& tokens, TokenId root, std::vector<Edit>& edits,
                        size_t runs_from) {
  return Pass(*this, paths, tokens, edits, nullptr, runs_from).run(root);
}

void Matcher::label_tokens(const PathSet& paths, Tokens& tokens, TokenId root, std::vector<Label>& labels) {
  masked_.clear();
  dropped_.clear();
  Pass(*this, paths, tokens, masked_, &dropped_).run(root);
  labels.assign(tokens[root].next - root, PathSet::kNone);
  for (const Edit& edit : masked_) {
    if (edit.label != Edit::kDrop) labels[edit.token - root] = edit.label;
  }
  TokenId covered = root;  // a drop inside another adds nothing
  for (const Edit& edit : dropped_) {
    if (edit.token < covered) continue;
    covered = tokens[edit.token].next;
    std::fill(labels.begin() + (edit.token - root), labels.begin() + (covered - root), edit.label);
  }
}

bool Matcher::is_null(Tokens& tokens, const Token& token) const {
  if (token.kind != Kind::kString) return token.kind == Kind::kNull;
  return token.text_begin() == token.text_end() ||
         std::any_of(nulls_.begin(), nulls_.end(),
                     [&](const std::string& null) { return tokens.has_text(token, null); });
}

}  // namespace maskfile::json
