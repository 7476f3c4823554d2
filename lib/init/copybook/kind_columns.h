#pragma once

#include <set>
#include <vector>

#include "init/copybook/record_kinds.h"

namespace maskfile::init {

// The `columns` of one kind of record.
struct KindColumns {
  enum class Origin {
    kItem,
    kSlack,        // bytes that no item of this kind describes
    kUnexplained,  // an area that none of its alternatives fits
  };
  struct Source {
    Origin origin = Origin::kItem;
    const copybook::Item* item = nullptr;
  };

  Json json;
  mainframe::RecordShape shape;
  std::vector<Source> sources;  // for each of the shape's fields

  const std::string& name_of(const copybook::Item& item) const;
};

// Each of the groups in `wholes` becomes one column. `record_length` is 0 unless all records have one.
KindColumns write_columns(const copybook::Item& root, const RecordKind& kind,
                          const std::set<const copybook::Item*>& wholes, size_t record_length);

// As a condition spells the name.
std::string as_operand(std::string_view name);

}  // namespace maskfile::init
