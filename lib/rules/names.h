#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "api/algorithm.h"
#include "json/mistakes.h"

// What a rule's name means. A named rule may build on another and override its options, so one definition is
// gathered from several places, and each piece remembers the named rules that led to it. That trail tells
// which folder a path is relative to, finds circles, and lets a named rule use the algorithm that it shadows.
namespace maskfile::rules {

inline constexpr size_t kMaxNesting = 32;

struct Trail {
  const Json& named_rule;
  std::shared_ptr<const Trail> outer;
};

// A piece of a format file, and how it was reached.
struct Piece {
  const Json* json = nullptr;
  std::shared_ptr<const Trail> trail;  // null in a field's own rule

  Piece item(const Json& inner) const { return {&inner, trail}; }
};

// A rule with its names followed to the end: an algorithm, or else a list of rules.
struct Definition {
  const Algorithm* algorithm = nullptr;
  Piece core;                  // the list, or the rule that names the algorithm
  std::vector<Piece> members;  // all but `algorithm` and those that were overridden
  std::string_view name;       // the first that was followed

  const Piece* find(std::string_view key) const;
};

class Names {
 public:
  Names(const Algorithms& algorithms, const Json* named_rules, Mistakes& mistakes);

  // Nothing after a mistake.
  std::optional<Definition> resolve(Piece rule);
  // The named rule as it is met from outside any other.
  static Piece enter(const Json& named_rule) { return enter(named_rule, nullptr); }
  bool was_used(const Json& named_rule) const { return used_.contains(&named_rule); }

 private:
  static Piece enter(const Json& named_rule, std::shared_ptr<const Trail> outer);
  const Json* name_in(const Json& rule);
  bool may_enter(const Json& named_rule, const Piece& from);
  void report_unknown(const Json& name);

  const Algorithms& algorithms_;
  Mistakes& mistakes_;
  std::map<std::string_view, const Json*> named_rules_;
  std::set<const Json*> used_;
};

}  // namespace maskfile::rules
