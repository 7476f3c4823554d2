#include "config/load.h"

#include <algorithm>

#include "base/text.h"
#include "config/accepted_finds.h"
#include "config/field_rules.h"
#include "config/file_locale.h"
#include "config/layouts.h"
#include "config/number_rules.h"
#include "config/reversal.h"
#include "config/totals.h"
#include "config/watched_fields.h"
#include "io/files.h"
#include "io/input.h"
#include "json/document.h"
#include "rules/locale_folder.h"

namespace maskfile {
namespace {

constexpr uint64_t kLatestFormatVersion = 2;

std::string folder_of(const std::string& path) {
  const size_t slash = path.rfind('/');
  return slash == std::string::npos ? "." : path.substr(0, std::max<size_t>(slash, 1));
}

std::string beside(const std::string& file, const std::string& path) {
  return path.starts_with('/') ? path : file.substr(0, file.rfind('/') + 1) + path;
}

class Loader {
 public:
  Loader(const Json& root, const std::string& path, const LoadSetting& setting, const TableSetting& table,
         Plan& plan, Mistakes& mistakes)
      : path_(path),
        setting_(setting),
        table_(table),
        plan_(plan),
        mistakes_(mistakes),
        keys_(*plan.type, setting.formats),
        root_(root, keys_.top, mistakes, keys_.foreign_at_top),
        work_{plan, mistakes, keys_},
        binder_(work_) {}

  void run() {
    read_file_keys();
    read_locale();
    read_layouts(root_, work_);
    locale_ = apply_file_locale(locale_, plan_);
    compile_routes();
    const MasterKey key = choose_key();
    work_.checks_unused_rules = table_.checks_unused_rules;
    const std::vector<RuleInputs> inputs = compile_field_rules(work_, binder_, rule_setting(key));
    fit_rules_to_numbers(work_, setting_.algorithms);
    plan_.encoding.transcodes =
        plan_.type->reads_own_bytes == nullptr || !plan_.type->reads_own_bytes(plan_.file);
    compile_totals(work_, binder_);
    bind_watched_fields(work_, binder_, inputs, table_.watched);
    check_conditions_exist();
    plan_.accepted = read_accepted_finds(root_, mistakes_);
    plan_.type->validate(plan_.file, mistakes_);
    if (plan_.mode != Mode::kMask && mistakes_.empty()) {
      adapt_to_masked_file(work_, inputs, routing_slots_);
      plan_.type->validate(plan_.file, mistakes_);
    }
  }

 private:
  void read_file_keys() {
    FileSpec& file = plan_.file;
    file.version = static_cast<unsigned>(root_.count("version", 1));
    if (file.version > kLatestFormatVersion) {
      mistakes_.add(*root_.find("version"),
                    concat("this maskfile reads version 1 to ", kLatestFormatVersion, "; get a newer one"));
    }
    if (const auto read_own = plan_.type->read_file_keys) read_own(root_, file, mistakes_);
    for (const Json* null : root_.texts("nulls")) file.nulls.emplace_back(trim_spaces(null->text));

    plan_.encoding.name = root_.text("encoding");
    if (root_.find("encoding") != nullptr && !is_known_encoding(plan_.encoding.name)) {
      mistakes_.add(*root_.find("encoding"), concat("unknown encoding ", in_quotes(plan_.encoding.name),
                                                    "; `iconv -l` lists the names"));
    }
  }

  void read_locale() {
    const Json* name = root_.find("locale");
    if (name == nullptr) return;
    try {
      locale_ = open_locale(name->text, folder_of(path_), &plan_.sources);
    } catch (const Error& error) {
      mistakes_.add(*name, error.what());
    }
  }

  void compile_routes() {
    for (size_t id = 0; id < work_.layouts.size(); ++id) {
      Route& route = plan_.routes.emplace_back();
      if (const Json* when = work_.layouts[id].find("when")) {
        const Binder::Compiled compiled = binder_.try_compile(Binder::Kind::kCondition, id, *when, true);
        route.when = compiled.program;
        routing_slots_.insert(routing_slots_.end(), compiled.slots.begin(), compiled.slots.end());
        if (route.when != kNoProgram) note_tags(plan_.file.layouts[id], *plan_.programs[route.when]);
      }
      if (const Json* filter = work_.layouts[id].find("filter")) {
        route.filter = binder_.try_compile(Binder::Kind::kCondition, id, *filter).program;
      }
    }
  }

  void note_tags(LayoutSpec& layout, const filter::Program& when) const {
    const std::optional<filter::FirstTest> test = filter::first_test(when);
    if (!test) return;
    const FieldRef& field = plan_.file.slots[test->slot].field;
    const bool is_first = field.kind == FieldRef::Kind::kPosition
                              ? field.position == 0
                              : !layout.columns.empty() && layout.columns[0].name == field.name;
    if (is_first) layout.tags.assign(test->texts.begin(), test->texts.end());
  }

  void check_conditions_exist() {
    const std::vector<LayoutSpec>& layouts = plan_.file.layouts;
    const bool has_names_row = plan_.type->has_names_row != nullptr && plan_.type->has_names_row(plan_.file);
    for (size_t id = 0; id < layouts.size(); ++id) {
      const Json& json = work_.layouts[id].object();
      if (!json.is_object() || json.find("when") != nullptr) continue;
      if (layouts[id].section == Section::kTrailer) {
        mistakes_.add(json,
                      "a trailer needs \"when\", or the last record of a cut-off file would pass for it");
      } else if (layouts[id].section == Section::kHeader && !has_names_row) {
        mistakes_.add(
            json, "a header needs \"when\" unless a names row follows, or a data record could pass for it");
      } else if (layouts[id].section == Section::kBody && id + 1 < layouts.size() &&
                 layouts[id + 1].section == Section::kBody) {
        mistakes_.add(json, "with no \"when\" this layout takes every record; give it one, or put it last");
      }
    }
  }

  // The same on every run, and so is whatever follows from the results.
  SoughtKey key_for_unseen_results(const KeySources& sources) const {
    std::optional<MasterKey> key;
    try {
      if (setting_.uses_key_at_hand) key = find_key(sources, nullptr);
    } catch (const Error&) {
      key.reset();
    }
    if (key && equal_ignoring_case(root_.text("key_id", key->id()), key->id()))
      return {*key, SoughtKey::Origin::kGiven};
    // In hex, since stretching a passphrase would take longer than drafting a small file.
    return {MasterKey::from_text(std::string(64, 'f'), "the fixed key"), SoughtKey::Origin::kPlaceholder};
  }

  SoughtKey seek_key(const KeySources& sources) {
    using enum SoughtKey::Origin;
    if (setting_.without_key) return key_for_unseen_results(sources);
    try {
      Doubts doubts(plan_.file.version, setting_.warn_of_doubt);
      const std::optional<MasterKey> key =
          find_key(sources, root_.find("key_id") == nullptr ? &doubts : nullptr);
      return key ? SoughtKey{*key, kGiven} : SoughtKey{MasterKey::random(), kRandom};
    } catch (const Error& error) {
      mistakes_.add("the key", error.what());
      return {MasterKey::random(), kPlaceholder};
    }
  }

  MasterKey choose_key() {
    KeySources sources = setting_.keys;
    if (root_.find("key_file") != nullptr) sources.format_file = beside(path_, root_.text("key_file"));
    for (const auto& file : {sources.option_file, sources.format_file}) {
      if (file) plan_.key_files.push_back(plan_.sources.emplace_back(*file));
    }
    if (!table_.key) table_.key = seek_key(sources);
    const MasterKey chosen = table_.key->key;
    plan_.key_is_pinned = root_.find("key_id") != nullptr;
    plan_.key_id = root_.text("key_id");
    if (table_.key->origin == SoughtKey::Origin::kPlaceholder) return chosen;
    plan_.has_key = table_.key->origin == SoughtKey::Origin::kGiven;
    plan_.key_id = chosen.id();
    if (const Json* pinned = root_.find("key_id")) {
      if (!plan_.has_key) {
        mistakes_.add(*pinned,
                      "pins a key, but none was given; use --key-file, MASKFILE_KEY or \"key_file\"");
      } else if (!equal_ignoring_case(pinned->text, plan_.key_id)) {
        mistakes_.add(*pinned,
                      concat("the key has the id ", plan_.key_id,
                             ", so its results would not join with earlier ones; use the pinned key"));
      }
    }
    return chosen;
  }

  RuleSetting rule_setting(const MasterKey& key) {
    RuleSetting setting{setting_.algorithms, key,
                        root_.find("rules"), folder_of(path_),
                        folder_of(path_),    plan_.file.nulls,
                        &plan_.sources,      locale_};
    const Json* name = setting.named_rules;
    if (name == nullptr || name->is_object()) return setting;
    const std::string path = plan_.sources.emplace_back(beside(path_, name->text));
    setting.named_rules = nullptr;
    setting.named_rules_folder = folder_of(path);
    try {
      rules_file_ = parse_document(read_small_file(path, "rules file", kMaxFormatFileSize), mistakes_,
                                   name->text + ": $");
    } catch (const Error& error) {
      mistakes_.add(*name, error.what());
    }
    if (rules_file_ && rules_file_->is_object()) {
      setting.named_rules = &*rules_file_;
    } else if (rules_file_) {
      mistakes_.add(*rules_file_, "must be an object of named rules");
    }
    return setting;
  }

  const std::string& path_;
  const LoadSetting& setting_;
  const TableSetting& table_;
  Plan& plan_;
  Mistakes& mistakes_;
  const KeysOfType keys_;
  const Members root_;
  PlanInProgress work_;
  Binder binder_;
  std::vector<Slot> routing_slots_;
  std::optional<Json> rules_file_;
  std::shared_ptr<const Locale> locale_;
};

}  // namespace

const FormatType& type_of(const Json& format, const FormatTypes& formats) {
  const Json* name = format.find("type");
  const auto found = std::ranges::find(formats, name != nullptr ? name->text : "", &FormatType::name);
  if (found != formats.end() && found != formats.begin()) return *found;
  // A dialect such as x12 stands for its type.
  const Json* dialect = format.find("dialect");
  for (const FormatType& type : formats) {
    const Option* dialects = dialect != nullptr ? find_option(type.file_keys, "dialect") : nullptr;
    if (dialects != nullptr && std::ranges::count(dialects->choices, dialect->text) != 0) return type;
  }
  return formats.front();
}

Plan start_plan(std::string_view text, const std::string& path, const LoadSetting& setting) {
  return {.mode = setting.mode, .sources = {path}, .format_sha256 = sha256_hex(text)};
}

void compile_table(const Json& format, const std::string& path, const LoadSetting& setting,
                   const TableSetting& table, Plan& plan, Mistakes& mistakes) {
  plan.type = &type_of(format, setting.formats);
  Loader(format, path, setting, table, plan, mistakes).run();
}

Plan compile_plan(std::string_view text, const std::string& path, const LoadSetting& setting) {
  Mistakes mistakes;
  Plan plan = start_plan(text, path, setting);
  if (const std::optional<Json> root = parse_document(text, mistakes)) {
    std::optional<SoughtKey> key;
    compile_table(*root, path, setting, {key}, plan, mistakes);
  }
  mistakes.throw_if_any(path);
  return plan;
}

}  // namespace maskfile
