#pragma once

#include <span>
#include <vector>

#include "recognise/unescaped_text.h"
#include "verify/search/fields.h"
#include "verify/search/harmless_words.h"
#include "verify/search/original_index.h"
#include "verify/search/record_stream.h"

namespace maskfile::verify {

// Searches the texts of the masked file. It notes each phrase that may be an original as a Candidate, with
// what the words around it say; whether it is one, and whether that matters, is settled later.
class TextSearch {
 public:
  TextSearch(const OriginalIndex& index, Partitions<Candidate>::Writer& candidates)
      : index_(index), candidates_(candidates), harmless_words_(index) {}

  // With the originals of the record that it pairs with, which may be none.
  void start_record(Location location, std::span<const OwnOriginal> own);
  void search_kept(std::string_view text, PlaceId id, Place& place);
  // For only those originals of its record that its rule let through.
  void search_masked(std::string_view text, PlaceId id, Place& place);

 private:
  struct Hit {
    size_t first;
    size_t end;
    uint64_t hash;
    bool is_spaced;
  };

  void search(std::string_view text, PlaceId id, Place& place, bool is_kept);
  void find_hits(PlaceCounts& counts);
  void note_hits(PlaceId id, const Place& place, bool is_kept);
  SourceId own_source_of(const Hit& hit, uint32_t flag);
  NumberForm form_of(size_t first, size_t end) const;
  bool names_a_thing(const Hit& hit) const;
  Sort sort_of(const Hit& hit, const Place& place) const;

  const OriginalIndex& index_;
  Partitions<Candidate>::Writer& candidates_;
  HarmlessWords harmless_words_;
  IdentifierScan identifiers_;
  Location location_ = 0;
  std::span<const OwnOriginal> own_;
  std::vector<Original> own_by_hash_;  // made when first needed, for a record with many
  SplitText words_;
  UnescapedText unescaped_;
  Buffer decoded_;
  std::vector<Hit> hits_;
  std::vector<Candidate> found_;  // in this text
};

}  // namespace maskfile::verify
