// Holds every registered algorithm, the example plugin's too, to what it declares and to what all must do.
#include <algorithm>
#include <functional>
#include <map>
#include <random>

#include "algorithms/composites/formula.h"
#include "base/text.h"
#include "base/utf8.h"
#include "json/document.h"
#include "plugin/loader.h"
#include "rules/options.h"
#include "support/allocations.h"
#include "support/catch.h"
#include "support/samples.h"

namespace maskfile::test {
namespace {

const BenchSetting& registered() {
  static const Algorithms algorithms = [] {
    Algorithms all = builtin_algorithms();
    load_plugin(PLUGIN_FOLDER "/libpostcode.so", all);
    return all;
  }();
  static const BenchSetting setting{.algorithms = &algorithms};
  return setting;
}

// One of an algorithm's pinned cases.
struct Trial {
  const Algorithm& algorithm;
  const Json& pins;
  Sample typical;
  Sample odd;  // the typical values, damaged; and values that have tripped text handling before
};

Sample odd_sample(const Sample& typical) {
  static const Texts kScraps = {" ",
                                "  ",
                                "\t",
                                "\n",
                                "\r\n",
                                std::string(1, '\0'),
                                "-",
                                "+",
                                "=",
                                "@",
                                ".",
                                ",",
                                ":",
                                "/",
                                "\\",
                                "\"",
                                "'",
                                "(",
                                ")",
                                "{",
                                "}",
                                "[",
                                ";",
                                "^",
                                "%",
                                "$",
                                "0",
                                "000",
                                "9",
                                "1e9",
                                "x",
                                "X",
                                "é",
                                "e\u0301",
                                "\u0301",
                                "ß",
                                "İ",
                                "ǆ",
                                "山",
                                "٣",
                                "３",
                                "😀",
                                "\u00A0",
                                "\uFEFF",
                                "\U0010FFFF",
                                std::string(40, '9'),
                                std::string(300, 'a'),
                                std::string(3000, '7')};
  Sample odd{typical.rule, kScraps};
  std::mt19937 random(3);
  for (size_t i = 0; i < 600; ++i) {
    std::string value = typical.values[i % typical.values.size()];
    for (size_t edits = 1 + random() % 3; edits > 0; --edits) {
      const size_t begin = utf8::advance(value, 0, random() % 4 == 0 ? 0 : random() % (value.size() + 1));
      const size_t end = utf8::advance(value, begin, random() % 8 == 0 ? 9 : random() % 2);
      value.replace(begin, end - begin, random() % 4 == 0 ? "" : kScraps[random() % (kScraps.size() - 1)]);
    }
    if (!value.empty()) odd.values.push_back(value);
  }
  for (size_t i = 0; i < odd.values.size(); ++i)
    odd.records.push_back(typical.records[i % typical.records.size()]);
  return odd;
}

// A count since 1970 may move to before it. A spreadsheet reads that as the number that it is.
bool is_negative_number(std::string_view text) {
  return text.starts_with('-') && parse_decimal(text).has_value();
}

void for_each_trial(const std::function<void(const Trial&, RuleBench&)>& check) {
  static const std::vector<Trial> trials = [] {
    std::vector<Trial> all;
    for (const Algorithm& algorithm : *registered().algorithms) {
      const Json* cases = pinned_cases(algorithm.name);
      for (size_t i = 0; cases != nullptr && i < cases->items.size(); ++i) {
        const Sample typical = make_sample(algorithm.name, cases->items[i], 500, registered());
        all.push_back({algorithm, cases->items[i], typical, odd_sample(typical)});
      }
    }
    return all;
  }();
  for (const Trial& trial : trials) {
    INFO(trial.pins.path());
    RuleBench bench(trial.typical.rule, registered());
    check(trial, bench);
  }
}

// Names the first value for which `holds` is false, so that one CHECK covers a whole sample.
std::string first_breach(const Texts& values, const Texts& results,
                         const std::function<bool(size_t)>& holds) {
  for (size_t i = 0; i < values.size(); ++i) {
    if (!holds(i)) return concat(in_quotes(values[i]), " -> ", in_quotes(results[i]));
  }
  return "none";
}

// What the declaration says is a bijection is one, on these values.
void check_bijection(const Algorithm& algorithm, RuleBench& bench, const Sample& sample) {
  const Texts masked = bench.mask(sample.values, sample.records);
  if (algorithm.one_to_one) {
    std::map<std::string, std::string> sources;
    CHECK(first_breach(sample.values, masked, [&](size_t i) {
            return masked[i] == kInvalid ||
                   sources.emplace(masked[i], sample.values[i]).first->second == sample.values[i];
          }) == "none");
  }
  if (!bench.compiled().rule.traits().reversible) return;
  // A composite may find that it cannot tell the original, but must not give a wrong one.
  const bool may_refuse = std::ranges::any_of(algorithm.options, rules::holds_rules);
  const Texts back = bench.unmask(masked, sample.records);
  CHECK(first_breach(sample.values, back, [&](size_t i) {
          return masked[i] == kInvalid || back[i] == sample.values[i] || (may_refuse && back[i] == kInvalid);
        }) == "none");
}

}  // namespace

TEST_CASE("every algorithm is fully declared, has pins, and gives its documented example") {
  for (const Algorithm& algorithm : *registered().algorithms) {
    INFO(algorithm.name);
    const Json* cases = pinned_cases(algorithm.name);
    CHECK((cases != nullptr && !cases->items.empty()));
    CHECK(find_algorithm(*registered().algorithms, algorithm.name) == &algorithm);
    for (const std::string_view text :
         {algorithm.summary, algorithm.details, algorithm.construction, algorithm.visible}) {
      CHECK(!text.empty());
    }
    Mistakes mistakes;
    for (const Option& option : algorithm.options) {
      CHECK((!option.summary.empty() && find_option(rules::common_options(), option.name) == nullptr));
      if (!option.default_json.empty())
        check_option(option, parse_document(option.default_json, mistakes).value_or(Json()), mistakes);
    }
    const Example& example = algorithm.example;
    const Json record =
        parse_document(example.record.empty() ? "{}" : example.record, mistakes).value_or(Json());
    CHECK(join(mistakes.lines(), "\n").empty());
    RuleBench bench(example.rule, registered());
    CHECK(bench.compiled().label == algorithm.name);
    CHECK(bench.mask_one(std::string(example.input), record_of(record)) == example.output);
  }
}

TEST_CASE("every algorithm gives its pinned results") {
  for_each_trial([](const Trial& trial, RuleBench& bench) {
    const Sample& sample = trial.typical;
    const Texts masked = bench.mask(sample.values, sample.records);
    CHECK(first_breach(sample.values, masked, [&](size_t i) { return masked[i] != kInvalid; }) == "none");

    Json found = Json::object();
    Json& first = found.add("first", Json::object());
    for (size_t i = 0; i < 2; ++i) first.add(sample.values.at(i), Json::string(masked[i]));
    found.add("digest", Json::string(sha256_hex(join(masked, "\n") + '\n').substr(0, 32)));
    Json pinned = Json::object();
    for (const Json& member : found.items) {
      if (const Json* pin = trial.pins.find(member.key)) pinned.add(*pin);
    }
    CHECK(to_text(found) == to_text(pinned));
  });
}

TEST_CASE("a result is the same in a batch, alone, later and in a clone") {
  for_each_trial([](const Trial& trial, RuleBench& bench) {
    for (const Sample* sample : {&trial.typical, &trial.odd}) {
      const Texts together = bench.mask(sample->values, sample->records);
      bench.compiled().rule = Rule(bench.compiled().rule);
      Texts alone(together.size());
      for (size_t i = alone.size(); i-- > 0;)
        alone[i] = bench.mask_one(sample->values[i], sample->records[i]);
      CHECK(first_breach(sample->values, alone, [&](size_t i) { return alone[i] == together[i]; }) == "none");
      const Texts fresh = RuleBench(sample->rule, registered()).mask(sample->values, sample->records);
      CHECK(first_breach(sample->values, fresh, [&](size_t i) { return fresh[i] == together[i]; }) == "none");
    }
  });
}

TEST_CASE("the key and the scope change the results of keyed rules, and of no others") {
  for_each_trial([](const Trial& trial, RuleBench& bench) {
    const Sample& sample = trial.typical;
    BenchSetting rekeyed = registered();
    rekeyed.key.back() = '0';
    BenchSetting named = registered();
    named.named_rules =
        concat(R"({"named": )", sample.rule.starts_with('{') ? sample.rule : in_quotes(sample.rule), '}');
    const Texts masked = bench.mask(sample.values, sample.records);
    for (const Texts& other : {RuleBench(sample.rule, rekeyed).mask(sample.values, sample.records),
                               RuleBench(R"({"algorithm": "named", "scope": "other"})", named)
                                   .mask(sample.values, sample.records)}) {
      size_t changed = 0;
      for (size_t i = 0; i < masked.size(); ++i) changed += other[i] != masked[i] ? 1 : 0;
      CHECK((bench.compiled().rule.traits().keyed ? changed > masked.size() / 2 : changed == 0));
    }
  });
}

TEST_CASE("one-to-one algorithms never collide, and reversible ones come back") {
  for_each_trial([](const Trial& trial, RuleBench& bench) {
    check_bijection(trial.algorithm, bench, trial.typical);
    check_bijection(trial.algorithm, bench, trial.odd);
    if (const Json* domains = trial.pins.find("domains")) {
      for (const Json& shape : domains->items)
        check_bijection(trial.algorithm, bench, {"", every_value(shape.text)});
    }
    if (bench.compiled().rule.traits().reversible) {
      CHECK(bench.unmask(bench.mask(trial.typical.values)) == trial.typical.values);
    }
  });
}

TEST_CASE("an odd value gives valid text that is no formula, or a fault that does not quote it") {
  for_each_trial([](const Trial& trial, RuleBench& bench) {
    const Texts& values = trial.odd.values;
    const std::vector<Outcome> outcomes = bench.outcomes(values, trial.odd.records);
    const Texts masked = bench.mask(values, trial.odd.records);
    CHECK(first_breach(values, masked, [&](size_t i) {
            return utf8::is_valid(masked[i]) &&
                   (algorithms::starts_like_formula(values[i]) ||
                    !algorithms::starts_like_formula(masked[i]) || is_negative_number(masked[i]));
          }) == "none");
    CHECK(first_breach(values, masked, [&](size_t i) {
            const Fault* fault = outcomes[i].fault;
            if (fault == nullptr) return true;
            const std::string message = concat(fault->cause, fault->fix);
            return !fault->cause.empty() && !fault->fix.empty() &&
                   !fault->cause.ends_with("gave no result") &&
                   (values[i].size() < 6 || message.find(values[i]) == std::string::npos);
          }) == "none");
    const Texts back = bench.unmask(values, trial.odd.records);
    CHECK(first_breach(values, back, [&](size_t i) { return utf8::is_valid(back[i]); }) == "none");
  });
}

TEST_CASE("no algorithm allocates once its scratch space has grown") {
  for_each_trial([](const Trial& trial, RuleBench& bench) {
    for (const Sample* sample : {&trial.typical, &trial.odd}) {
      const Batch batch = bench.load(sample->values, sample->records);
      Results results;
      // Bounded caches fill over several rounds, but whatever allocates per value or per batch never stops.
      size_t made = SIZE_MAX;
      for (int round = 0; round < 20 && made != 0; ++round) {
        const size_t before = allocations();
        bench.compiled().rule.mask(batch, results);
        made = allocations() - before;
        if (round == 0) REQUIRE(made > 0);  // the counter works
      }
      CHECK(made == 0);
    }
  });
}

}  // namespace maskfile::test
