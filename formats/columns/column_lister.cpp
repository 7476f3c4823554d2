#include "formats/columns/column_lister.h"

#include "base/text.h"

namespace maskfile {

void ColumnLister::learn_up_to(LayoutId layout, size_t position) {
  const ColumnMap& map = maps_[layout];
  for (size_t i = columns_[layout].size(); i <= position; ++i) {
    store_.push_back(
        {map.names.label(i), map.names.safe_label(i), concat('$', i + 1, ".."), map.target_at(i)});
    columns_[layout].push_back(&store_.back());
  }
}

}  // namespace maskfile
