#include "plugin/loader.h"

#include <dlfcn.h>

#include <algorithm>

#include "base/text.h"
#include "json/document.h"
#include "plugin/instance.h"
#include "rules/options.h"

namespace maskfile {
namespace {

std::string_view text_or_empty(const char* text) {
  return text == nullptr ? "" : text;
}

// The entries of a list that ends in NULL.
template <class T>
std::span<T* const> until_null(T* const* list) {
  size_t count = 0;
  while (list != nullptr && list[count] != nullptr) ++count;
  return {list, count};
}

// Checks a library's declarations, and turns them into ours.
class PluginReader {
 public:
  explicit PluginReader(const std::string& path) : path_(path) {}

  const maskfile_plugin& open() const {
    // Without a slash, dlopen would search the system's libraries for the name.
    const std::string file = path_.find('/') == std::string::npos ? "./" + path_ : path_;
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr)
      refuse(concat("cannot be loaded (", printable(dlerror()), "); give the path of a shared library"));
    const auto entry =
        reinterpret_cast<decltype(&maskfile_plugin_entry)>(dlsym(library, "maskfile_plugin_entry"));
    if (entry == nullptr) {
      refuse("does not export the symbol maskfile_plugin_entry; define it as maskfile_plugin.h declares it");
    }
    const maskfile_plugin* plugin = entry();
    if (plugin == nullptr) refuse("returned NULL from maskfile_plugin_entry; it must return its declaration");
    if (plugin->abi != MASKFILE_PLUGIN_ABI) {
      refuse(concat("is for ABI version ", plugin->abi, " and this maskfile has version ",
                    MASKFILE_PLUGIN_ABI, "; rebuild it with this maskfile's maskfile_plugin.h"));
    }
    check_size(*plugin, "maskfile_plugin");
    if (until_null(plugin->algorithms).empty()) refuse("declares no algorithm; list at least one");
    return *plugin;
  }

  Algorithm read_algorithm(const maskfile_algorithm& declared, const Algorithms& known) const {
    check_size(declared, "maskfile_algorithm");
    const std::string_view name = read_name(declared.name);
    if (find_algorithm(known, name) != nullptr) {
      refuse(concat("declares ", in_quotes(name),
                    ", and an algorithm of that name already exists; rename it, or load the plugin once"));
    }
    if (declared.mask == nullptr)
      refuse(concat("declares ", in_quotes(name), " without a mask function; add one"));

    auto loaded =
        std::make_shared<plugin::Loaded>(plugin::Loaded{path_, declared, {}, read_faults(declared)});
    for (const maskfile_option* option : until_null(declared.options)) {
      loaded->options.push_back(read_option(*option, loaded->options));
    }
    const auto has = [&](uint32_t trait) { return (declared.traits & trait) != 0; };
    return {
        .name = name,
        .summary = text_or_empty(declared.summary),
        .details = text_or_empty(declared.details),
        .construction = text_or_empty(declared.construction),
        .visible = text_or_empty(declared.visible),
        .options = loaded->options,
        .example = {text_or_empty(declared.example_rule), text_or_empty(declared.example_input),
                    text_or_empty(declared.example_output)},
        .keyed = has(MASKFILE_KEYED),
        .one_to_one = has(MASKFILE_ONE_TO_ONE),
        .reversible = declared.unmask != nullptr,
        .marks = static_cast<Marks>((has(MASKFILE_UNCUTTABLE) ? kUncuttable : 0) |
                                    (has(MASKFILE_NUMERIC) ? kNumeric : 0)),
        .make = [loaded](Setup& setup) { return plugin::make_instance(loaded, setup); },
    };
  }

 private:
  [[noreturn]] void refuse(std::string_view why) const {
    throw Error(Status::kUsage, concat("plugin ", printable(path_), ' ', why));
  }

  // A larger struct comes from a later header, and begins like ours.
  template <class Struct>
  void check_size(const Struct& declared, std::string_view type) const {
    if (declared.struct_size >= sizeof declared) return;
    refuse(concat("has a ", type, " whose struct_size is too small; set it to sizeof(", type, ')'));
  }

  std::string_view read_name(const char* declared) const {
    const std::string_view name = text_or_empty(declared);
    const auto is_allowed = [](char c) { return is_lower(c) || is_digit(c) || c == '_'; };
    if (name.empty() || !std::ranges::all_of(name, is_allowed)) {
      refuse(concat("declares the name ", in_quotes(name), "; use lower-case letters, digits and _"));
    }
    return name;
  }

  std::vector<Fault> read_faults(const maskfile_algorithm& declared) const {
    std::vector<Fault> faults;
    for (size_t i = 0; i < declared.fault_count; ++i) {
      if (declared.faults == nullptr || declared.faults[i].cause == nullptr ||
          declared.faults[i].fix == nullptr) {
        refuse(concat("declares a fault of ", in_quotes(declared.name),
                      " that lacks its cause or its fix; give both"));
      }
      faults.push_back({declared.faults[i].cause, declared.faults[i].fix});
    }
    return faults;
  }

  Option read_option(const maskfile_option& declared, const std::vector<Option>& known) const {
    static constexpr OptionType kTypes[] = {OptionType::kBoolean, OptionType::kInteger, OptionType::kNumber,
                                            OptionType::kText,    OptionType::kTexts,   OptionType::kFile};
    check_size(declared, "maskfile_option");
    const std::string_view name = read_name(declared.name);
    const auto refuse_option = [&](std::string_view why) {
      refuse(concat("declares the option ", in_quotes(name), why));
    };
    // These two are younger than the plugin interface, so a plugin's own take their place.
    const bool may_shadow = name == "locale" || name == "max_length";
    if (name == "algorithm" || (!may_shadow && find_option(rules::common_options(), name)) ||
        find_option(known, name)) {
      refuse_option(", but that name is taken; rename it");
    }
    if (declared.type < MASKFILE_OPTION_BOOLEAN || declared.type > MASKFILE_OPTION_FILE) {
      refuse_option(" with an unknown type; use one of MASKFILE_OPTION_...");
    }
    Option option{.name = name,
                  .type = kTypes[declared.type - MASKFILE_OPTION_BOOLEAN],
                  .summary = text_or_empty(declared.summary),
                  .default_json = text_or_empty(declared.default_json),
                  .required = declared.required != 0,
                  .min = declared.min};
    if (declared.min != 0 || declared.max != 0) option.max = declared.max;
    if (option.min > option.max) refuse_option(" with its min above its max; set both");
    for (const char* choice : until_null(declared.choices)) option.choices.emplace_back(choice);

    if (!option.default_json.empty()) {
      Mistakes mistakes;
      const std::optional<Json> by_default = parse_document(option.default_json, mistakes);
      if (!by_default || !check_option(option, *by_default, mistakes)) {
        refuse_option(concat(" with a default that does not fit; write, in JSON, ", describe_values(option)));
      }
    }
    return option;
  }

  const std::string& path_;
};

}  // namespace

void load_plugin(const std::string& path, Algorithms& into) {
  const PluginReader reader(path);
  Algorithms all = into;
  for (const maskfile_algorithm* declared : until_null(reader.open().algorithms)) {
    all.push_back(reader.read_algorithm(*declared, all));
  }
  into = std::move(all);
}

}  // namespace maskfile
