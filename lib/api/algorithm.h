#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/masker.h"
#include "api/option.h"
#include "base/utf8.h"
#include "crypto/key.h"
#include "json/value.h"
#include "values/decimal.h"

namespace maskfile {

class Locale;

// Of a rule without `max_length`.
inline constexpr size_t kAnyLength = SIZE_MAX;

inline bool fits_length(std::string_view text, size_t characters) {
  return text.size() <= characters || utf8::length(text) <= characters;
}

// What an algorithm is given at load. The options have been checked against its declaration, and defaults
// filled in.
class Setup {
 public:
  virtual ~Setup() = default;

  // Null if the option is absent and has no default.
  virtual const Json* find(std::string_view option) const = 0;
  // The content of the file that a kFile option names.
  virtual std::string read_file(std::string_view option) = 0;
  virtual Key key() const = 0;
  // The key that a built-in algorithm has in this rule's scope.
  virtual Key key_of(std::string_view algorithm) const = 0;
  // Null if neither this rule, one around it nor the format file names one.
  virtual const std::shared_ptr<const Locale>& locale() const = 0;
  // Longer results are made invalid whatever the algorithm does; one that has a choice can avoid that.
  virtual size_t max_length() const = 0;
  // The format's `nulls`. Parts of a value that are null are left alone, like whole ones.
  virtual const std::vector<std::string>& nulls() const = 0;

  // Compiles a rule that stands in the options.
  virtual Rule rule(const Json& rule) = 0;
  // A built-in algorithm with default options and this rule's scope and locale, whatever the named rules
  // shadow.
  virtual Rule builtin_rule(std::string_view algorithm) = 0;
  virtual OperandId operand(std::string_view option) = 0;
  // Another field of the record; `option` is where a mistake is reported.
  virtual FieldId field(std::string_view option, std::string_view name) = 0;
  // The same, spelled as in a condition, where a name may stand in double quotes.
  virtual FieldId formula_field(std::string_view option, std::string_view spelling) = 0;

  // Reports a mistake in an option, or in the rule if `option` is empty, and abandons the rule.
  [[noreturn]] virtual void fail(std::string_view option, const std::string& message) = 0;

  bool has(std::string_view option) const { return find(option) != nullptr; }
  // These need the option to be present or to have a default.
  bool flag(std::string_view option) const { return find(option)->is_true(); }
  const std::string& text(std::string_view option) const { return find(option)->text; }
  int64_t integer(std::string_view option) const;
  Decimal number(std::string_view option) const;
  // Empty if the option is absent.
  std::vector<std::string> texts(std::string_view option) const;
  std::vector<Decimal> numbers(std::string_view option) const;
};

// Under the documented example key, `rule` turns `input` into `output`.
struct Example {
  std::string_view rule;  // JSON
  std::string_view input;
  std::string_view output;
  std::string_view record;  // JSON: the other fields that the rule reads, if any
};

// All that is known of an algorithm. Validation, `maskfile algorithms`, the reference page, the JSON Schema
// and the conformance tests are made from this.
struct Algorithm {
  std::string_view name;
  std::string_view summary;       // one line
  std::string_view details;       // Markdown: what it does, and which values are invalid
  std::string_view construction;  // Markdown: enough to re-implement it
  std::string_view visible;       // what the results still show of the originals
  std::vector<Option> options;
  Example example;
  bool keyed = false;
  bool one_to_one = false;
  bool reversible = false;        // for an algorithm that nests rules: when all of them are
  bool all_or_nothing = false;    // unmask() is of no use unless all the nested rules are reversible
  bool keeps_value = false;       // every result is its value
  bool masks_names = false;       // its values are people's names
  bool keeps_apart = false;       // not one-to-one, but a duplicate is too unlikely to matter to a key
  bool shifts = false;            // values that share `by` move by the same amount
  bool takes_no_numbers = false;  // every plain number is invalid
  Marks marks = 0;                // one-to-one implies kUncuttable
  std::function<std::unique_ptr<Masker>(Setup&)> make;
};

using Algorithms = std::vector<Algorithm>;

// The usual `make`: a masker whose constructor takes the Setup.
template <class T>
std::unique_ptr<Masker> make_masker(Setup& setup) {
  return std::make_unique<T>(setup);
}

const Algorithm* find_algorithm(const Algorithms& algorithms, std::string_view name);

}  // namespace maskfile
