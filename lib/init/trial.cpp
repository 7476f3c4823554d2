#include "init/trial.h"

#include <algorithm>
#include <atomic>
#include <map>

#include "base/text.h"
#include "engine/chunk_observer.h"

namespace maskfile::init {
namespace {

class ChangeCounter final : public Observer {
 public:
  bool see(const SeenRecord& record) override {
    for (const SeenField& seen : record.fields) {
      if (seen.fate == SeenField::Fate::kMasked && seen.result != seen.field.value) ++changes[seen.target];
    }
    return true;
  }

  std::map<TargetId, uint64_t> changes;
};

// Looks in the kept fields for what the survey would have looked for, on all cores.
class KeptValueWatch final : public ChunkObserver {
 public:
  KeptValueWatch(size_t longest, std::atomic<bool>& is_surprised)
      : longest_(longest), is_surprised_(is_surprised) {}

  void before_turn(const ObservedChunk& observed) override {
    for (RecordId id = 0; id < observed.chunk.records.size() && !is_surprised_; ++id) {
      if (observed.chunk.records[id].state != RecordState::kLive) continue;
      fields_.clear();
      observed.reader.list(id, fields_);
      above_.resize(fields_.size());
      for (size_t i = 0; i < fields_.size(); ++i) {
        const std::string_view value = fields_[i].value;
        if (fields_[i].target != kNoTarget || differ_only_in_digits(value, above_[i])) continue;
        above_[i] = value;
        if (std::ranges::all_of(value, is_digit)) continue;
        if (value.size() > longest_ || holds_sure_identifier(value)) is_surprised_ = true;
      }
    }
    above_.clear();
  }
  void in_turn(const ObservedChunk& /*observed*/) override {
    if (is_surprised_) throw Error(Status::kData, "the file is not all like its start");
  }

 private:
  // As times do. Such a value is no surprise after the other, and searching them all would be slow.
  static bool differ_only_in_digits(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return x == y || (is_digit(x) && is_digit(y)); });
  }

  size_t longest_;
  std::atomic<bool>& is_surprised_;
  std::vector<ListedField> fields_;
  std::vector<std::string_view> above_;  // the last value in the chunk that was searched, by position
};

void give_way(Proposal& proposal, const std::vector<Proposal>& alternative) {
  Proposal next = alternative[0];
  proposal = std::move(next);
}

// These rules are slow and take any text, so they would show nothing. But a template needs the names.
bool shows_nothing(const Json& rule, bool has_templates) {
  const Json* algorithm = rule.find("algorithm");
  if (algorithm == nullptr) return false;
  return algorithm->text == "free_text" ||
         (!has_templates && is_among(algorithm->text, "first_name last_name full_name street") &&
          rule.find("on_invalid") == nullptr && rule.find("max_length") == nullptr);
}

void spare_slow_rules(Json& value, bool has_templates) {
  if (shows_nothing(value, has_templates)) {
    const std::string key = value.key;
    const Json* when = value.find("when");
    Json blank = Json::object();
    if (when != nullptr) blank.add(*when);
    blank.add("algorithm", Json::string("blank"));
    value = std::move(blank);
    value.key = key;
  }
  for (Json& item : value.items) spare_slow_rules(item, has_templates);
}

}  // namespace

std::vector<Trial::Outcome> Trial::outcomes_of(const Plan& plan, const Tally& tally) const {
  std::map<std::pair<size_t, std::string_view>, FieldDraft*> fields;
  for (size_t id = 0; id < layouts_.size(); ++id) {
    for (FieldDraft& field : layouts_[id].fields)
      fields.emplace(std::pair(id, std::string_view(field.name)), &field);
  }
  std::vector<Outcome> outcomes(plan.file.targets.size());
  for (TargetId id = 0; id < std::min(outcomes.size(), tally.targets.size()); ++id) {
    const Target& target = plan.file.targets[id];
    const auto found = fields.find({target.layout, target.field.name});
    if (found != fields.end())
      outcomes[id] = {found->second, tally.targets[id].masked, tally.targets[id].fallbacks};
  }
  return outcomes;
}

std::vector<Trial::Outcome> Trial::run_start() const {
  const Plan plan = compile_draft(write_());
  Tally tally;
  ChangeCounter counter;
  sample_.run_start(plan, tally, counter);
  std::vector<Outcome> outcomes = outcomes_of(plan, tally);
  for (const auto& [id, count] : counter.changes) outcomes[id].changed = count;
  std::erase_if(outcomes, [](const Outcome& outcome) { return outcome.field == nullptr; });
  return outcomes;
}

void Trial::reconsider() {
  const auto has_alternative = [](const FieldDraft& field) {
    return !field.proposal.if_invalid.empty() || !field.proposal.if_unchanged.empty();
  };
  bool goes_on = true;
  while (goes_on && std::ranges::any_of(layouts_, [&](const LayoutDraft& layout) {
           return std::ranges::any_of(layout.fields, has_alternative);
         })) {
    goes_on = false;
    for (const Outcome& outcome : run_start()) {
      Proposal& proposal = outcome.field->proposal;
      const bool fails = 4 * outcome.invalid > outcome.values && !proposal.if_invalid.empty();
      const bool is_idle = outcome.values != 0 && outcome.changed == 0 && !proposal.if_unchanged.empty() &&
                           !outcome.field->profile().holds_identifier;
      if (fails || is_idle) give_way(proposal, fails ? proposal.if_invalid : proposal.if_unchanged);
      goes_on = goes_on || fails || is_idle;
    }
  }
}

void Trial::remove_needless_on_invalid(const std::vector<Outcome>& outcomes) {
  for (const Outcome& outcome : outcomes) {
    if (outcome.field == nullptr) continue;
    Proposal& proposal = outcome.field->proposal;
    if (outcome.invalid != 0) {
      proposal.reason += "; some values do not fit the rule";
      proposal.unsure(10 * outcome.invalid > outcome.values);
    } else if (!proposal.always_needs_on_invalid && proposal.algorithm != "json") {
      proposal.on_invalid = {};
    }
  }
}

void Trial::run_whole() {
  const Plan plan = compile_draft(write_());
  Tally tally;
  sample_.run(plan, tally);
  remove_needless_on_invalid(outcomes_of(plan, tally));
}

std::optional<uint64_t> Trial::confirm_whole() {
  size_t longest = 0;
  for (const LayoutDraft& layout : layouts_) {
    for (const FieldDraft& field : layout.fields) {
      if (!field.is_masked() && field.surveyed != nullptr)
        longest = std::max(longest, field.profile().longest);
    }
  }
  const std::vector<Outcome> at_start = run_start();
  // Without its `on_invalid` a rule is quicker, and a value that needs it is a surprise either way.
  for (const Outcome& outcome : at_start) {
    if (outcome.invalid == 0) remove_needless_on_invalid({outcome});
  }
  Json format = write_();
  spare_slow_rules(format, to_text(format).find("\"template\"") != std::string::npos);
  const Plan plan = compile_draft(format);
  Tally tally;
  std::atomic<bool> is_surprised = false;
  try {
    sample_.run_watched(plan, tally,
                        [&] { return std::make_unique<KeptValueWatch>(2 * longest + 16, is_surprised); });
  } catch (const Error& error) {
    if (error.status() != Status::kData) throw;
    return std::nullopt;
  }
  const std::vector<Outcome> outcomes = outcomes_of(plan, tally);
  for (const Outcome& outcome : outcomes) {
    if (outcome.field == nullptr || outcome.field->surveyed == nullptr) continue;
    const auto before = std::ranges::find(at_start, outcome.field, &Outcome::field);
    const bool has_new_faults = outcome.invalid != 0 && (before == at_start.end() || before->invalid == 0);
    if (has_new_faults || (outcome.values != 0 && outcome.field->profile().values == 0)) return std::nullopt;
  }
  remove_needless_on_invalid(outcomes);
  return tally.records.read();
}

}  // namespace maskfile::init
