// The rules come from the study that `init` makes of any table. Three things are added here. A number must
// get a number that fits. A group such as a date's year, month and day is masked as the one value that it is.
// And bytes that have a second name, through REDEFINES or RENAMES, are masked if either name calls for it.
#include "init/copybook/kind_draft.h"

#include <algorithm>

#include "base/text.h"
#include "init/copybook/split_values.h"

namespace maskfile::init {
namespace {

using copybook::Item;
using mainframe::Field;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) != 0;
}

Json& start_rule(std::string_view algorithm, FieldChoice& choice) {
  choice.algorithm = algorithm;
  choice.rule = Json::object();
  choice.rule->add("algorithm", Json::string(algorithm));
  return *choice.rule;
}

void remove_members(Json& rule, std::initializer_list<std::string_view> keys) {
  std::erase_if(rule.items, [keys](const Json& member) { return is_one_of(member.key, keys); });
}

// Signed, with cents, and too long for a rate.
bool has_picture_of_money(const Field& field) {
  return field.number && field.number->picture.is_signed && field.number->picture.scale == 2 &&
         field.number->picture.size > 5;
}

// A picture such as 99PPP holds only whole thousands.
Json rounded_to_picture(Json rule, const Picture& picture) {
  Json rounding = Json::object();
  rounding.add("algorithm", Json::string("bucket"));
  rounding.add("size", Json::number(concat('1', std::string(-picture.scale, '0'))));
  Json chain = Json::object();
  chain.add("algorithm", Json::string("chain"));
  Json& steps = chain.add("steps", Json::array());
  rule.key.clear();
  steps.add(std::move(rule));
  steps.add(std::move(rounding));
  return chain;
}

bool is_all_display(const Item& item) {
  const std::optional<NumberStorage> number = item.number();
  return item.occurs == 0 && (!number || (number->usage == Usage::kZoned && !number->picture.is_signed)) &&
         std::ranges::all_of(item.children, is_all_display);
}

bool overlaps(const Field& view, size_t offset, size_t width) {
  return view.offset < offset + width && offset < view.offset + view.width;
}

class KindDrafter {
 public:
  KindDrafter(const copybook::Copybook& book, const RecordKind& kind, size_t record_length,
              const mainframe::CodePage& page)
      : book_(book), kind_(kind), record_length_(record_length), page_(page) {}

  KindDraft run() {
    study();
    if (choose_wholes()) study();
    const std::vector<Field>& fields = draft_.columns.shape.fields();
    for (size_t id = 0; id < fields.size(); ++id) adjust(id);
    mask_split_values(book_.root, kind_, page_, draft_);
    mask_shared_bytes();
    for (size_t id = 0; id < fields.size(); ++id) {
      if (fields[id].number) fit_to_number(*fields[id].number, choices()[id]);
    }
    return std::move(draft_);
  }

 private:
  std::vector<FieldChoice>& choices() { return draft_.study.choices.fields; }

  void study() {
    KindColumns columns = write_columns(book_.root, kind_, wholes_, record_length_);
    ColumnStudy found = study_columns(columns.shape, kind_, page_);
    draft_ = {.columns = std::move(columns), .study = std::move(found)};
  }

  bool must_stay(size_t id) const {
    const Item* item = draft_.columns.sources[id].item;
    return draft_.columns.shape.fields()[id].counts_items ||
           std::ranges::count(kind_.tests, item, &CodeTest::item) != 0;
  }

  bool any_column_in(const Field& view, const auto& holds) const {
    return std::ranges::any_of(draft_.columns.shape.fullest(), [&](const mainframe::Placement& placement) {
      return overlaps(view, placement.offset, placement.width) && holds(placement.field);
    });
  }

  // Short groups, each with the name under which it would be one value.
  void find_groups(const Item& group, std::vector<std::pair<const Item*, const Item*>>& found) const {
    constexpr size_t kLongestWhole = 34;
    for (const Alternatives area : areas_of(group)) {
      const Item* item = area.size() == 1 ? area.data() : kind_.chosen.at(area.data());
      if (item == nullptr || item->picture) continue;
      if (item->level > 1 && item->children.size() > 1 && item->size <= kLongestWhole &&
          std::ranges::all_of(item->children, is_all_display)) {
        const bool is_view = std::ranges::count(kind_.sharers, area.data()) != 0 && area[0].picture &&
                             area[0].size == item->total_size() && item->occurs == 0;
        found.emplace_back(item, is_view ? area.data() : item);
      }
      find_groups(*item, found);
    }
  }

  bool choose_wholes() {
    std::vector<std::pair<const Item*, const Item*>> groups;
    find_groups(book_.root, groups);
    std::vector<Field> views;
    views.reserve(groups.size());
    for (const auto& [group, named] : groups) views.push_back(field_of(*named));
    const ColumnStudy found = study_views(views, kind_, draft_.columns.shape.steady_width(), page_);
    bool has_chosen = false;
    for (size_t id = 0; id < groups.size(); ++id) {
      const FieldChoice& choice = found.choices.fields[id];
      if (!choice.rule || any_column_in(views[id], [&](size_t field) { return must_stay(field); })) continue;
      const bool is_one_value =
          choice.algorithm.starts_with("date_") ||
          (is_one_of(choice.algorithm, {"us_ssn", "card", "phone", "iban", "aba_routing"}) &&
           !choice.is_unsure);
      const bool would_stay =
          !any_column_in(views[id], [&](size_t field) { return choices()[field].rule.has_value(); });
      if (!is_one_value && (choice.is_unsure || !would_stay)) continue;
      const auto [group, named] = groups[id];
      has_chosen = true;
      wholes_.insert(group);
      if (named == group) continue;
      kind_.chosen[named] = named;
      *std::ranges::find(kind_.sharers, named) = group;
    }
    return has_chosen;
  }

  void adjust(size_t id) {
    const auto [origin, item] = draft_.columns.sources[id];
    FieldChoice& choice = choices()[id];
    const Field& field = draft_.columns.shape.fields()[id];
    const bool is_filler = item == nullptr || item->name.empty();
    const bool is_constant = item != nullptr && is_filler && item->initial_value.size() == 1 &&
                             item->initial_value[0].first.size() == field.width;
    draft_.must_stay.push_back(must_stay(id));
    if (must_stay(id) || (is_constant && choice.is_unsure)) {
      choice = {field.name};
    } else if (origin == KindColumns::Origin::kUnexplained) {
      set_rule("blank", "no description in the copybook fits these bytes", choice);
    } else if (is_filler && !field.number &&
               (!draft_.study.has_values[id] || draft_.study.has_control_bytes[id])) {
      set_rule("blank", "nothing says what a FILLER may hold", choice);
    } else if (draft_.study.has_control_bytes[id] && field.width > 2) {
      set_rule("blank", "it holds bytes that are no text", choice);
    } else if (!choice.rule && has_picture_of_money(field)) {
      set_rule("noise", "its picture is that of a sum of money", choice);
    }
  }

  static void add_views(const Item& item, std::vector<Field>& views, const Item* table = nullptr) {
    if (table == nullptr && item.occurs != 0) table = &item;
    for (const Item& child : item.children) add_views(child, views, table);
    if (!item.picture || item.name.empty()) return;
    const size_t count = table != nullptr ? std::min<size_t>(table->occurs, 100) : 1;
    for (size_t i = 0; i < count; ++i) {
      views.push_back(field_of(item));
      if (table != nullptr) views.back().offset += i * table->size;
    }
  }

  std::vector<Field> other_names() const {
    std::vector<Field> views;
    for (const Item* sharer : kind_.sharers) add_views(*sharer, views);
    const std::vector<Item>& records = book_.root.children;
    for (const copybook::Renaming& renaming : book_.renamings) {
      const Item& record = records[renaming.record];
      if (records.size() > 1 && kind_.chosen.at(records.data()) != &record) continue;
      const Item& last = *find_item(record, renaming.last);
      Field view = field_of(*find_item(record, renaming.first));
      if (renaming.first != renaming.last)
        view = {.width = std::max(last.offset + last.total_size(), view.offset) - view.offset,
                .offset = view.offset};
      view.name = renaming.name;
      views.push_back(std::move(view));
    }
    return views;
  }

  void mask_shared_bytes() {
    const std::vector<Field> views = other_names();
    const ColumnStudy found = study_views(views, kind_, draft_.columns.shape.steady_width(), page_);
    for (size_t id = 0; id < views.size(); ++id) {
      const FieldChoice& other = found.choices.fields[id];
      for (const auto [field, offset, width] : draft_.columns.shape.fullest()) {
        if (!other.rule || must_stay(field) || !overlaps(views[id], offset, width)) continue;
        const bool is_guessed = std::ranges::any_of(kind_.guessed, [&, at = offset](const Item* item) {
          return item->offset <= at && at < item->offset + item->total_size();
        });
        FieldChoice& choice = choices()[field];
        const bool is_same_value = views[id].offset == offset && views[id].width == width;
        // Text that merely reserves the room is always in doubt, and says nothing against its parts.
        const bool is_container =
            !is_guessed && !is_same_value && (other.is_unsure || other.kind == FieldKind::kUnknown);
        const bool shows_much =
            is_one_of(choice.algorithm, {"noise", "clamp", "free_text", "regex"}) ||
            (is_guessed && !is_one_of(choice.algorithm, {"fpe", "integer", "redact", "blank"}));
        if (is_container ||
            (choice.rule && (!shows_much || (is_same_value && other.algorithm == choice.algorithm))))
          continue;
        scramble_field(draft_.columns.shape.fields()[field],
                       concat("it shares its bytes with ", views[id].name), choice);
      }
    }
  }

  const copybook::Copybook& book_;
  RecordKind kind_;
  size_t record_length_;
  const mainframe::CodePage& page_;
  std::set<const Item*> wholes_;
  KindDraft draft_{.columns = {Json(), mainframe::RecordShape({})}};
};

}  // namespace

void set_rule(std::string_view algorithm, const std::string& reason, FieldChoice& choice) {
  choice.is_unsure &= choice.reason == reason;
  choice.reason = reason;
  start_rule(algorithm, choice).add("description", Json::string(reason));
}

void fit_to_number(const NumberStorage& number, FieldChoice& choice) {
  if (!choice.rule || (number.picture.scale < 0 && choice.rule->find("steps") != nullptr)) return;
  const bool is_whole = number.picture.scale == 0;
  // fpe keeps a ZIP code's length; for a key, integer joins whatever the picture.
  const bool is_padded_code = choice.kind == FieldKind::kPostcode && choice.algorithm == "fpe";
  if (number.picture.scale < 0 && choice.algorithm != "noise") {
    set_rule("integer", choice.reason, choice);
  } else if (!is_padded_code &&
             is_one_of(choice.algorithm, {"fpe", "redact", "free_text", "hash", "blank"})) {
    set_rule(is_whole ? "integer" : "noise", choice.reason, choice);
  }
  if (choice.rule->is_string()) set_rule(std::string(choice.rule->text), choice.reason, choice);
  if (!choice.rule->is_object()) return;
  Json& rule = *choice.rule;
  remove_members(rule, {"on_invalid", "max_length"});
  if (choice.algorithm == "noise" ||
      (choice.algorithm == "integer" && number.usage == Usage::kNativeBinary)) {
    const auto [least, most] = limits_of(number);
    if (rule.find("min") == nullptr && number.picture.is_signed) rule.add("min", Json::number(least));
    if (rule.find("max") == nullptr) rule.add("max", Json::number(most));
  }
  if (number.picture.scale < 0) rule = rounded_to_picture(std::move(rule), number.picture);
  Json fallback = Json::object();
  fallback.add("algorithm", Json::string("constant"));
  fallback.add("value", Json::string("0"));
  rule.add("on_invalid", is_whole && choice.algorithm != "integer" ? Json::string("integer") : fallback);
}

KindDraft draft_kind(const copybook::Copybook& book, const RecordKind& kind, size_t record_length,
                     const mainframe::CodePage& page) {
  KindDraft draft = KindDrafter(book, kind, record_length, page).run();
  draft.kind = &kind;
  return draft;
}

void scramble_field(const Field& field, const std::string& reason, FieldChoice& choice) {
  set_rule("fpe", reason, choice);
  if (field.number) return fit_to_number(*field.number, choice);
  choice.rule->add("on_invalid", Json::string("redact"));
}

}  // namespace maskfile::init
