#include "sets/dump/sequences.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "sets/dump/dump_parts.h"

namespace maskfile::sets {
namespace {

std::optional<int64_t> whole_number(std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<sql::Name> sequence_of(const CopyBlock& block, const std::string& column, const Table& table,
                                     const sql::Schema& schema) {
  const sql::Table* defined = schema.find(block.table);
  // A dump of data alone does not say, but PostgreSQL names a key's sequence so.
  const auto is_column = [&](size_t field) { return equal_ignoring_case(table.watched[field], column); };
  if (defined == nullptr && std::ranges::any_of(table.key, is_column))
    return sql::Name{block.table.schema, concat(block.table.bare, '_', column, "_seq")};
  for (size_t depth = 0; defined != nullptr && depth < schema.tables.size(); ++depth) {
    if (const sql::Column* own = defined->find(column); own != nullptr && own->sequence) return own->sequence;
    defined = defined->partition_of ? schema.find(*defined->partition_of) : nullptr;
  }
  return std::nullopt;
}

}  // namespace

class Sequences::Watcher final : public Selector {
 public:
  using Targets = std::multimap<TargetId, Sequence*>;

  Watcher(Targets targets, std::unique_ptr<Selector> inner)
      : targets_(std::move(targets)), inner_(std::move(inner)) {}

  void select(const WatchedValues& values, std::span<uint8_t> stays) override {
    if (inner_) inner_->select(values, stays);
  }

  void see_results(TargetId target, const Results& results) override {
    for (auto [entry, end] = targets_.equal_range(target); entry != end; ++entry) {
      int64_t highest = INT64_MIN;
      for (size_t at = 0; at < results.size(); ++at)
        highest = std::max(highest, whole_number(results.text(at)).value_or(INT64_MIN));
      std::atomic<int64_t>& shared = entry->second->highest;
      for (int64_t known = shared; known < highest && !shared.compare_exchange_weak(known, highest);)
        continue;
    }
  }

 private:
  Targets targets_;
  std::unique_ptr<Selector> inner_;
};

SelectorMaker Sequences::watch(const CopyBlock& block, const Table& table, const sql::Schema& schema,
                               SelectorMaker selector) {
  Watcher::Targets targets;
  for (size_t at = 0; at < block.columns.size(); ++at) {
    const std::optional<sql::Name> sequence = sequence_of(block, block.columns[at], table, schema);
    if (!sequence) continue;
    for (const TargetId id : targets_of_column(table.plan, block, at))
      targets.emplace(id, &sequences_[sequence->text()]);
  }
  if (targets.empty()) return selector;
  return [targets, selector] { return std::make_unique<Watcher>(targets, selector ? selector() : nullptr); };
}

std::string Sequences::raise(const DumpPiece& piece) {
  std::string text(piece.text);
  sql::Cursor cursor(piece.statement.tokens);
  if (!cursor.take("select") || cursor.take_name().value_or(sql::Name{}).bare != "setval") return text;
  const std::vector<sql::Cursor> arguments = cursor.take_group().value_or(sql::Cursor({})).split(",");
  if (arguments.size() < 2 || std::ranges::any_of(arguments, &sql::Cursor::at_end)) return text;
  const sql::Token& name = arguments[0].rest().front();
  const size_t begin = arguments[1].rest().front().begin;
  const std::optional<int64_t> value =
      whole_number(text.substr(begin, arguments[1].rest().back().end - begin));
  if (!value) return text;

  Sequence& sequence = sequences_[sql::name_in_string(name.text).value_or(sql::Name{}).text()];
  sequence.spelling = text.substr(name.begin, name.end - name.begin);
  sequence.set_to = std::max(*value, sequence.highest.load());
  if (sequence.highest < *value) return text;
  return text.replace(begin, arguments.back().rest().back().end - begin,
                      concat(sequence.set_to, arguments.size() > 2 ? ", true" : ""));
}

std::string Sequences::raise_the_rest() const {
  std::string text;
  for (const auto& [name, sequence] : sequences_) {
    if (!sequence.spelling.empty() && sequence.highest > sequence.set_to)
      text += concat("\nSELECT pg_catalog.setval(", sequence.spelling, ", ", sequence.highest.load(),
                     ", true);\n");
  }
  return text;
}

}  // namespace maskfile::sets
