#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "engine/job.h"
#include "init/column.h"

namespace maskfile::init {

struct DraftRequest {
  std::string path;
  std::string name;  // for messages
  std::string encoding;
  std::optional<std::string> field_list;  // a path
  Limits limits;

  // The rest is for a table of a data set.
  std::string table;                             // its name, which is evidence too; by default the file's
  std::vector<Column> hints;                     // matched to the file's columns by name
  std::function<std::unique_ptr<Input>()> open;  // in place of `path`; may be called several times
  // Keys of a format file, such as `dialect`, that leave nothing to guess. `hints` then lists the columns in
  // order, and the file has no header or trailer, and a names row only if `names_row` is among the keys.
  std::optional<Json> file_keys;
  std::string locale;  // in place of a guess, so that all tables agree
};

struct FormatDraft {
  Json format;
  std::vector<FieldChoice> fields;  // of every layout, control totals aside
  std::string locale;               // as in `format`; empty if the default will do
  std::vector<std::string> warnings;
  // Why the file does not run even so, such as a record with a stray quote.
  std::optional<Error> flaw;
  bool has_gaps = false;  // the flaw is rather what a copybook or an inventory left open
};

// Studies a file, drafts its format file, and tries that on it.
FormatDraft draft_format(const DraftRequest& request);

}  // namespace maskfile::init
