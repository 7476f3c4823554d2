#include <memory>
#include <vector>

#include "api/algorithm.h"
#include "api/sub_batch.h"
#include "json/matcher.h"
#include "json/syntax.h"
#include "json/writing.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kJsonIsNoContainer{"the value is not a JSON object or array",
                                   R"(give such values an "on_invalid" rule)"};
constexpr Fault kJsonIsInvalid{"the value is not valid JSON",
                               R"(correct it, or give such values an "on_invalid" rule)"};
constexpr Fault kJsonKeyUnlisted{"the JSON in the value has a key that the rule does not list",
                                 R"(add its path to the rule's "mask", "keep" or "drop")"};

constexpr size_t kMostJsonEdits = 1'000'000;
constexpr Fault kJsonHasTooMany{"the JSON in the value has over a million values to mask or drop",
                                R"(split it, or give such values an "on_invalid" rule)"};

json::Path json_option_path(Setup& setup, std::string_view option, std::string_view spelling) {
  try {
    return json::parse_path(spelling);
  } catch (const Error& error) {
    setup.fail(option, error.what());
    throw;
  }
}

class JsonMasker final : public Cloneable<JsonMasker> {
 public:
  explicit JsonMasker(Setup& setup)
      : rules_(compile_rules(setup)),
        paths_(compile_paths(setup)),
        matcher_(rules_.size() + 1, setup.nulls()),
        parts_(rules_.size()) {}

  void mask(const Batch& batch, Results& results) override { run(batch, results, &SubBatch::mask); }
  void unmask(const Batch& batch, Results& results) override { run(batch, results, &SubBatch::unmask); }

 private:
  // One value of the batch, copied into texts_.
  struct Document {
    size_t begin = 0;
    size_t end = 0;
    size_t first_edit = 0;
    size_t end_edit = 0;
    const Fault* fault = nullptr;
  };

  static std::vector<Rule> compile_rules(Setup& setup) {
    std::vector<Rule> rules;
    if (const Json* mask = setup.find("mask")) {
      for (const Json& rule : mask->items) rules.push_back(setup.rule(rule));
    }
    if (rules.empty() && setup.texts("drop").empty()) {
      setup.fail("", R"(it would change nothing; give it a path to "mask" or to "drop")");
    }
    return rules;
  }

  // A mask path has the label of its rule, and all drop paths share the next.
  static std::shared_ptr<const json::PathSet> compile_paths(Setup& setup) {
    auto paths = std::make_shared<json::PathSet>();
    json::Label label = 0;
    if (const Json* mask = setup.find("mask")) {
      for (const Json& rule : mask->items) paths->mask(json_option_path(setup, "mask", rule.key), label++);
    }
    for (const std::string& path : setup.texts("drop"))
      paths->drop(json_option_path(setup, "drop", path), label);
    for (const std::string& path : setup.texts("keep")) {
      paths->keep(path == "*" ? json::Path() : json_option_path(setup, "keep", path));
    }
    return paths;
  }

  void run(const Batch& batch, Results& results, void (SubBatch::*apply)(Rule&, Context&)) {
    // simdjson needs padding after a text, which a part of a value or another rule's result may lack.
    texts_.clear();
    documents_.clear();
    for (const std::string_view value : batch.values) {
      documents_.push_back({texts_.size(), texts_.size() + value.size()});
      texts_.append(value);
    }
    tokens_.reset(texts_);
    edits_.clear();
    places_.clear();
    for (SubBatch& part : parts_) part.clear();
    for (size_t i = 0; i < batch.size(); ++i) documents_[i].fault = take_apart(documents_[i], batch.cells[i]);

    for (size_t label = 0; label < rules_.size(); ++label)
      (parts_[label].*apply)(rules_[label], batch.context);

    for (size_t i = 0; i < batch.size(); ++i) {
      const Document& document = documents_[i];
      const size_t begin = results.bytes().size();
      Marks marks = 0;
      if (const Fault* fault =
              document.fault ? document.fault : put_together(document, results.bytes(), marks)) {
        results.reject(i, *fault);
      } else {
        results.close(i, begin);
        results.mark(i, marks);
      }
    }
  }

  const Fault* take_apart(Document& document, CellId cell) {
    const json::TokenId root = tokens_.size();
    if (!tokens_.scan(document.begin, document.end)) {
      const std::string_view text = texts_.view(document.begin, document.end);
      const std::string_view start = text.substr(json::skip_space(text, 0));
      return start.starts_with('{') || start.starts_with('[') ? &kJsonIsInvalid : &kJsonIsNoContainer;
    }
    document.first_edit = edits_.size();
    const json::Mismatch mismatch =
        matcher_.match(*paths_, tokens_, root, edits_, edits_.size() + kMostJsonEdits + 1);
    if (mismatch.unlisted || mismatch.fault != nullptr) {
      edits_.resize(document.first_edit);
      return mismatch.fault != nullptr ? mismatch.fault : &kJsonKeyUnlisted;
    }
    if (edits_.size() - document.first_edit > kMostJsonEdits) {
      edits_.resize(document.first_edit);
      return &kJsonHasTooMany;
    }
    document.end_edit = edits_.size();
    for (size_t i = document.first_edit; i < document.end_edit; ++i) {
      const json::Edit& edit = edits_[i];
      const bool has_value =
          edit.label != json::Edit::kDrop && !matcher_.is_null(tokens_, tokens_[edit.token]);
      places_.push_back(has_value ? parts_[edit.label].add(tokens_.text(tokens_[edit.token]), cell)
                                  : kNoPlace);
    }
    return nullptr;
  }

  const Fault* put_together(const Document& document, Buffer& out, Marks& marks) {
    size_t copied = document.begin;
    for (size_t i = document.first_edit; i < document.end_edit; ++i) {
      const json::Edit& edit = edits_[i];
      out.append(texts_.view(copied, edit.begin));
      copied = edit.label == json::Edit::kDrop ? edit.end : edit.begin;
      if (places_[i] == kNoPlace) continue;

      const Results& masked = parts_[edit.label].results();
      if (const Fault* fault = masked.fault(places_[i])) return fault;
      marks |= masked.marks(places_[i]) & kFallbackMarks;
      const std::string_view result = masked.text(places_[i]);
      const json::Token& token = tokens_[edit.token];
      if (tokens_.has_text(token, result)) continue;
      const json::Spelling spelling =
          json::spelling_for(token.kind, (masked.marks(places_[i]) & kNumeric) != 0);
      if (const Fault* fault = json::append_result(result, spelling, nullptr, out)) return fault;
      copied = edit.end;
    }
    out.append(texts_.view(copied, document.end));
    return nullptr;
  }

  static constexpr size_t kNoPlace = SIZE_MAX;

  std::vector<Rule> rules_;
  std::shared_ptr<const json::PathSet> paths_;
  json::Matcher matcher_;
  std::vector<SubBatch> parts_;  // one for each rule
  Buffer texts_;
  json::Tokens tokens_;
  std::vector<Document> documents_;
  std::vector<json::Edit> edits_;
  std::vector<size_t> places_;  // of each edit's value in its SubBatch
};

}  // namespace

Algorithm json_algorithm() {
  return {
      .name = "json",
      .summary = "Masks values inside a JSON object or array that a field holds",
      .details =
          "Paths and their precedence are those of JSON Lines; in an array, a path starts with `[*]` or an "
          "index. Every byte outside the masked and dropped values stays as it is. A value is invalid if it "
          "is not exactly one JSON object or array, if it has a key that no path covers, if a `mask` path "
          "meets the wrong kind of container, or if a rule cannot take what it finds.\n\n"
          "A `mask` path that matches nothing is not reported, so list the kept keys where you can: with "
          "`\"keep\": \"*\"` a misspelt path leaves its values as they are.\n\n"
          "`unmask` restores the values whose rules are reversible. What was dropped does not come back, "
          "and a number or boolean that became a string stays a string.",
      .construction =
          "Each string, number and boolean under a `mask` path goes to that path's rule: a string unescaped, "
          "the others as written. `null`, `\"\"` and the format's `nulls` are left alone, and so is a value "
          "that "
          "equals its result. A number stays a number under `integer`, `noise` and `clamp`. Any other result "
          "is "
          "a string, in which `\"`, `\\`, line feed, carriage return and tab take their two-character "
          "escapes, "
          "and other control characters `\\u00xx` in lower case.",
      .visible = "The keys, the structure, the kept values, which values are null, and what each rule shows.",
      .options = {{.name = "mask", .type = OptionType::kRuleMap, .summary = "A rule for each path."},
                  {.name = "keep",
                   .type = OptionType::kTexts,
                   .summary = "Paths to copy unchanged, or \"*\" for all that are not otherwise listed."},
                  {.name = "drop",
                   .type = OptionType::kTexts,
                   .summary = "Paths to remove. `*` in a key is a wildcard."}},
      .example = {.rule = R"({"algorithm": "json", "mask": {"user.name": "redact"}, "keep": ["plan"]})",
                  .input = R"({"user": {"name": "Ida"}, "plan": "basic"})",
                  .output = R"({"user": {"name": "***"}, "plan": "basic"})"},
      .reversible = true,
      .takes_no_numbers = true,
      .marks = kUncuttable,
      .make = make_masker<JsonMasker>,
  };
}

}  // namespace maskfile::algorithms
