#include <algorithm>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "algorithms/choosing/list_text.h"
#include "api/algorithm.h"
#include "base/text.h"
#include "base/unicode.h"
#include "json/document.h"
#include "json/mistakes.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotInMap{"the map has no entry for it",
                          R"(add an entry, or give the rule an "on_invalid" rule for all other values)"};

// The cells of one line of a map file; none if a quote is left open or has text after it.
std::vector<std::string> map_file_cells(std::string_view line, char delimiter) {
  std::vector<std::string> cells;
  for (;; line.remove_prefix(1)) {
    line = trim_spaces(line);
    std::string& cell = cells.emplace_back();
    if (line.starts_with('"')) {
      for (bool first = true; line.starts_with('"'); first = false) {
        const size_t close = line.find('"', 1);
        if (close == std::string_view::npos) return {};
        cell += line.substr(0, close).substr(first ? 1 : 0);
        line.remove_prefix(close + 1);
      }
      line = trim_spaces(line);
    } else {
      const size_t end = std::min(line.find(delimiter), line.size());
      cell = trim_spaces(line.substr(0, end));
      line.remove_prefix(end);
    }
    if (line.empty()) return cells;
    if (line.front() != delimiter) return {};
  }
}

// Its messages name no entry, since the entries are values from the data.
class Dictionary {
 public:
  explicit Dictionary(Setup& setup) : ignore_case_(setup.flag("ignore_case")) {
    const bool from_file = takes_list_file(setup);
    if (from_file) {
      add_file(setup, read_list_file(setup));
    } else {
      add_members(setup, "values", *setup.find("values"));
    }
    if (entries_.empty())
      setup.fail(from_file ? "file" : "values", "the map is empty; give it at least one entry");
  }

  const std::string_view* find(std::string_view value, Arena& scratch) const {
    const auto found = entries_.find(normal_form(value, scratch));
    return found == entries_.end() ? nullptr : &found->second;
  }

 private:
  std::string_view normal_form(std::string_view text, Arena& scratch) const {
    return ignore_case_ ? unicode::fold(text, scratch) : unicode::nfc(text, scratch);
  }

  // False if the value already has another result.
  bool add(std::string_view value, std::string_view result) {
    const std::string_view key = normal_form(texts_.store(value), texts_);
    return entries_.emplace(key, texts_.store(result)).first->second == result;
  }

  void add_members(Setup& setup, std::string_view option, const Json& object) {
    size_t number = 0;
    for (const Json& member : object.items) {
      ++number;
      if (!member.is_string())
        setup.fail(option, concat("entry ", number, " is not a text; put it in quotes"));
      if (!add(member.key, member.text)) {
        setup.fail(option, concat("entry ", number, " gives an earlier value another result; remove one"));
      }
    }
  }

  void add_file(Setup& setup, std::string_view text) {
    const std::vector<ListLine> lines = list_lines(text);
    if (lines.empty()) return;
    if (trim_spaces(lines[0].text).starts_with('{')) {
      Mistakes mistakes;
      const std::optional<Json> object = parse_document(text, mistakes);
      if (!object)
        setup.fail("file", concat("this file starts like JSON, but is not: ", mistakes.lines().at(0)));
      if (!mistakes.empty()) setup.fail("file", "this file lists a value twice; remove one");
      return add_members(setup, "file", *object);
    }
    const std::string_view delimiters = "\t,;|";
    const auto* const delimiter = std::ranges::find_if(
        delimiters, [&](char c) { return map_file_cells(lines[0].text, c).size() == 2; });
    for (const ListLine& line : lines) {
      const std::vector<std::string> cells =
          map_file_cells(line.text, delimiter == delimiters.end() ? ',' : *delimiter);
      if (cells.size() != 2) {
        setup.fail("file", concat("line ", line.number,
                                  " does not have two fields; write value,result and put "
                                  "quotes round a field that holds the delimiter"));
      }
      if (!add(cells[0], cells[1])) {
        setup.fail("file",
                   concat("line ", line.number, " gives an earlier value another result; remove one"));
      }
    }
  }

  bool ignore_case_;
  Arena texts_;
  std::unordered_map<std::string_view, std::string_view> entries_;
};

class MapMasker final : public Cloneable<MapMasker> {
 public:
  explicit MapMasker(Setup& setup) : dictionary_(std::make_shared<const Dictionary>(setup)) {}

  void mask(const Batch& batch, Results& results) override {
    for (size_t i = 0; i < batch.size(); ++i) {
      scratch_.clear();
      if (const std::string_view* result = dictionary_->find(batch.values[i], scratch_)) {
        results.set(i, *result);
      } else {
        results.reject(i, kNotInMap);
      }
    }
  }

 private:
  std::shared_ptr<const Dictionary> dictionary_;
  Arena scratch_;
};

}  // namespace

Algorithm map_algorithm() {
  return {
      .name = "map",
      .summary = "The result that your own dictionary gives",
      .details =
          "A value that the dictionary lacks is invalid, so nothing new slips through; `on_invalid` can give "
          "all "
          "others one result.\n\n"
          "A map file is a JSON object of texts, or has a value and its result on each line. The delimiter "
          "is "
          "the first of tab, `,`, `;` and `|` that divides the first line in two, and fields may be quoted "
          "as in "
          "CSV. A BOM, blank lines and the spaces around a field are ignored. The file holds real values, so "
          "guard it like the key.",
      .construction =
          "The value and the dictionary's values are compared in NFC or, with `ignore_case`, folded as "
          "for `lookup`. The result is written as the dictionary spells it.",
      .visible = "Whatever the dictionary's results show. Whoever has the dictionary can read it backwards.",
      .options = {{"file", OptionType::kFile, "A file of values and their results"},
                  {"values", OptionType::kTextMap, "Values and their results, in place of `file`"},
                  {"ignore_case", OptionType::kBoolean, "Match values in any case", "false"}},
      .example = {R"({"algorithm": "map", "values": {"Leeds": "North", "Bath": "South"}})", "Leeds", "North"},
      .make = make_masker<MapMasker>,
  };
}

}  // namespace maskfile::algorithms
