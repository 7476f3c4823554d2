#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "config/plan.h"
#include "engine/observer.h"
#include "recognise/finders.h"
#include "recognise/word_runs.h"
#include "verify/hash_index.h"

namespace maskfile::verify {

using SourceId = uint16_t;

// A field that is masked or dropped.
struct Source {
  std::string name;
  LayoutId layout = 0;
  bool holds_people = false;
  uint64_t values = 0;
  // How many different numbers of each length it gave to the index.
  std::array<uint64_t, 20> numbers = {};
};

// A hash that is sought in its own record alone.
struct [[gnu::packed]] OwnSecret {
  enum Use : uint8_t {
    kInKeptText = 1,
    kInItsField = 2,    // as the whole value
    kInMaskedText = 4,  // a rule such as free_text lets it through
    kIsDate = 8,
    kIsMaskedValue = 16,  // one for each masked value, in their order, whatever else it is used for
    kEndsRecord = 32,
  };
  uint64_t hash = 0;
  SourceId source = 0;
  uint8_t uses = 0;
};

// The first pass of `verify`: watches the original file being masked, and keeps hashes of what must go.
class Secrets final : public Observer {
 public:
  // Inside longer text, a value is known by this many of its first words.
  static constexpr size_t kMostWords = 12;

  // The plan masks, under any key.
  explicit Secrets(const Plan& plan);

  bool see(const SeenRecord& record) override;

  // A target has the source of the same number.
  const std::vector<Source>& sources() const { return sources_; }
  // Records that masking leaves with no value are not counted or paired, since they read back as blank rows.
  uint64_t records() const { return records_; }
  // Does the field's rule never change a value?
  bool is_kept(const SeenField& field) const;

  // Those of the next record that masking wrote. They are given up.
  void take_own(std::vector<OwnSecret>& own);
  // The source of a phrase that is rare enough to be sought in every record.
  const Source* find(const Phrase& phrase) const;
  // False if no secret goes on after these words.
  bool may_go_on(const Phrase& phrase) const { return beginnings_[phrase.hash % beginnings_.size()]; }

 private:
  SourceId source_of(const SeenRecord& record, const SeenField& field);
  bool shows_something(const SeenField& field) const;
  void note_filtered(const SeenRecord& record);
  void note_value(const SeenField& field, SourceId source);
  void note_sought(std::string_view text, const Phrase& whole, SourceId source);
  void note_identifiers(const SeenField& field, const Phrase& whole, SourceId source);
  void note_parts(std::string_view value, const Phrase& whole, SourceId source);
  void add_to_index(const Phrase& phrase, SourceId source);
  void note_what_passes(const SeenField& field);
  void find_own_in(std::string_view text, std::vector<size_t>& found);

  const Plan& plan_;
  std::vector<Source> sources_;
  std::map<std::pair<LayoutId, std::string>, SourceId> sources_by_name_;
  std::vector<bool> keeps_;  // by target
  HashIndex index_;
  uint64_t indexed_sizes_ = 0;  // a bit for each size, modulo 64
  std::vector<bool> beginnings_ = std::vector<bool>(size_t{1} << 24);
  std::deque<OwnSecret> own_;
  uint64_t records_ = 0;

  std::vector<OwnSecret> current_;
  Words words_;
  Words other_words_;
  std::vector<Find> finds_;
  std::vector<uint64_t> shown_;
  std::vector<size_t> in_value_;
  std::vector<size_t> in_result_;
};

// Calls `visit(phrase, first word)` for every run of words that could be a secret.
template <class Visit>
void for_each_phrase(const Words& words, const Secrets& secrets, const Visit& visit) {
  for (size_t first = 0; first < words.size(); ++first) {
    Phrase phrase;
    for (size_t i = first; i < words.size() && i < first + Secrets::kMostWords; ++i) {
      if (i != first && words.is_parted(i) && !secrets.may_go_on(phrase)) break;
      words.extend(phrase, i);
      visit(phrase, first);
    }
  }
}

}  // namespace maskfile::verify
