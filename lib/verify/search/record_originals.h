#pragma once

#include <string_view>
#include <vector>

#include "recognise/finders.h"
#include "recognise/person_name.h"
#include "verify/search/fields.h"
#include "verify/search/original_index.h"

namespace maskfile::verify {

// The hash by which a masked field's value is compared with its original. `234567890` is `234-56-7890`, but
// among short numbers the spelling counts, since `1.25` is not `12.5`.
uint64_t hash_of_value(const SplitText& value);
bool is_date(const SplitText& value);
// Is it so long that another value would hardly ever mask to it?
bool is_distinctive(const SplitText& value);

// Collects what is to be sought of one record: its values, and those parts and variants that could give the
// person away. Each also goes into the index.
class RecordOriginals {
 public:
  RecordOriginals(OriginalIndex& index, Partitions<Original>::Writer& writer)
      : index_(index), writer_(writer) {}

  struct Value {
    std::string_view text;
    const SplitText& words;
    std::string_view result;  // empty if there is none
    SourceId source;
    bool is_name;
    bool is_part_of_name;
    bool is_place;
  };

  void start();
  // For the whole value of a masked field. Returns its number in all().
  size_t add_masked(uint64_t hash, SourceId source, uint32_t flags, uint32_t position);
  void add_sought(const Value& value);
  // Marks the originals of other fields that stand in masked value `masked` both before and after its rule.
  void mark_what_passes(size_t masked, const SplitText& before, const SplitText& after);

  // The index is whole only after this.
  void end_chunk();

  const std::vector<OwnOriginal>& all() const { return originals_; }

 private:
  struct Symbols {
    uint32_t begin;
    uint32_t size;
  };
  std::string_view view(Symbols symbols) const {
    return symbols_.view(symbols.begin, symbols.begin + symbols.size);
  }
  Symbols store(std::string_view symbols);

  void add(const Phrase& phrase, uint32_t flags, SourceId source);
  void add_whole(const SplitText& words, const Value& value);
  void add_name(const Value& value);
  void add_part_of_name(const Value& value);
  void add_joined_names(Symbols first, Symbols second, SourceId source);
  void add_identifiers_inside(const Value& value);
  void add_national_number(const Value& value);

  OriginalIndex& index_;
  Partitions<Original>::Writer& writer_;
  std::vector<OwnOriginal> originals_;
  std::vector<Symbols> texts_;  // of each of them
  Buffer symbols_;
  std::vector<Symbols> names_;        // the record's lone names so far
  std::vector<uint64_t> beginnings_;  // of the chunk: added in one loop, their cache misses overlap

  SplitText part_;
  Buffer variant_;
  NameReader name_reader_;
  std::vector<NamePart> name_parts_;
  std::vector<Find> finds_;
  std::vector<uint64_t> shown_;
};

}  // namespace maskfile::verify
