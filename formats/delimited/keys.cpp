#include "formats/delimited/keys.h"

namespace maskfile::delimited {
namespace {

void validate_marks(const Settings& settings, const std::string& comment, Mistakes& mistakes) {
  const std::string& terminator = settings.lines.terminator;
  const std::string delimiter = settings.delimiter.value_or(",");
  for (const std::optional<char> mark : {settings.quote, settings.escape}) {
    if (mark && (delimiter + terminator + "\r\n ").find(*mark) != std::string::npos) {
      mistakes.add(mark == settings.quote ? "$.quote" : "$.escape",
                   "must not be a space, a line break, or part of the delimiter or terminator");
    }
  }
  if (terminator.empty() ? delimiter.find_first_of("\r\n") != std::string::npos
                         : delimiter.find(terminator) != std::string::npos) {
    mistakes.add("$.delimiter", "must not hold the line end; choose another, or set \"terminator\"");
  }
  if (comment.starts_with(delimiter) || (settings.quote && comment.starts_with(*settings.quote))) {
    mistakes.add("$.comment",
                 "must not start with the delimiter or the quote, or records would pass for comments");
  }
}

// Sets what the dialect says, which the other keys may then change, as the options of an export do.
void apply_dialect(const std::string& dialect, Settings& settings, FileSpec& spec) {
  settings.delimiter = "\t";
  settings.quote.reset();
  settings.escape = '\\';
  spec.nulls.emplace_back("\\N");
  settings.escape_style = dialect == "mysql" ? Escapes::Style::kMysql : Escapes::Style::kPostgres;
  if (dialect != "mysql") return;
  // MySQL leaves a carriage return as it is, and writes a line feed as itself after a backslash.
  if (settings.lines.terminator.empty()) settings.lines.terminator = "\n";
  settings.lines.multiline = settings.lines.multiline.value_or(true);
}

}  // namespace

Options file_keys() {
  return with_line_keys({
      {.name = "dialect",
       .summary = "The text of a database's export: sets the delimiter, quote, escapes and nulls at once",
       .choices = {"postgres", "mysql"},
       .hint = R"(for EDI there are "x12", "edifact" and "hl7")"},
      {"delimiter", OptionType::kMark, "What separates fields. Found from the names row if left out"},
      {"quote", OptionType::kCharacter, "What encloses a field, or null for nothing", R"("\"")"},
      {"escape", OptionType::kCharacter, "Makes the next character ordinary. Without it, quotes are doubled"},
      {"names_row", OptionType::kBoolean, "Is there a header row of column names?"},
  });
}

Options layout_keys() {
  return {{.name = "columns",
           .type = OptionType::kTextList,
           .summary = "The fields' names, in order",
           .min = 1,
           .hint = R"(each is a name in quotes, and widths need "type": "fixed")"},
          ragged_key()};
}

void read_file_keys(const Members& keys, FileSpec& spec, Mistakes& mistakes) {
  const auto character = [](const Json& value) {
    return value.is_null() ? std::nullopt : std::optional(value.text[0]);
  };
  Settings settings{.names_row = keys.stated_flag("names_row"), .lines = read_line_keys(keys, spec)};
  if (const Json* dialect = keys.find("dialect")) apply_dialect(dialect->text, settings, spec);
  if (const Json* delimiter = keys.find("delimiter")) settings.delimiter = delimiter->text;
  if (const Json* quote = keys.find("quote")) settings.quote = character(*quote);
  if (const Json* escape = keys.find("escape")) settings.escape = character(*escape);
  if (settings.escape == settings.quote)
    settings.escape.reset();  // another way to say that quotes are doubled
  if (settings.escape == '\\' && settings.escape_style == Escapes::Style::kNextByte)
    settings.escape_style = Escapes::Style::kBackslash;
  validate_marks(settings, spec.comment, mistakes);
  spec.own = std::move(settings);
}

void read_layout_keys(const Members& keys, LayoutSpec& layout, Mistakes& /*mistakes*/) {
  layout.ragged = keys.flag("ragged");
  for (const Json* name : keys.texts("columns")) layout.columns.push_back({name->text});
}

}  // namespace maskfile::delimited
