#include "sets/loading/key_checks.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace maskfile::sets {
namespace {

using Fate = WatchedField::Fate;

// A rule as a text that is the same for two spellings of it: named rules are written out, members sorted, and
// notes for people left out.
class RuleSpeller {
 public:
  explicit RuleSpeller(const TableText& table) : named_(table.format().find("rules")) {}

  std::string spell(const Json& rule) {
    if (rule.is_array()) return spell_items(rule);
    std::map<std::string, std::string> members;
    gather(rule, members);
    std::string text;
    for (const auto& [key, value] : members) text += concat(key, '=', value, ';');
    return concat('{', text, '}');
  }

 private:
  std::string spell_items(const Json& list) {
    std::string text;
    for (const Json& item : list.items) text += spell(item);
    return concat('[', text, ']');
  }

  void gather(const Json& rule, std::map<std::string, std::string>& members) {
    for (const Json& member : rule.items) {
      if (member.key != "algorithm" && member.key != "description" && member.key != "optional")
        members.emplace(member.key, spell(member));
    }
    const Json* name = rule.is_object() ? rule.find("algorithm") : &rule;
    if (name == nullptr) return;
    const Json* named = named_ != nullptr ? named_->find(name->text) : nullptr;
    // A named rule may go by the name of the algorithm that it is built on.
    if (named == nullptr || std::ranges::count(open_, named) != 0 || ++steps_ > kMostSteps) {
      members.emplace("", name->text);
      return;
    }
    open_.push_back(named);
    named->is_array() ? void(members.emplace("", spell_items(*named))) : gather(*named, members);
    open_.pop_back();
  }

  static constexpr size_t kMostSteps = 1000;

  const Json* named_;
  std::vector<const Json*> open_;
  size_t steps_ = 0;
};

std::string text_at(const TableText& table, std::string_view key) {
  const Json* value = table.format().find(key);
  return value != nullptr ? value->text : "";
}

bool masks_alike(const TableText& child, const WatchedField& own, const TableText& parent,
                 const WatchedField& theirs) {
  if (own.fate != theirs.fate || own.fate != Fate::kMasked) return own.fate == theirs.fate;
  return RuleSpeller(child).spell(own.rule) == RuleSpeller(parent).spell(theirs.rule) &&
         (text_at(child, "rules") == text_at(parent, "rules")) &&
         (!own.traits.may_merge || text_at(child, "locale") == text_at(parent, "locale"));
}

std::optional<size_t> place_of(const TableText& table, const FieldList& fields, const std::string& name) {
  for (size_t at = 0; at < fields.size(); ++at) {
    if (equal_ignoring_case(table.watched()[fields[at]].spelling, name)) return at;
  }
  return std::nullopt;
}

// False if the field's fate is a mistake already.
bool check_fate(const TableText& table, const WatchedField& field, const std::string& where,
                Mistakes& mistakes) {
  if (field.fate == Fate::kKept || field.fate == Fate::kMasked) return true;
  mistakes.add(where,
               concat(in_quotes(concat(table.name(), '.', field.spelling)),
                      field.fate == Fate::kRemoved
                          ? " is dropped or totalled, so nothing can be joined by it; mask or keep it"
                          : " may be a field that is masked by its position; spell it the same way there"));
  return false;
}

}  // namespace

void check_key(const TableText& table, const FieldList& key, Mistakes& mistakes) {
  for (const size_t part : key) {
    const WatchedField& field = table.watched()[part];
    if (!check_fate(table, field, field.where, mistakes) || field.fate == Fate::kKept) continue;
    // All the dates of one patient move together, so (patient, day) stays distinct.
    const bool moves_with_key = field.traits.shifts && !field.reads.empty() &&
                                std::ranges::all_of(field.reads, [&](const std::string& name) {
                                  return place_of(table, key, name).has_value();
                                });
    if (moves_with_key || (!field.traits.may_merge && field.reads.empty())) continue;
    mistakes.add(field.where,
                 concat("the rule of ", in_quotes(field.spelling), " is not one-to-one, so two keys could ",
                        "become the same; use one that is, such as \"integer\", \"fpe\" or \"uuid\""));
  }
}

void check_reference(const std::vector<TableText>& tables, const StatedReference& stated,
                     Mistakes& mistakes) {
  const Reference& reference = stated.reference;
  const TableText& child = tables[reference.child];
  const TableText& parent = tables[reference.parent];
  const std::string where = stated.where->path();
  for (size_t at = 0; at < reference.fields.size(); ++at) {
    const WatchedField& own = child.watched()[reference.fields[at]];
    const WatchedField& theirs = parent.watched()[reference.parent_fields[at]];
    if (!check_fate(parent, theirs, where, mistakes) || !check_fate(child, own, where, mistakes)) continue;
    const std::string target = in_quotes(concat(parent.name(), '.', theirs.spelling));
    const auto is_stranger = [&](const std::string& name) {
      const std::optional<size_t> place = place_of(parent, reference.parent_fields, name);
      return !place || place != place_of(child, reference.fields, name);
    };
    if (!masks_alike(child, own, parent, theirs)) {
      mistakes.add(where,
                   concat(in_quotes(own.spelling), " is ", own.fate == Fate::kKept ? "kept" : "masked",
                          ", but ", target, " is ", theirs.fate == Fate::kKept ? "kept" : "masked",
                          own.fate == theirs.fate ? " by another rule" : "",
                          ", so their values would no longer match; list the field only in \"references\", "
                          "and give all that it refers to one rule"));
    } else if (const auto other = std::ranges::find_if(theirs.reads, is_stranger);
               other != theirs.reads.end()) {
      mistakes.add(where,
                   concat("the rule of ", target, " reads the field ", in_quotes(*other),
                          ", so it would give other results here; use a rule that reads no other field"));
    }
  }
}

}  // namespace maskfile::sets
