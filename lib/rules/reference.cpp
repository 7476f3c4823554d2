#include "rules/reference.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "json/document.h"
#include "rules/builder.h"
#include "rules/options.h"

namespace maskfile {
namespace {

constexpr size_t kTerminalWidth = 80;

// Breaks lines at spaces, and indents each.
std::string wrap(std::string_view text, size_t indent) {
  std::string out;
  size_t column = 0;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::min(text.find_first_of(" \n", at), text.size());
    const std::string_view word = text.substr(at, end - at);
    if (column != 0 && column + 1 + utf8::length(word) > kTerminalWidth) {
      out += '\n';
      column = 0;
    }
    if (!word.empty()) {
      const size_t gap = column == 0 ? indent : 1;
      out.append(gap, ' ').append(word);
      column += gap + utf8::length(word);
    }
    if (end == text.size() || text[end] == '\n') {
      out += '\n';
      column = 0;
    }
    at = end + 1;
  }
  return out;
}

std::string traits_of(const Algorithm& algorithm) {
  std::vector<std::string> traits;
  if (algorithm.keyed) traits.emplace_back("keyed");
  if (algorithm.one_to_one) traits.emplace_back("one-to-one");
  if (algorithm.reversible) {
    const bool nests = std::ranges::any_of(algorithm.options, rules::holds_rules);
    traits.emplace_back(nests ? "reversible if its rules are" : "reversible");
  }
  return join(traits, ", ");
}

// What the example's other fields hold. A pair is a field's original and masked value.
std::string describe_record(const Example& example) {
  Mistakes ignored;
  const std::optional<Json> record =
      example.record.empty() ? std::nullopt : parse_document(example.record, ignored);
  if (!record) return "";
  std::vector<std::string> fields;
  for (const Json& field : record->items) {
    fields.push_back(field.items.size() == 2 ? concat(field.key, " = ", field.items[0].text, " (masked as ",
                                                      field.items[1].text, ')')
                                             : concat(field.key, " = ", field.text));
  }
  return join(fields, "; ");
}

std::string describe_example(const Example& example, std::string_view indent) {
  const auto line = [&](std::string_view label, std::string_view text) {
    return text.empty() ? "" : concat(indent, label, text, '\n');
  };
  return concat(line("rule:    ", example.rule), line("record:  ", describe_record(example)),
                line("value:   ", example.input),
                line("result:  ", example.output.empty() ? "(empty)" : example.output));
}

std::string markdown_section(const Algorithm& algorithm) {
  const std::string traits = traits_of(algorithm);
  std::string text = concat("\n## ", algorithm.name, "\n\n", algorithm.summary,
                            traits.empty() ? "" : concat(" (", traits, ')'), ".\n");
  if (!algorithm.details.empty()) text += concat('\n', algorithm.details, '\n');
  if (!algorithm.options.empty()) text += concat('\n', options_table(algorithm.options));
  if (!algorithm.example.rule.empty())
    text += concat("\n```text\n", describe_example(algorithm.example, ""), "```\n");
  if (!algorithm.visible.empty()) text += concat("\n**Still visible.** ", algorithm.visible, '\n');
  if (!algorithm.construction.empty()) text += concat("\n**Construction.** ", algorithm.construction, '\n');
  return text;
}

constexpr std::string_view kPageOpening = R"(# Algorithms

<!-- Made by `maskfile algorithms --markdown`. Edit the declarations in algorithms/, not this page. -->

An algorithm turns one value into its masked form. Its result depends only on the key, the scope, the options
and the values that it reads, and never changes between releases. `maskfile algorithms NAME` prints any section
of this page. [security.md](security.md) has the shared constructions, and [extending.md](extending.md) shows how
to add an algorithm.

- **Keyed**: another key or `scope` gives other results.
- **One-to-one**: different values give different results, so unique columns stay unique.
- **Reversible**: `maskfile unmask` restores the value, given the key.

)";

constexpr std::string_view kOnRules = R"(
## Every rule

A rule is an algorithm's name, or an object with `algorithm`, that algorithm's options and any of these:

)";

constexpr std::string_view kOnNesting = R"(
The same algorithm, scope and options give the same result wherever the rule stands. So `fpe` on a group of a
`regex` joins with `fpe` on a whole column. `"scope": ""` takes a nested rule out of the scope around it.

`on_invalid` also takes a value whose result the file cannot hold, if that result is the whole field. It does not
take a value whose record is at fault, as when its parent is missing or a `when` cannot be decided.

A named rule stands wherever an algorithm's name does, and options given beside its name override its own. Inside
a named rule that has an algorithm's name, that name means the algorithm.
)";

}  // namespace

std::string describe_algorithms(const Algorithms& algorithms) {
  size_t widest = 0;
  for (const Algorithm& algorithm : algorithms) widest = std::max(widest, algorithm.name.size());
  std::string text;
  for (const Algorithm& algorithm : algorithms) {
    text += concat(algorithm.name, std::string(widest + 2 - algorithm.name.size(), ' '),
                   algorithm.keyed ? 'K' : '.', algorithm.one_to_one ? '1' : '.',
                   algorithm.reversible ? 'R' : '.', "  ", algorithm.summary, '\n');
  }
  return text + "\nK keyed, 1 one-to-one, R reversible. `maskfile algorithms NAME` describes one.\n";
}

std::string describe_algorithm(const Algorithm& algorithm) {
  const std::string traits = traits_of(algorithm);
  std::string text = concat(algorithm.name, traits.empty() ? "" : concat(" (", traits, ')'), '\n',
                            wrap(algorithm.summary, 2));
  if (!algorithm.details.empty()) text += concat('\n', wrap(algorithm.details, 2));
  if (!algorithm.options.empty()) text += "\nOptions\n";
  for (const Option& option : algorithm.options) {
    const std::string note = option.required               ? "; required"
                             : option.default_json.empty() ? ""
                                                           : concat("; default ", option.default_json);
    text += concat("  ", option.name, ": ", describe_values(option), note, '\n', wrap(option.summary, 6));
  }
  if (!algorithm.example.rule.empty())
    text += concat("\nExample\n", describe_example(algorithm.example, "  "));
  if (!algorithm.visible.empty()) text += concat("\nStill visible\n", wrap(algorithm.visible, 2));
  if (!algorithm.construction.empty()) text += concat("\nConstruction\n", wrap(algorithm.construction, 2));
  return text;
}

std::string algorithms_markdown(const Algorithms& algorithms) {
  std::string page = concat(kPageOpening, "| Algorithm | What it gives | Properties |\n|---|---|---|\n");
  for (const Algorithm& algorithm : algorithms) {
    page += markdown_row(
        {concat("[`", algorithm.name, "`](#", algorithm.name, ')'), algorithm.summary, traits_of(algorithm)});
  }
  page += concat("\nThe examples use the key `", kExampleKey, "`.\n", kOnRules,
                 options_table(rules::common_options()), kOnNesting, "\nRules nest at most ",
                 rules::kMaxNesting, " deep. With named rules written out, a field may have ",
                 rules::kMaxRulesPerField, " rules and a format file ", rules::kMaxRules, ".\n");
  for (const Algorithm& algorithm : algorithms) page += markdown_section(algorithm);
  return page;
}

}  // namespace maskfile
