// The SQL of a dump is copied as it comes, and each COPY block is a job of its own that writes to the same
// output.
#include <algorithm>

#include "base/text.h"
#include "sets/dump/dump_parts.h"
#include "sets/dump/partitions.h"
#include "sets/dump/sequences.h"
#include "sets/set_run.h"

namespace maskfile::sets {
namespace {

class DumpRun final : public SetRun {
 public:
  DumpRun(SetJob job, Output* output) : SetRun(std::move(job)), masked_(output) {}

  void commit() override {
    input_->check_unchanged();
    if (rejects_) rejects_->commit();
    if (masked_ != nullptr) masked_->commit();
  }

 private:
  void mask_parts() override {
    const Limits& limits = job_.input.limits;
    input_ = open_dump(job_.input);
    if (job_.output && masked_ == nullptr)
      masked_ = (own_output_ = open_output(*job_.output, job_.secrecy, limits.threads)).get();
    if (job_.rejects) rejects_ = open_output(*job_.rejects, Secrecy::kOwnerOnly, limits.threads);
    if (masked_ != nullptr) packer_ = make_packer(&input_->encoding(), masked_->compression());

    DumpReader reader(*input_, job_.input.name(), job_.input.set.states_encoding, limits.max_record_size);
    while (const std::optional<DumpPiece> piece = reader.next()) {
      const std::optional<Part> part =
          piece->block ? std::optional(part_of_block(job_.input, reader, *piece)) : std::nullopt;
      const bool is_masked = part && part->placement.fate == Placement::Fate::kMasked;
      add_text(is_masked ? copy_statement(*piece, job_.input.set.tables[part->placement.table].plan,
                                          reader.schema())
                         : sequences_.raise(*piece));
      if (part) take_block(*part, *piece->block, reader);
    }
    add_text(sequences_.raise_the_rest());
    write_text();
    if (rejects_) rejects_->sync();
    if (masked_ != nullptr) masked_->sync();
    bytes_read_ = input_->stored_bytes_read();
    bytes_written_ = masked_ != nullptr ? masked_->stored_size() : 0;
    warn_of_missing_tables();
  }

  void take_block(const Part& part, const CopyBlock& block, DumpReader& reader) {
    if (part.placement.fate == Placement::Fate::kSkipped) return;
    PartOutcome& outcome = outcomes_.emplace_back(PartOutcome{part, true});
    if (part.placement.fate == Placement::Fate::kCopied) return copy_rows(*reader.open_block(block));
    write_text();
    const TableId table = part.placement.table;
    const std::unique_ptr<Input> rows = reader.open_block(block);
    Job job = job_for(job_.input, part, *rows);
    job.masked = masked_;
    job.rejects = rejects_.get();
    job.make_selector = sequences_.watch(block, job_.input.set.tables[table], reader.schema(),
                                         job_.subset != nullptr ? job_.subset->selector_for(table) : nullptr);
    job.warn = job_.warn;
    job.warn_of_doubt = job_.warn_of_doubt;
    job.progress = [this] {
      bytes_read_ = input_->stored_bytes_read();
      if (job_.progress) job_.progress(bytes_read_, input_->stored_size().value_or(0));
    };
    outcome.run(job);
  }

  void copy_rows(Input& rows) {
    std::string bytes(kTextSize, '\0');
    for (char byte = 0; byte != '\n' && rows.read(&byte, 1) != 0;) continue;  // the names row
    while (const size_t size = rows.read(bytes.data(), bytes.size())) add_text({bytes.data(), size});
  }

  void add_text(std::string_view text) {
    if (masked_ == nullptr) return;
    text_ += text;
    // Only whole lines, so that no character is cut in two before it is encoded.
    if (text_.size() >= kTextSize && text.find('\n') != text.npos) write_text(text_.rfind('\n') + 1);
  }

  void write_text(size_t size = std::string::npos) {
    if (text_.empty()) return;
    Buffer padded;
    padded.append(std::string_view(text_).substr(0, size));
    masked_->write_piece(packer_->pack(padded.view()));
    text_.erase(0, size);
  }

  void warn_of_missing_tables() const {
    const std::vector<Table>& tables = job_.input.set.tables;
    std::vector<bool> is_seen(tables.size());
    for (const PartOutcome& outcome : outcomes_) {
      if (outcome.part.placement.fate == Placement::Fate::kMasked)
        is_seen[outcome.part.placement.table] = true;
    }
    for (TableId id = 0; id < tables.size() && job_.warn; ++id) {
      if (!is_seen[id])
        job_.warn(concat(printable(job_.input.name()), " has no COPY block for the table ",
                         in_quotes(tables[id].name)));
    }
  }

  static constexpr size_t kTextSize = 128 << 10;

  std::unique_ptr<Input> input_;
  std::unique_ptr<Output> own_output_;
  Output* masked_;
  std::unique_ptr<Output> rejects_;
  std::unique_ptr<Packer> packer_;
  std::string text_;  // not yet written
  Sequences sequences_;
};

}  // namespace

std::unique_ptr<SetRun> make_dump_run(SetJob job, Output* output) {
  return std::make_unique<DumpRun>(std::move(job), output);
}

}  // namespace maskfile::sets
