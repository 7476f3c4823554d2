// The copybook gives the fields. The data gives the rest: how records are divided, which code selects which
// redefinition, what the fields hold, and which of them are control totals.
#include "init/copybook/copybook_draft.h"

#include <algorithm>
#include <deque>

#include "base/text.h"
#include "init/choose/proposal.h"
#include "init/copybook/across_kinds.h"
#include "init/copybook/division_search.h"
#include "init/copybook/record_totals.h"
#include "init/copybook/stated_lengths.h"
#include "init/sample.h"
#include "io/files.h"

namespace maskfile::init {
namespace {

using HeldRecords = std::deque<std::string>;

// The first records, fewer and fewer of the later ones, and the last.
HeldRecords sample_records(const RecordFile& file, const RecordDivision& division, size_t width,
                           bool& is_all) {
  const size_t step = std::clamp<size_t>((4 << 20) / width, 10, 5000);
  HeldRecords held;
  std::string last;
  size_t count = 0;
  file.read_all(division, [&](std::string_view record) {
    const bool is_taken = count++ % (size_t{1} << 3 * (held.size() / step)) == 0;
    last = is_taken ? std::string_view() : record;
    if (is_taken) held.emplace_back(record);
    return true;
  });
  if (!last.empty()) held.push_back(last);
  is_all = held.size() == count;
  return held;
}

// Adds records of the rare kinds that the sample missed. False if there are none.
bool add_strangers(const RecordFile& file, const RecordDivision& division, const RecordKinds& found,
                   HeldRecords& held) {
  const size_t had = held.size();
  Arena arena;
  file.read_all(division, [&](std::string_view record) {
    arena.clear();
    const auto takes = [&](const RecordKind& kind) { return is_of_kind(kind, record, file.page(), arena); };
    if (std::ranges::none_of(found.kinds, takes)) held.emplace_back(record);
    return held.size() < had + 2000;
  });
  return held.size() != had;
}

std::string condition_for(const KindDraft& draft) {
  std::vector<std::string> tests;
  for (const CodeTest& test : draft.kind->tests) {
    const std::string field = as_operand(draft.columns.name_of(*test.item));
    std::vector<std::string> codes;
    for (const std::string& code : test.codes) {
      if (!code.empty()) codes.push_back(test.item->number() ? code : text_constant(code));
    }
    std::string is_listed =
        codes.size() == 1 ? concat(field, " = ", codes[0]) : concat(field, " in (", join(codes, ", "), ')');
    if (test.codes.contains(""))
      is_listed =
          codes.empty() ? concat(field, " is null") : concat('(', field, " is null or ", is_listed, ')');
    tests.push_back(std::move(is_listed));
  }
  return join(tests, " and ");
}

void name_layouts(std::vector<KindDraft>& drafts) {
  std::set<std::string> taken;
  for (KindDraft& draft : drafts) {
    std::string stem = draft.kind->name;
    std::ranges::transform(stem, stem.begin(), [](char c) { return c == '-' ? '_' : to_lower(c); });
    if (stem.empty() || !is_letter(stem[0])) stem.insert(0, "record");
    draft.name = stem;
    for (size_t number = 2; !taken.insert(draft.name).second; ++number)
      draft.name = concat(stem, '_', number);
  }
}

void write_kind(const KindDraft& draft, Json& layout) {
  layout.add("columns", draft.columns.json);
  Json mask = Json::object();
  Json keep = Json::array();
  for (size_t id = 0; id < draft.must_stay.size(); ++id) {
    const std::string& name = draft.columns.shape.fields()[id].name;
    const std::optional<Json>& rule = draft.study.choices.fields[id].rule;
    if (draft.totals.find(name) == nullptr) rule ? mask.add(name, *rule) : keep.add(Json::string(name));
  }
  if (!mask.items.empty()) layout.add("mask", std::move(mask));
  if (!keep.items.empty()) layout.add("keep", std::move(keep));
  if (!draft.totals.items.empty()) layout.add("totals", draft.totals);
}

class CopybookDrafter {
 public:
  CopybookDrafter(const DraftRequest& request, copybook::Copybook book)
      : request_(request),
        book_(std::move(book)),
        file_(request),
        division_(find_division(book_.root, file_, request.name)),
        record_length_(division_.kind == RecordDivision::Kind::kOneLength ? division_.length : 0) {}

  FormatDraft run() {
    find_kinds();
    for (const RecordKind& kind : found_.kinds)
      drafts_.push_back(draft_kind(book_, kind, record_length_, file_.page()));
    name_layouts(drafts_);
    align_keys(drafts_);
    mask_places_of_people(drafts_);
    mask_repeated_names(drafts_);
    for (KindDraft& draft : drafts_) keep_stated_lengths(file_.page(), draft);
    find_record_totals(file_, division_, drafts_);
    for (KindDraft& draft : drafts_) replace_unfit_rules(draft);

    FormatDraft result{.warnings = found_.warnings};
    if (file_.encoding() != request_.encoding)
      result.warnings.emplace_back(
          "the file looks like EBCDIC, and is read as IBM037; --encoding names another code page");
    try_on_file(result);
    result.format = write(drafts_);
    for (const KindDraft& draft : drafts_) add_outcome(draft, result);
    return result;
  }

 private:
  void find_kinds() {
    bool is_all = false;
    held_ = sample_records(file_, division_, book_.root.size, is_all);
    // A record that is longer than the file's cannot be among them.
    std::vector<copybook::Item>& records = book_.root.children;
    for (copybook::Item& record : records) {
      if (record_length_ != 0 && record.size > record_length_) record = {.line = record.line, .level = 0};
    }
    remove_cleared_records();
    const FitJudge judge(file_.page(), division_.kind == RecordDivision::Kind::kLines);
    for (int round = 0; round < 3; ++round) {
      found_ = find_record_kinds(book_.root, {held_.begin(), held_.end()}, file_.page(), judge);
      if (is_all || found_.kinds[0].tests.empty() || !add_strangers(file_, division_, found_, held_)) return;
    }
  }

  void remove_cleared_records() {
    std::vector<copybook::Item>& records = book_.root.children;
    std::erase_if(book_.renamings,
                  [&](const copybook::Renaming& renaming) { return records[renaming.record].level == 0; });
    for (copybook::Renaming& renaming : book_.renamings)
      renaming.record -=
          std::ranges::count(std::span(records).first(renaming.record), 0, &copybook::Item::level);
    std::erase_if(records, [](const copybook::Item& record) { return record.level == 0; });
    records[0].redefines = false;
  }

  Json write(std::span<const KindDraft> drafts) const {
    Json root = Json::object();
    root.add("version", Json::count(2));
    root.add("description", Json::string("Drafted by maskfile init from a copybook. Check every rule, and "
                                         "that each kept field is safe to show."));
    root.add("type", Json::string("fixed"));
    if (!file_.encoding().empty()) root.add("encoding", Json::string(file_.encoding()));
    if (record_length_ != 0) root.add("record_length", Json::count(record_length_));
    if (division_.kind == RecordDivision::Kind::kDescriptors) root.add("record_format", Json::string("rdw"));
    const auto located = std::ranges::find_if(
        drafts_, [](const KindDraft& draft) { return !draft.study.choices.locale.empty(); });
    if (located != drafts_.end()) root.add("locale", Json::string(located->study.choices.locale));
    if (drafts[0].kind->tests.empty()) {
      write_kind(drafts[0], root);
      return root;
    }
    Json& layouts = root.add("records", Json::array());
    for (const KindDraft& draft : drafts) {
      Json& layout = layouts.add(Json::object());
      layout.add("name", Json::string(draft.name));
      layout.add("when", Json::string(condition_for(draft)));
      write_kind(draft, layout);
    }
    return root;
  }

  bool compiles(const KindDraft& draft) const {
    try {
      compile_draft(write({&draft, 1}));
      return true;
    } catch (const Error&) {
      return false;
    }
  }

  // A rule that suits a column of a CSV may give no number, or read a field that is in a table.
  void replace_unfit_rules(KindDraft& draft) const {
    KindDraft alone = draft;
    alone.totals = Json::object();
    if (compiles(alone)) return;
    std::vector<FieldChoice>& choices = draft.study.choices.fields;
    for (size_t id = 0; id < choices.size(); ++id) {
      for (FieldChoice& choice : alone.study.choices.fields) choice.rule.reset();
      std::optional<Json>& rule = alone.study.choices.fields[id].rule = choices[id].rule;
      if (!rule || compiles(alone)) continue;
      rule = Json::string(choices[id].algorithm);
      if (compiles(alone)) {
        choices[id].rule = Json::object();
        choices[id].rule->add("algorithm", *rule);
        choices[id].rule->add("on_invalid",
                              Json::string(draft.columns.shape.fields()[id].number ? "integer" : "redact"));
      } else {
        scramble_field(draft.columns.shape.fields()[id], choices[id].reason, choices[id]);
      }
    }
  }

  void try_on_file(FormatDraft& result) {
    const Plan plan = compile_draft(write(drafts_));
    if (!file_.can_read_all()) {
      result.warnings.emplace_back("a long pipe cannot be read twice, so only its start was studied");
      return;
    }
    try {
      Tally tally;
      run_job({.plan = plan, .input = *file_.open(), .input_name = request_.name, .limits = request_.limits},
              tally);
      remove_unused_fallbacks(plan, tally);
    } catch (const Error& error) {
      result.flaw = error;
    }
  }

  // With a fallback a rule cannot be reversed, so those go that this file and any key can do without.
  void remove_unused_fallbacks(const Plan& plan, const Tally& tally) {
    for (TargetId id = 0; id < plan.file.targets.size(); ++id) {
      const Target& target = plan.file.targets[id];
      const ValueCounts& counts = tally.targets[id];
      const bool is_sure = plan.rules[id].restores_some || plan.rules[id].algorithm == "noise";
      if (target.action != Target::Action::kMask || counts.fallbacks != 0 || counts.masked == 0 || !is_sure)
        continue;
      KindDraft& draft = drafts_[target.layout];
      const std::vector<mainframe::Field>& fields = draft.columns.shape.fields();
      const auto field = std::ranges::find(fields, target.field.name, &mainframe::Field::name);
      if (plan.rules[id].algorithm == "noise" && !field->number) continue;
      std::erase_if(draft.study.choices.fields[field - fields.begin()].rule->items,
                    [](const Json& member) { return member.key == "on_invalid"; });
    }
  }

  static void add_outcome(const KindDraft& draft, FormatDraft& result) {
    for (size_t id = 0; id < draft.must_stay.size(); ++id) {
      const FieldChoice& choice = draft.study.choices.fields[id];
      const bool is_listed = std::ranges::any_of(result.fields, [&choice](const FieldChoice& other) {
        return other.name == choice.name && other.algorithm == choice.algorithm;
      });
      if (draft.totals.find(choice.name) == nullptr && !is_listed) result.fields.push_back(choice);
      const auto [origin, item] = draft.columns.sources[id];
      if (origin != KindColumns::Origin::kUnexplained) continue;
      result.has_gaps = true;
      result.flaw =
          Error(Status::kData,
                concat("could not work out which redefinition of ", mention(*item), " holds in the layout ",
                       in_quotes(draft.name),
                       ", so those bytes are blanked; give each kind of record a layout with a \"when\""));
    }
  }

  const DraftRequest& request_;
  copybook::Copybook book_;
  RecordFile file_;
  RecordDivision division_;
  size_t record_length_;
  HeldRecords held_;
  RecordKinds found_;
  std::vector<KindDraft> drafts_;
};

}  // namespace

copybook::Copybook load_copybook(const std::string& path) {
  return copybook::read_copybook(read_small_file(path, "copybook", 16 << 20), printable(path));
}

FormatDraft draft_from_copybook(const DraftRequest& request, copybook::Copybook book) {
  return CopybookDrafter(request, std::move(book)).run();
}

}  // namespace maskfile::init
