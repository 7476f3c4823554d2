// Drafting reads each table several times, and a dump can only be read from its start. So small blocks are
// held in memory, and a large one is found again in the file. From a pipe, only the first rows of a large one
// are studied.
#include <algorithm>
#include <map>

#include "base/text.h"
#include "init/sets/joined_input.h"
#include "init/sets/sources.h"
#include "sets/dump/block_finder.h"
#include "sets/dump/dump_reader.h"

namespace maskfile::init {
namespace {

using BlockOpener = std::function<std::unique_ptr<Input>()>;

class DumpSurvey {
 public:
  DumpSurvey(const SetRequest& request, Input& dump)
      : request_(request),
        name_(request.path == "-" ? "standard input" : request.path),
        can_reopen_(request.path != "-" && dump.stored_size()),
        reader_(dump, name_, true, request.limits.max_record_size) {}

  SourceSet run() {
    while (const std::optional<sets::DumpPiece> piece = reader_.next()) {
      if (piece->block && !piece->block->columns.empty()) blocks_.push_back({*piece->block, hold(*piece)});
    }
    SourceSet set{.is_dump = true, .encoding = request_.encoding};
    if (request_.schema) {
      set.read_schema(read_ddl(*request_.schema), *request_.schema);
    } else {
      *set.schema = reader_.schema();
      set.warn_of_unread(name_);
    }
    // The partitions of a table are its parts.
    std::map<std::pair<std::string, std::vector<std::string>>, std::vector<const Block*>> tables;
    for (const Block& block : blocks_)
      tables[{top_of(block.copy.table, *set.schema).text(), block.copy.columns}].push_back(&block);
    for (const auto& [identity, blocks] : tables) add_table(set, identity.first, blocks);
    return set;
  }

 private:
  struct Block {
    sets::CopyBlock copy;
    BlockOpener open;
  };

  BlockOpener hold(const sets::DumpPiece& piece) {
    constexpr size_t kMemoryForBlocks = 256 << 20;
    const size_t most = held_ < kMemoryForBlocks ? 8 << 20 : 256 << 10;
    std::string text = read_start(*reader_.open_block(*piece.block), most);
    if (text.size() == most && can_reopen_) {
      return [request = request_, line = piece.line] {
        return sets::BlockFinder(request.path, request.path, request.encoding, request.limits.max_record_size)
            .open(line);
      };
    }
    text.resize(text.rfind('\n') + 1);
    held_ += text.size();
    return [held = std::make_shared<const std::string>(std::move(text))] { return open_bytes(*held, ""); };
  }

  static sql::Name top_of(sql::Name name, const sql::Schema& schema) {
    for (size_t depth = 0; depth < schema.tables.size(); ++depth) {
      const sql::Table* table = schema.find(name);
      if (table == nullptr || !table->partition_of) break;
      name = *table->partition_of;
    }
    return name;
  }

  void add_table(SourceSet& set, const std::string& name, const std::vector<const Block*>& blocks) const {
    const sets::CopyBlock& first = blocks.front()->copy;
    const bool is_taken = std::ranges::count(set.tables, name, &SourceTable::name) != 0;
    SourceTable table{.name = is_taken ? first.table.text() : name,
                      .place = concat(name_, ", table ", name),
                      .file_keys = Json::object(),
                      .columns = first.columns,
                      .defined = set.schema->find(top_of(first.table, *set.schema))};
    table.file_keys->add("dialect", Json::string("postgres"));
    table.file_keys->add("names_row", Json::boolean(true));
    std::vector<BlockOpener> parts;
    for (const Block* block : blocks) {
      parts.push_back(block->open);
      if (std::ranges::count(table.files, block->copy.table.text()) == 0)
        table.files.push_back(block->copy.table.text());
    }
    // Next month's partition is covered too.
    const auto starts_so = [&](const std::string& other) { return other.starts_with(table.name + '_'); };
    const auto is_like = [&](const Block& block) { return starts_so(block.copy.table.text()); };
    if (std::ranges::all_of(table.files, starts_so) &&
        std::ranges::count_if(blocks_, is_like) == std::ssize(blocks))
      table.files = {table.name + "_*"};
    if (table.files == std::vector{table.name}) table.files.clear();
    table.open_first = [parts] {
      return join_parts(parts.size(), [parts](size_t at) { return parts[at](); });
    };
    set.tables.push_back(std::move(table));
  }

  const SetRequest& request_;
  std::string name_;
  bool can_reopen_;
  sets::DumpReader reader_;
  std::vector<Block> blocks_;
  size_t held_ = 0;
};

}  // namespace

SourceSet find_tables_in_dump(const SetRequest& request, Input& dump) {
  return DumpSurvey(request, dump).run();
}

}  // namespace maskfile::init
