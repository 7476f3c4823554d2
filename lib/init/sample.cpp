#include "init/sample.h"

#include <algorithm>

#include "algorithms/algorithms.h"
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
      is_file_(open_ || (path_ != "-" && input_->stored_size())) {
  constexpr size_t kFewestLines = 50;
  size_t lines = 0;
  while (!holds_all_ && held_.size() < kMostHeld && (!is_file_ || head_size_ == 0)) {
    const size_t had = held_.size();
    held_.resize(had + kHeadSize / 4);
    held_.resize(had + input_->read(held_.data() + had, kHeadSize / 4));
    holds_all_ = held_.size() == had;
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
  Replay replay(head(), encoding(), nullptr);
  try {
    Tally tally;
    run_job({.plan = plan,
             .input = replay,
             .limits = {.max_record_size = limits_.max_record_size, .max_rejects = INT64_MAX},
             .observer = &observer},
            tally);
  } catch (const Error&) {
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
  run(plan, tally, &observer, INT64_MAX);
}

void Sample::run(const Plan& plan, Tally& tally, Observer* observer, uint64_t max_rejects) {
  Replay replay(held_, encoding(), holds_all_ ? nullptr : input_.get());
  const std::unique_ptr<Input> reopened = is_used_ && !holds_all_ ? reopen() : nullptr;
  is_used_ = true;
  Limits limits = limits_;
  limits.max_rejects = max_rejects;
  run_job({.plan = plan,
           .input = reopened ? *reopened : replay,
           .input_name = name_,
           .limits = limits,
           .observer = observer},
          tally);
}

}  // namespace maskfile::init
