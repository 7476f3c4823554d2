#include "sets/dump/dump_parts.h"

#include "base/text.h"

namespace maskfile::sets {

Part part_of_block(const SetInput& input, const DumpReader& reader, const DumpPiece& piece) {
  const std::string table = piece.block->table.text();
  const std::string place = concat(reader.place(piece.line), ", table ", in_quotes(table));
  // A table without columns has rows without data.
  const bool is_bare = piece.block->columns.empty() && reader.schema().find(piece.block->table) != nullptr;
  const Placement placement =
      is_bare ? Placement{Placement::Fate::kCopied} : place_part(input.set, table, place);
  if (piece.block->columns.empty() && placement.fate == Placement::Fate::kMasked)
    throw Error(Status::kData, concat(place, ": this COPY names no columns; make the dump with pg_dump"));
  return {placement, table, input.name(), piece.line};
}

std::vector<TargetId> targets_of_column(const Plan& plan, const CopyBlock& block, size_t column) {
  std::vector<TargetId> targets;
  for (TargetId id = 0; id < plan.file.targets.size(); ++id) {
    const std::string& field = plan.file.targets[id].field.name;
    if (names_field(field, block.columns[column]) || field == concat('$', column + 1)) targets.push_back(id);
  }
  return targets;
}

std::unique_ptr<Input> open_dump(const SetInput& input) {
  if (is_folder(input.path)) {
    throw Error(Status::kUsage,
                concat(printable(input.path), " is a folder, but the set has \"type\": \"pg_dump\"; ",
                       "name one dump, made with `pg_dump --format=plain`"));
  }
  return open_input(input.path, input.set.shared().encoding);
}

DumpParts::DumpParts(const SetInput& input)
    : input_(input),
      text_(open_dump(input)),
      reader_(*text_, input.name(), input.set.states_encoding, input.limits.max_record_size) {}

std::optional<Part> DumpParts::next() {
  while (const std::optional<DumpPiece> piece = reader_.next()) {
    if (!piece->block) continue;
    block_ = *piece->block;
    return part_of_block(input_, reader_, *piece);
  }
  return std::nullopt;
}

}  // namespace maskfile::sets
