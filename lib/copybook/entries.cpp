#include "copybook/entries.h"

#include <algorithm>
#include <initializer_list>

#include "base/text.h"
#include "values/decimal.h"

namespace maskfile::copybook {
namespace {

using Words = std::initializer_list<std::string_view>;

struct UsageWord {
  std::string_view word;
  std::optional<Usage> usage;  // none: known, and not read
};

// COMPUTATIONAL is looked up as COMP.
constexpr UsageWord kUsageWords[] = {{"DISPLAY", Usage::kZoned},
                                     {"COMP-3", Usage::kPacked},
                                     {"PACKED-DECIMAL", Usage::kPacked},
                                     {"COMP", Usage::kBinary},
                                     {"COMP-4", Usage::kBinary},
                                     {"BINARY", Usage::kBinary},
                                     {"COMP-5", Usage::kNativeBinary},
                                     {"COMP-1"},
                                     {"COMP-2"},
                                     {"COMP-6"},
                                     {"COMP-X"},
                                     {"DISPLAY-1"},
                                     {"NATIONAL"},
                                     {"INDEX"},
                                     {"POINTER"}};

constexpr std::string_view kClauseWords[] = {
    "PIC",      "PICTURE",  "USAGE", "REDEFINES",    "OCCURS",    "VALUE",      "VALUES",    "SIGN",
    "LEADING",  "TRAILING", "SYNC",  "SYNCHRONIZED", "JUST",      "JUSTIFIED",  "BLANK",     "RENAMES",
    "EXTERNAL", "GLOBAL",   "IS",    "INDEXED",      "ASCENDING", "DESCENDING", "DEPENDING", "SYNCHRONISED"};

const UsageWord* find_usage_word(std::string word) {
  constexpr std::string_view kLongForm = "COMPUTATIONAL";
  if (word.starts_with(kLongForm)) word.replace(0, kLongForm.size(), "COMP");
  const auto* found = std::ranges::find(kUsageWords, word, &UsageWord::word);
  return found == std::end(kUsageWords) ? nullptr : found;
}

class EntryReader {
 public:
  explicit EntryReader(std::span<const Token> tokens) : tokens_(tokens) {}

  std::vector<Entry> read_all() {
    std::vector<Entry> entries;
    while (next().kind != Token::Kind::kEnd) {
      if (!take_period()) entries.push_back(read_entry());
    }
    return entries;
  }

 private:
  const Token& next() const {
    const Token& token = tokens_[at_];
    if (token.kind == Token::Kind::kUnreadable)
      throw Refusal{token.line, token.text, "mend or remove the line"};
    return token;
  }

  [[noreturn]] void expected(std::string_view what) const {
    const Token& token = next();
    const std::string found = token.kind == Token::Kind::kWord     ? in_quotes(token.text)
                              : token.kind == Token::Kind::kEnd    ? "the end of the copybook"
                              : token.kind == Token::Kind::kPeriod ? "a period"
                                                                   : "a literal";
    throw Refusal{token.line, concat("expected ", what, ", but found ", found), "check the entry"};
  }

  bool take(Words words) {
    const bool found = next().kind == Token::Kind::kWord && std::ranges::count(words, next().text) != 0;
    at_ += found ? 1 : 0;
    return found;
  }

  bool take_period() {
    const bool found = next().kind == Token::Kind::kPeriod;
    at_ += found ? 1 : 0;
    return found;
  }

  // Colons and brackets mark the part of a name that COPY REPLACING would fill in.
  bool is_at_name() const {
    const std::string& word = next().text;
    const auto belongs = [](char c) {
      return is_alphanumeric(c) || std::string_view("-_:()#@$").find(c) != std::string_view::npos;
    };
    return next().kind == Token::Kind::kWord && std::ranges::any_of(word, is_letter) &&
           std::ranges::all_of(word, belongs) && std::ranges::count(kClauseWords, word) == 0 &&
           find_usage_word(word) == nullptr;
  }

  std::string take_name() {
    if (!is_at_name()) expected("a name");
    std::string name = tokens_[at_++].text;
    std::erase_if(name, [](char c) { return !is_alphanumeric(c) && c != '-' && c != '_'; });
    return name;
  }

  std::string take_qualified_name() {
    std::string name = take_name();
    while (take({"OF", "IN"})) take_name();
    return name;
  }

  size_t take_count(std::string_view what) {
    const std::string& word = next().text;
    if (next().kind != Token::Kind::kWord || word.size() > 8 || !std::ranges::all_of(word, is_digit))
      expected(what);
    return std::stoul(tokens_[at_++].text);
  }

  Entry read_entry() {
    Entry entry;
    Item& item = entry.item;
    item.line = next().line;
    if (take({"COPY"}))
      throw Refusal{item.line, "COPY names another copybook", "put its text in this line's place"};
    item.level = static_cast<int>(take_count("a level number"));
    if (!take({"FILLER"}) && is_at_name()) item.name = take_name();
    while (!take_period()) read_clause(entry);
    return entry;
  }

  void read_clause(Entry& entry) {
    Item& item = entry.item;
    if (take({"PIC", "PICTURE"})) return read_picture(item);
    if (take({"OCCURS"})) return read_occurs(item);
    if (take({"VALUE", "VALUES"})) return read_values(item);
    if (take({"REDEFINES"})) {
      entry.redefined = take_name();
    } else if (take({"RENAMES"})) {
      entry.renames_first = take_qualified_name();
      entry.renames_last = take({"THRU", "THROUGH"}) ? take_qualified_name() : entry.renames_first;
    } else if (take({"SYNC", "SYNCHRONIZED", "SYNCHRONISED"})) {
      take({"LEFT", "RIGHT"});
      item.is_synchronised = true;
    } else if (take({"JUST", "JUSTIFIED"})) {
      take({"RIGHT"});
      item.is_justified = true;
    } else if (take({"BLANK"})) {
      take({"WHEN"});
      if (!take({"ZERO", "ZEROS", "ZEROES"})) expected("ZERO");
    } else if (next().text == "LEADING" || next().text == "TRAILING") {
      read_sign(item);
    } else if (!take({"SIGN", "USAGE", "IS", "EXTERNAL", "GLOBAL"})) {
      read_usage(item);
    }
  }

  void read_picture(Item& item) {
    take({"IS"});
    if (next().kind != Token::Kind::kWord || item.picture) expected("one picture");
    item.picture_text = next().text;
    item.picture = parse_picture(item.picture_text);
    if (!item.picture) {
      throw Refusal{next().line, concat("the picture ", in_quotes(item.picture_text), " cannot be read"),
                    "write it with X, A, 9, S, V, P and editing signs, and at most 38 digits"};
    }
    ++at_;
  }

  void read_sign(Item& item) {
    item.sign_leads = tokens_[at_++].text == "LEADING";
    item.sign_is_separate = take({"SEPARATE"});
    take({"CHARACTER"});
  }

  void read_usage(Item& item) {
    const UsageWord* found = find_usage_word(next().text);
    if (found == nullptr || next().kind != Token::Kind::kWord) expected("a clause or a period");
    if (!found->usage) {
      throw Refusal{next().line, concat("items of usage ", found->word, " cannot be read"),
                    "declare the item as PIC X of the same size, then keep or blank it"};
    }
    item.usage = found->usage;
    ++at_;
  }

  void read_occurs(Item& item) {
    item.occurs = take_count("a count");
    if (take({"TO"})) item.occurs = take_count("a count");
    if (item.occurs == 0) throw Refusal{item.line, "a table has room for no item", "check the entry"};
    take({"TIMES"});
    if (take({"DEPENDING"})) {
      take({"ON"});
      item.depending_on = take_qualified_name();
    }
    while (take({"ASCENDING", "DESCENDING", "INDEXED"})) {
      take({"KEY", "BY"});
      take({"IS"});
      while (is_at_name()) take_qualified_name();
    }
  }

  void read_values(Item& item) {
    take({"IS", "ARE"});
    do {
      ValueRange& range = item.initial_value.emplace_back();
      range.first = take_literal();
      range.last = take({"THRU", "THROUGH"}) ? take_literal() : range.first;
      if (take({"WHEN"})) take({"SET"}) && take({"TO"});
      if (take({"FALSE"})) {
        take({"IS"});
        take_literal();
      }
    } while (item.level == 88 && next().kind != Token::Kind::kPeriod);
  }

  // As a rule would see the value. Bytes that are no text give the empty text.
  std::string take_literal() {
    take({"ALL"});
    if (take({"ZERO", "ZEROS", "ZEROES"})) return "0";
    if (take({"SPACE", "SPACES", "LOW-VALUE", "LOW-VALUES", "HIGH-VALUE", "HIGH-VALUES", "QUOTE", "QUOTES",
              "NULL", "NULLS"})) {
      return "";
    }
    const Token& token = next();
    const bool is_number = token.kind == Token::Kind::kWord && parse_decimal(token.text);
    if (!is_number && token.kind != Token::Kind::kText && token.kind != Token::Kind::kHex)
      expected("a literal");
    ++at_;
    return token.kind == Token::Kind::kHex ? "" : std::string(trim_spaces(token.text));
  }

  std::span<const Token> tokens_;
  size_t at_ = 0;
};

}  // namespace

std::vector<Entry> read_entries(std::span<const Token> tokens) {
  return EntryReader(tokens).read_all();
}

}  // namespace maskfile::copybook
