#include "init/copybook/record_totals.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "formats/mainframe/field_values.h"
#include "values/decimal.h"

namespace maskfile::init {
namespace {

// Something that a total could be: a count of one layout, of all the others or of everything, or a column's
// sum.
struct RunningFigure {
  Json definition;
  Decimal value;
  bool restarts = true;  // after each record that holds the total
};

// A field whose name suggests a total, and the figures that it has equalled each time.
struct TotalSuspect {
  size_t layout = 0;
  size_t field = 0;
  std::vector<size_t> figures;
  std::vector<Decimal> before;  // for each figure: its value at the field's last record
  bool was_above_zero = false;
};

bool is_readable_number(const KindDraft& draft, size_t id) {
  const mainframe::Field& field = draft.columns.shape.fields()[id];
  return (field.number || draft.study.is_all_digits[id]) && !field.repeats && !draft.must_stay[id] &&
         field.offset < draft.columns.shape.steady_width();
}

bool sounds_like_total(std::string_view name) {
  constexpr std::string_view kWords[] = {"COUNT", "CNT",     "TOTAL", "TOT",  "TOTALS",  "SUM",     "HASH",
                                         "RECS",  "RECORDS", "TRL",   "TRLR", "TRAILER", "CONTROL", "CTL"};
  const std::vector<std::string_view> parts = parts_of_name(name);
  return std::ranges::find_first_of(parts, kWords) != parts.end();
}

Json total_of(std::string_view key, Json what) {
  Json total = Json::object();
  total.add(key, std::move(what));
  return total;
}

class TotalSearch {
 public:
  TotalSearch(std::vector<KindDraft>& drafts, const mainframe::CodePage& page)
      : drafts_(drafts), page_(page), summed_(drafts.size()) {
    figures_.push_back({total_of("count", Json::string("*")), {}, false});
    for (const KindDraft& draft : drafts) figures_.push_back({total_of("count", Json::string(draft.name))});
    for (const KindDraft& draft : drafts) {
      Json others = Json::array();
      for (const KindDraft& other : drafts) {
        if (&other != &draft && is_detail(other)) others.add(Json::string(other.name));
      }
      figures_.push_back({total_of("count", std::move(others))});
    }
    for (size_t layout = 0; layout < drafts.size(); ++layout) add_sums(layout);
    for (size_t layout = 0; layout < drafts.size(); ++layout) add_suspects(layout);
  }

  bool has_suspects() const { return !suspects_.empty(); }

  void add(std::string_view record) {
    arena_.clear();
    const auto is_it = [&](const KindDraft& draft) { return is_of_kind(*draft.kind, record, page_, arena_); };
    const auto layout = static_cast<size_t>(std::ranges::find_if(drafts_, is_it) - drafts_.begin());
    if (layout == drafts_.size()) return;
    ++figures_[0].value.units;
    for (TotalSuspect& suspect : suspects_) {
      if (suspect.layout == layout) test(suspect, read(layout, suspect.field, record));
    }
    ++figures_[1 + layout].value.units;
    for (size_t other = 0; other < drafts_.size() && is_detail(drafts_[layout]); ++other)
      figures_[1 + drafts_.size() + other].value.units += other != layout ? 1 : 0;
    for (const auto& [field, figure] : summed_[layout])
      figures_[figure].value =
          maskfile::add(figures_[figure].value, read(layout, field, record)).value_or(Decimal{});
  }

  void finish() {
    for (const TotalSuspect& suspect : suspects_) {
      // A record that is counted must have a total after it.
      const auto is_closed = [&](size_t figure) {
        return compare(figures_[figure].value, suspect.before[figure]) == 0;
      };
      const auto found = std::ranges::find_if(suspect.figures, is_closed);
      if (found == suspect.figures.end() || !suspect.was_above_zero) continue;
      KindDraft& draft = drafts_[suspect.layout];
      draft.totals.add(draft.columns.shape.fields()[suspect.field].name, figures_[*found].definition);
    }
  }

 private:
  // Neither a file's header nor its trailer.
  static bool is_detail(const KindDraft& draft) { return draft.kind->records.size() > 1; }

  void add_sums(size_t layout) {
    const KindDraft& draft = drafts_[layout];
    for (size_t id = 0; id < draft.must_stay.size(); ++id) {
      if (!is_readable_number(draft, id)) continue;
      summed_[layout].emplace_back(id, figures_.size());
      figures_.push_back({total_of(
          "sum", Json::string(concat(draft.name, '.', as_operand(draft.columns.shape.fields()[id].name))))});
    }
  }

  void add_suspects(size_t layout) {
    const KindDraft& draft = drafts_[layout];
    for (const auto& [field, own_sum] : summed_[layout]) {
      if (!sounds_like_total(draft.columns.shape.fields()[field].name) &&
          !sounds_like_total(draft.kind->name))
        continue;
      TotalSuspect& suspect = suspects_.emplace_back(TotalSuspect{layout, field});
      suspect.before.resize(figures_.size());
      for (size_t figure = 0; figure < figures_.size(); ++figure) {
        const bool is_own =
            figure == 1 + layout || std::ranges::count(summed_[layout], figure, &Summed::second) != 0;
        const bool is_for_another =
            figure > drafts_.size() && figure <= 2 * drafts_.size() && figure != 1 + drafts_.size() + layout;
        if (!is_own && !is_for_another) suspect.figures.push_back(figure);
      }
    }
  }

  Decimal read(size_t layout, size_t id, std::string_view record) {
    const mainframe::Field& field = drafts_[layout].columns.shape.fields()[id];
    const std::string_view bytes = bytes_at(record, field.offset, field.width);
    return parse_decimal(mainframe::read_value(field, bytes, 0, page_, arena_).value_or(""))
        .value_or(Decimal{});
  }

  void test(TotalSuspect& suspect, const Decimal& declared) {
    suspect.was_above_zero |= declared.units != 0;
    std::erase_if(suspect.figures, [&](size_t id) {
      const RunningFigure& figure = figures_[id];
      const Decimal before = std::exchange(suspect.before[id], figure.value);
      const std::optional<Decimal> expected = figure.restarts ? maskfile::add(before, declared) : declared;
      return !expected || compare(*expected, figure.value) != 0;
    });
  }

  using Summed = std::pair<size_t, size_t>;  // a field, and the figure that adds it up

  std::vector<KindDraft>& drafts_;
  const mainframe::CodePage& page_;
  std::vector<RunningFigure> figures_;  // everything; each layout; all but each layout; then the sums
  std::vector<std::vector<Summed>> summed_;
  std::vector<TotalSuspect> suspects_;
  Arena arena_;
};

}  // namespace

void find_record_totals(const RecordFile& file, const RecordDivision& division,
                        std::vector<KindDraft>& drafts) {
  if (drafts.size() < 2 || !file.can_read_all()) return;
  TotalSearch search(drafts, file.page());
  if (!search.has_suspects()) return;
  file.read_all(division, [&search](std::string_view record) {
    search.add(record);
    return true;
  });
  search.finish();
}

}  // namespace maskfile::init
