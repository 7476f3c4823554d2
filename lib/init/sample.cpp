#include "init/sample.h"

#include <algorithm>

#include "algorithms/algorithms.h"
#include "base/text.h"
#include "base/utf8.h"
#include "config/load.h"
#include "formats/formats.h"

namespace maskfile::init {
namespace {

constexpr size_t kHeadSize = 256 << 10;
constexpr size_t kMostHeld = 16 << 20;
constexpr size_t kMostProbedRows = 1000;

// Text that was read before, then whatever `rest` still has.
class Replay final : public Input {
 public:
  Replay(std::string_view text, const Encoding& encoding, Input* rest)
      : text_(text), encoding_(encoding), rest_(rest) {}

  size_t read(char* into, size_t most) override {
    if (text_.empty()) return rest_ != nullptr ? rest_->read(into, most) : 0;
    const size_t size = text_.copy(into, most);
    text_.remove_prefix(size);
    return size;
  }
  bool ready(int milliseconds) override {
    return !text_.empty() || rest_ == nullptr || rest_->ready(milliseconds);
  }
  const Encoding& encoding() const override { return encoding_; }
  void check_integrity() override {
    if (rest_ != nullptr) rest_->check_integrity();
  }
  void cancel() override {
    if (rest_ != nullptr) rest_->cancel();
  }
  uint64_t stored_bytes_read() const override { return 0; }
  std::optional<uint64_t> stored_size() const override { return std::nullopt; }

 private:
  std::string_view text_;
  const Encoding& encoding_;
  Input* rest_;
};

// A JSON number is not copied, so its view lies in the line, with no quote before it.
bool is_bare_number(std::string_view value, std::string_view line) {
  const bool lies_in_line =
      std::less<>()(line.data(), value.data()) && std::less<>()(value.data(), line.data() + line.size());
  return !value.empty() && lies_in_line && (is_digit(value[0]) || value[0] == '-') && value.data()[-1] != '"';
}

class RowObserver final : public Observer {
 public:
  RowObserver(const Plan& plan, std::function<bool(Row&)> visit)
      : type_(*plan.type), visit_(std::move(visit)) {}

  bool see(const SeenRecord& record) override {
    if (record.state == RecordState::kFiller) return true;
    row_.cells.resize(record.fields.size());
    row_.paths.resize(type_.name == "jsonl" ? record.fields.size() : 0);
    for (size_t i = 0; i < row_.cells.size(); ++i) row_.cells[i] = record.fields[i].field.value;
    for (size_t i = 0; i < row_.paths.size(); ++i) row_.paths[i] = record.fields[i].field.name;
    row_.are_numbers.resize(row_.paths.size());
    for (size_t i = 0; i < row_.paths.size(); ++i)
      row_.are_numbers[i] = is_bare_number(record.fields[i].field.value, record.text);
    if (type_.name == "fixed") row_.text = record.text;
    return visit_(row_);
  }

 private:
  const FormatType& type_;
  std::function<bool(Row&)> visit_;
  Row row_;
};

Plan plan_that_keeps_all(Json dialect) {
  dialect.add("keep", Json::string("*"));
  return compile_draft(dialect);
}

}  // namespace

size_t Row::filled() const {
  return cells.size() - std::ranges::count(cells, std::string());
}

std::string_view without_bom(std::string_view text) {
  while (text.starts_with(utf8::kBom)) text.remove_prefix(utf8::kBom.size());
  return text;
}

Plan compile_draft(const Json& draft) {
  return compile_plan(
      to_text(draft), "the draft",
      {.formats = builtin_formats(), .algorithms = builtin_algorithms(), .without_key = true});
}

Sample::Sample(std::string path, std::string name, std::string encoding, const Limits& limits,
               std::function<std::unique_ptr<Input>()> open)
    : path_(std::move(path)),
      name_(std::move(name)),
      stated_encoding_(std::move(encoding)),
      limits_(limits),
      open_(std::move(open)),
      input_(reopen()),
      is_file_(path_ != "-" && input_->stored_size()) {
  hold_start();
}

void Sample::set_encoding(const std::string& encoding) {
  stated_encoding_ = encoding;
  input_ = holds_all_ ? open_bytes(held_, encoding) : reopen();
  held_.clear();
  head_size_ = 0;
  holds_all_ = false;
  hold_start();
}

bool Sample::is_windows1252() const {
  const std::string_view first_line = head().substr(0, head().find_first_of("\r\n"));
  const std::string_view lines =
      std::string_view(held_).substr(0, holds_all_ ? held_.size() : held_.find_last_of("\r\n") + 1);
  return encoding().is_assumed() && !utf8::is_valid(lines) &&
         (utf8::is_ascii(first_line) || !utf8::is_valid(first_line));
}

void Sample::hold_start() {
  constexpr size_t kFewestLines = 50;
  size_t lines = 0;
  while (!holds_all_ && held_.size() < kMostHeld) {
    const size_t had = held_.size();
    held_.resize(had + kHeadSize / 4);
    held_.resize(had + input_->read(held_.data() + had, kHeadSize / 4));
    holds_all_ = held_.size() == had;
    if (head_size_ == 0)
      lines += std::count_if(held_.begin() + had, held_.end(), [](char c) { return c == '\n' || c == '\r'; });
    if (head_size_ == 0 && held_.size() >= kHeadSize && lines >= kFewestLines)
      head_size_ = held_.find_last_of("\r\n") + 1;
  }
  if (head_size_ == 0) head_size_ = held_.size();
}

Sample::Probe Sample::probe(const Json& dialect) const {
  Probe probe;
  const Plan plan = plan_that_keeps_all(dialect);
  RowObserver observer(plan, [&](Row& row) {
    probe.rows.push_back(row);
    return probe.rows.size() < kMostProbedRows;
  });
  const bool has_end = holds_all_ && head_size_ == held_.size();
  Tally tally;
  if (!run_on(head(), plan, tally, observer)) {
    // The head may end inside a quoted field.
    probe.failed = has_end || probe.rows.size() < 10;
    return probe;
  }
  probe.is_whole = has_end && probe.rows.size() < kMostProbedRows;
  return probe;
}

void Sample::read_all(const Json& dialect, const std::function<void(Row&)>& visit) {
  const Plan plan = plan_that_keeps_all(dialect);
  RowObserver observer(plan, [&](Row& row) {
    visit(row);
    return true;
  });
  Tally tally;
  run_all(plan, tally, [&](Job& job) {
    job.observer = &observer;
    job.limits.max_rejects = INT64_MAX;
  });
}

void Sample::read_start(const Json& dialect, const std::function<void(Row&)>& visit) const {
  constexpr size_t kMostRows = 20'000;
  const Plan plan = plan_that_keeps_all(dialect);
  size_t rows = 0;
  RowObserver observer(plan, [&](Row& row) {
    visit(row);
    return ++rows < kMostRows;
  });
  Tally tally;
  run_on(std::string_view(held_).substr(0, held_.find_last_of("\r\n") + 1), plan, tally, observer);
}

std::vector<Row> Sample::last_lines(const Json& dialect) const {
  constexpr size_t kLines = 3;
  const std::unique_ptr<Input> input = reopen();
  std::string block(kHeadSize, '\0');
  std::string tail;
  while (const size_t size = input->read(block.data(), block.size())) {
    constexpr size_t kTailSize = 4 << 10;
    tail.append(block, size - std::min(size, kTailSize), std::min(size, kTailSize));
    tail.erase(0, tail.size() - std::min(tail.size(), kTailSize));
  }
  const Plan plan = plan_that_keeps_all(dialect);
  std::vector<Row> rows;
  RowObserver observer(plan, [&](Row& row) {
    rows.insert(rows.begin(), row);
    return true;
  });
  for (size_t count = 0; count < kLines; ++count) {
    tail.resize(tail.find_last_not_of("\r\n") + 1);
    const size_t start = tail.find_last_of("\r\n") + 1;
    Tally tally;
    const std::string_view line = std::string_view(tail).substr(start);
    const bool may_end_longer_record = std::ranges::count(line, '"') % 2 != 0;
    if (start == 0 || may_end_longer_record || !run_on(line, plan, tally, observer)) break;
    tail.resize(start);
  }
  return rows;
}

void Sample::run(const Plan& plan, Tally& tally, Observer* observer) {
  run_all(plan, tally, [observer](Job& job) { job.observer = observer; });
}

void Sample::run_watched(const Plan& plan, Tally& tally,
                         const std::function<std::unique_ptr<ChunkObserver>()>& watch) {
  run_all(plan, tally, [&](Job& job) { job.make_chunk_observer = watch; });
}

void Sample::run_start(const Plan& plan, Tally& tally, Observer& observer) const {
  run_on(head(), plan, tally, observer);
}

bool Sample::run_on(std::string_view text, const Plan& plan, Tally& tally, Observer& observer) const {
  Replay replay(text, encoding(), nullptr);
  try {
    run_job({.plan = plan,
             .input = replay,
             .limits = {.max_record_size = limits_.max_record_size, .max_rejects = INT64_MAX},
             .observer = &observer},
            tally);
  } catch (const Error&) {
    return false;
  }
  return true;
}

void Sample::run_all(const Plan& plan, Tally& tally, const std::function<void(Job&)>& prepare) {
  Replay replay(held_, encoding(), holds_all_ ? nullptr : input_.get());
  const std::unique_ptr<Input> reopened = is_used_ && !holds_all_ ? reopen() : nullptr;
  is_used_ = true;
  Job job{.plan = plan, .input = reopened ? *reopened : replay, .input_name = name_, .limits = limits_};
  job.limits.max_rejects = 0;
  prepare(job);
  run_job(job, tally);
}

}  // namespace maskfile::init
