#include "init/sets/table_names.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "sets/folder/file_pattern.h"

namespace maskfile::init {
namespace {

bool is_name_separator(char c) {
  return c == '_' || c == '-' || c == '.' || c == ' ';
}

// Where the number of a part or a date starts: in `orders_2024-01-31`, `orders.part3` or
// `part-00000-4f2a-c000`.
size_t start_of_numbering(std::string_view stem) {
  if (stem.starts_with("part-") && stem.size() > 5 && is_digit(stem[5])) return 5;
  size_t at = stem.size();
  while (at != 0 && (is_digit(stem[at - 1]) || is_name_separator(stem[at - 1]) ||
                     (stem[at - 1] == 'T' && at > 1 && at < stem.size() && is_digit(stem[at - 2])))) {
    --at;
  }
  while (at < stem.size() && !is_digit(stem[at])) ++at;
  return at;
}

std::string_view without_last_separators(std::string_view text) {
  while (!text.empty() && is_name_separator(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_part_word(std::string_view base) {
  for (const std::string_view word : {"part", "chunk", "data", "shard"}) {
    if (base.size() < word.size() || !equal_ignoring_case(base.substr(base.size() - word.size()), word))
      continue;
    const std::string_view rest = base.substr(0, base.size() - word.size());
    if (rest.empty() || (word != "data" && is_name_separator(rest.back())))
      return without_last_separators(rest);
  }
  return base;
}

}  // namespace

FileName parse_file_name(std::string_view path) {
  path = sets::without_compression(path);
  FileName name{std::string(path.substr(0, path.rfind('/') + 1))};
  const std::string_view file = path.substr(name.folder.size());
  const size_t dot = file.rfind('.');
  const bool has_ending =
      dot != file.npos && dot != 0 && !std::ranges::all_of(file.substr(dot + 1), is_digit);
  name.stem = has_ending ? file.substr(0, dot) : file;
  name.ending = file.substr(name.stem.size());
  const std::string lead = name.stem.substr(0, start_of_numbering(name.stem));
  const bool is_numbered = lead.size() != name.stem.size();
  name.base = is_numbered || lead == "data" ? without_part_word(without_last_separators(lead)) : lead;

  std::string last_folder;
  for (std::string_view rest = name.folder; !rest.empty(); rest.remove_prefix(rest.find('/') + 1)) {
    const std::string_view folder = rest.substr(0, rest.find('/'));
    const size_t equals = folder.find('=');
    const bool is_partition = equals != folder.npos || is_digit(folder.front());
    if (!is_partition) last_folder = folder;
    name.pattern += is_partition ? concat(folder.substr(0, equals + 1), "*/") : concat(folder, '/');
  }
  if (name.base.empty()) name.base = last_folder.empty() ? "data" : last_folder;
  name.pattern += concat(lead, is_numbered ? "*" : "", name.ending);
  return name;
}

std::vector<std::string> words_of_name(std::string_view name) {
  std::vector<std::string> words;
  for (size_t at = 0; at < name.size(); ++at) {
    const auto is_in_word = [](char c) {
      return is_alphanumeric(c) || static_cast<unsigned char>(c) >= 0x80;
    };
    if (!is_in_word(name[at])) continue;
    const bool follows_word = at != 0 && is_in_word(name[at - 1]);
    if (!follows_word || (is_upper(name[at]) && is_lower(name[at - 1]))) words.emplace_back();
    words.back() += to_lower(name[at]);
  }
  return words;
}

std::string thing_in_table(std::string_view table) {
  std::vector<std::string> words = words_of_name(table.substr(table.rfind('.') + 1));
  if (words.size() > 1 && (words[0] == "tbl" || words[0] == "dim" || words[0] == "t"))
    words.erase(words.begin());
  std::string thing = join(words, "");
  if (thing.ends_with("ies")) return thing.replace(thing.size() - 3, 3, "y");
  for (const std::string_view ending : {"sses", "uses", "xes", "ches", "shes"}) {
    if (thing.ends_with(ending) && !thing.ends_with("ouses")) return thing.substr(0, thing.size() - 2);
  }
  if (thing.ends_with('s') && !thing.ends_with("ss") && !thing.ends_with("us")) thing.pop_back();
  return thing;
}

bool is_listed(NameList list, std::string_view word) {
  static constexpr std::array kFiles = {"key_words.txt", "roles.txt", "people.txt",
                                        "staff.txt",     "self.txt",  "not_data.txt"};
  std::string_view rest = embedded_text(set_word_files(), kFiles[static_cast<size_t>(list)]);
  for (; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
    if (rest.substr(0, rest.find('\n')) == word) return true;
  }
  return false;
}

}  // namespace maskfile::init
