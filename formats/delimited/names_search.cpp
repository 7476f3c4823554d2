// Finding the header row of column names, and with it the delimiter.
//
// An export often has titles above its names, and the format file may not say which delimiter it has. So each
// of the first lines is read with each likely delimiter, and the first that holds every name which the format
// file requires is the names row. The lines above it could hold anything, so they are marked as titles, which
// the reader hides. Optional names and wildcards only choose between delimiters that do equally well.
//
// What must stay true: the names row is copied unmasked, so a line that none of the format file's names
// proves is a doubt; a message quotes no cell of a line that may be data; and the search may start again with
// more bytes, so it must come to the same answer however the input arrives.

#include "formats/delimited/names_search.h"

#include <algorithm>

#include "base/text.h"
#include "formats/delimited/scanner.h"

namespace maskfile::delimited {
namespace {

class NamesSearch {
 public:
  NamesSearch(const Format& format, Table& table, Chunk& chunk, bool at_end, bool delimiter_is_known)
      : format_(format),
        table_(table),
        chunk_(chunk),
        at_end_(at_end),
        delimiter_is_known_(delimiter_is_known),
        required_(required_names(table.setting.spec)),
        possible_(possible_names(table.setting.spec)) {
    delimiters_.push_back(table.dialect.delimiter);
    for (const std::string_view other : kCommonDelimiters) {
      const bool is_other_mark = other[0] == table.dialect.quote || other[0] == table.dialect.escape ||
                                 table.dialect.terminator.find(other) != std::string::npos;
      if (other != delimiters_[0] && !is_other_mark) delimiters_.emplace_back(other);
    }
  }

  // False if more bytes are needed.
  bool run() {
    std::optional<RecordId> first_title;
    for (size_t titles = 0; titles <= kMaxTitleLines;) {
      const auto id = static_cast<RecordId>(chunk_.records.size());
      format_.frame(chunk_, {chunk_.bytes.size(), at_end_, true, 1});
      if (chunk_.records.size() == id) {
        if (!at_end_) return false;
        break;
      }
      if (format_.is_filler(chunk_, chunk_.records[id])) continue;
      if (!try_line(id)) return false;
      if (found_ && !may_be_title(*found_)) return take_names_row(*found_);
      if (!doubtful_) doubtful_ = found_;
      found_.reset();
      chunk_.records[id].state = RecordState::kFiller;
      if (is_only_delimiters(chunk_.text(chunk_.records[id]))) continue;
      chunk_.records[id].notes = kTitle;
      first_title = first_title.value_or(id);
      ++titles;
    }
    if (doubtful_) return take_names_row(*doubtful_);
    // Only the names row shows that a header without `when` was no data record.
    const auto header =
        std::ranges::find_if(chunk_.records, [](const Record& record) { return record.layout != kNoLayout; });
    if (!first_title && header != chunk_.records.end()) first_title = header - chunk_.records.begin();
    if (first_title) {
      chunk_.reject(nearest_ ? nearest_->record : *first_title,
                    explain_failure(header != chunk_.records.end()));
    }
    return true;
  }

 private:
  struct Candidate {
    RecordId record = 0;
    std::string delimiter;
    ColumnNames names;
    std::vector<std::string> missing;
    size_t hints = 0;  // optional names and wildcards that it matches

    // Any delimiter finds a lone column, so one that finds more is better.
    std::pair<size_t, bool> rank() const { return {hints, names.size() > 1}; }
  };

  // Where no name is required, any line would do; but a lone value that matches nothing is rather a title.
  bool may_be_title(const Candidate& row) const {
    const auto is_filled = [](const std::string& name) { return !name.empty(); };
    return required_.empty() && !possible_.empty() && row.hints == 0 &&
           std::ranges::count_if(row.names.all(), is_filled) <= 1;
  }

  static bool is_only_delimiters(std::string_view line) {
    return line.find_first_not_of(",;\t| ") == line.npos;
  }

  // Reads a record, which may be longer than the line, from where the line starts.
  bool try_line(RecordId id) {
    const size_t begin = chunk_.records[id].begin;
    const size_t end = std::min(chunk_.bytes.size(), begin + table_.setting.max_record_size + 2);
    Dialect dialect = table_.dialect;
    for (const std::string& delimiter : delimiters_) {
      dialect.delimiter = delimiter;
      scratch_.unframe(0);
      const bool is_whole = end == chunk_.bytes.size();
      scan(dialect, {chunk_.bytes.view(0, end), begin, at_end_ && is_whole, 1}, scratch_);
      if (scratch_.records.empty() && is_whole) return false;
      if (scratch_.records.empty() || (scratch_.records[0].notes & kQuoteFlaws) != 0) continue;
      const Row row(dialect, chunk_.bytes.data(), scratch_.records[0], scratch_.cuts);
      if (row.size() > kMaxFields || row.is_blank_from(0)) continue;
      consider({id, delimiter, ColumnNames(values_of(dialect, row))});
      if (found_ && (delimiter_is_known_ || found_->rank() == std::pair(possible_.size(), true))) break;
    }
    return true;
  }

  void consider(Candidate candidate) {
    for (const std::string& name : required_) {
      if (candidate.names.select(name).empty()) candidate.missing.push_back(name);
    }
    if (candidate.missing.empty() && (!delimiter_is_known_ || candidate.delimiter == delimiters_[0])) {
      for (const std::string& pattern : possible_)
        candidate.hints += candidate.names.match(pattern).empty() ? 0 : 1;
      if (!found_ || candidate.rank() > found_->rank()) found_ = std::move(candidate);
    } else if (candidate.missing.size() < (nearest_ ? nearest_->missing.size() : required_.size())) {
      nearest_ = std::move(candidate);
    }
  }

  bool take_names_row(const Candidate& row) {
    table_.dialect.delimiter = row.delimiter;
    chunk_.unframe(row.record);
    format_.frame(chunk_, {chunk_.bytes.size(), at_end_, false, 1});
    chunk_.records.back().state = RecordState::kFiller;
    chunk_.records.back().notes |= kNamesRow;
    table_.names_row = NamesRow(table_.dialect, row.names.all(), required_);
    const auto proves = [&](const std::string& name) {
      return is_telling(name) && !row.names.match(name).empty();
    };
    if (!table_.stated.names_row_is_proven && required_.empty() && std::ranges::none_of(possible_, proves) &&
        !table_.setting.spec.targets.empty()) {
      chunk_.doubt(table_.setting.spec, Doubt::kUnprovenTop, row.record, [] {
        return Problem{
            "the line is copied as the names row, but holds no name from the format file, so it may be data",
            "name a field instead of its position, or list the \"columns\"; if the file has no names "
            "row, remove \"names_row\", and give any header a \"when\""};
      });
    }
    return true;
  }

  Problem explain_failure(bool has_header) const {
    if (nearest_ && nearest_->missing.empty()) {
      return {concat("the named fields are not found with the delimiter ", in_quotes(delimiters_[0]),
                     ", but they are with ", in_quotes(nearest_->delimiter)),
              concat("set \"delimiter\": ", in_quotes(nearest_->delimiter), " or leave it out")};
    }
    constexpr size_t kMostShown = 8;
    const std::vector<std::string>& missing = nearest_ ? nearest_->missing : required_;
    std::vector<std::string> shown;
    for (size_t i = 0; i < missing.size() && i < kMostShown; ++i) shown.push_back(in_quotes(missing[i]));
    if (missing.size() > kMostShown) shown.push_back(concat("and ", missing.size() - kMostShown, " more"));
    if (!nearest_) {
      const std::string cause =
          concat("no names row with ", shown.empty() ? "sound quotes" : join(shown, ", "),
                 " is among the first ", kMaxTitleLines + 1, " lines");
      if (chunk_.bytes.view().starts_with("{\"")) return {cause, "for JSON Lines, set \"type\": \"jsonl\""};
      return {
          cause,
          concat("check the spelling, the delimiter and the encoding",
                 has_header
                     ? ", and that the header, whose \"lines\" leave out blank ones, does not take the row"
                     : "",
                 "; if the file has no names row, add \"columns\"")};
    }
    // Only a row that holds some of the names can be trusted to hold no data.
    std::vector<std::string_view> known(nearest_->names.all().begin(), nearest_->names.all().end());
    // One that starts with the whole name may have had a value joined to it by a lost line end.
    std::erase_if(known, [&](std::string_view name) {
      return name.size() > missing[0].size() + 1 && name.starts_with(missing[0]);
    });
    return {concat("the names row lacks ", join(shown, ", ")),
            concat("correct the format file", did_you_mean(missing[0], known))};
  }

  const Format& format_;
  Table& table_;
  Chunk& chunk_;
  const bool at_end_;
  const bool delimiter_is_known_;
  const std::vector<std::string> required_;
  const std::vector<std::string> possible_;
  std::vector<std::string> delimiters_;
  Chunk scratch_;
  std::optional<Candidate> found_;
  std::optional<Candidate> doubtful_;  // the names row if no later line is a better one
  std::optional<Candidate> nearest_;
};

}  // namespace

bool find_names_row(const Format& format, Table& table, Chunk& chunk, bool at_end, bool delimiter_is_known) {
  return NamesSearch(format, table, chunk, at_end, delimiter_is_known).run();
}

}  // namespace maskfile::delimited
