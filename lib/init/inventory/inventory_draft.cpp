#include "init/inventory/inventory_draft.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/text.h"
#include "init/inventory/type_codes.h"

namespace maskfile::init {
namespace {

namespace fs = std::filesystem;

// Letters, digits and underscores, so that a condition can name it.
std::string distinct_identifier(std::string_view wanted, std::set<std::string>& taken) {
  std::string stem;
  for (const char c : wanted) stem += is_alphanumeric(c) ? to_lower(c) : '_';
  if (stem.empty() || !is_letter(stem[0])) stem.insert(0, stem.empty() ? "all" : "t");
  std::string name = stem;
  for (size_t number = 2; !taken.insert(name).second; ++number) name = concat(stem, '_', number);
  return name;
}

// A rule set may give a regular expression for a file's name.
std::string as_file_pattern(std::string_view name) {
  std::string pattern;
  for (; !name.empty(); name.remove_prefix(1)) {
    if (name.starts_with(".*") || name.starts_with("\\.")) name.remove_prefix(1);
    pattern += name[0];
  }
  return pattern;
}

// Empty if the folder has none.
std::string find_data_file(const fs::path& folder, const std::string& pattern) {
  std::set<std::string> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    if (entry.is_regular_file(ignored) && matches_wildcard(pattern, entry.path().filename().string()))
      found.insert(entry.path().string());
  }
  return found.empty() ? "" : *found.begin();
}

class InventoryDrafter {
 public:
  InventoryDrafter(const DraftRequest& request, const std::string& path)
      : request_(request), name_(printable(path)) {}

  FormatDraft run(const std::vector<InventoryFile>& files) {
    Json& root = draft_.format = Json::object();
    root.add("version", Json::count(2));
    root.add(
        "description",
        Json::string(
            "Drafted by maskfile init from a Delphix inventory. Masked values will differ from Delphix's."));
    std::error_code ignored;
    const bool is_folder = fs::is_directory(request_.path, ignored);
    if (files.size() == 1 && !is_folder) {
      for (const Json& member : draft_file(files[0], request_.path, request_.name).items) root.add(member);
    } else {
      root.add("tables", draft_tables(files, is_folder ? fs::path(request_.path)
                                                       : fs::path(request_.path).parent_path()));
    }
    draft_.has_gaps = !problems_.empty();
    if (draft_.has_gaps) {
      draft_.flaw =
          Error(Status::kData, concat(problems_.size(), problems_.size() == 1 ? " point is" : " points are",
                                      " open\n", join(problems_, "\n")));
    }
    return std::move(draft_);
  }

 private:
  Json draft_tables(const std::vector<InventoryFile>& files, const fs::path& folder) {
    Json tables = Json::object();
    std::set<std::string> taken;
    for (const InventoryFile& file : files) {
      const std::string pattern = file.name.empty() ? "*" : as_file_pattern(file.name);
      const std::string path = find_data_file(folder, pattern);
      if (path.empty()) {
        draft_.warnings.push_back(concat("no file ", in_quotes(pattern),
                                         " was found, so its table is untried; check its "
                                         "\"delimiter\" and \"names_row\""));
      }
      Json& table = tables.add(distinct_identifier(pattern.substr(0, pattern.find_first_of(".*")), taken),
                               Json::object());
      table.add("files", Json::string(pattern));
      for (const Json& member : draft_file(file, path, path).items) table.add(member);
    }
    return tables;
  }

  Json draft_file(const InventoryFile& file, const std::string& path, const std::string& name) {
    std::optional<Sample> sample;
    if (!path.empty()) sample.emplace(path, name, request_.encoding, request_.limits);
    FileLayout layout = lay_out_file(file, sample ? &*sample : nullptr);
    if (sample && layout.types.size() > 1) find_type_conditions(*sample, layout);
    if (sample && sample->can_run()) try_on_file(*sample, layout);
    for (const TypeLayout& type : layout.types) report(type, layout.types.size() > 1);
    return write(layout);
  }

  Json write(const FileLayout& layout) const {
    Json format = layout.dialect;
    if (!request_.encoding.empty()) format.add("encoding", Json::string(request_.encoding));
    if (!layout.is_fixed) format.add("names_row", Json::boolean(layout.has_names_row));
    if (layout.types.size() == 1) {
      write_type(layout.types[0], layout, format);
      return format;
    }
    Json& records = format.add("records", Json::array());
    std::set<std::string> taken;
    for (const TypeLayout& type : layout.types) {
      Json& record = records.add(Json::object());
      record.add("name", Json::string(distinct_identifier(type.type->name, taken)));
      record.add("when", Json::string(type.when.empty() ? "false" : type.when));
      write_type(type, layout, record);
    }
    return format;
  }

  static void write_type(const TypeLayout& type, const FileLayout& layout, Json& record) {
    Json columns = Json::array();
    Json mask = Json::object();
    Json keep = Json::array();
    std::set<std::string> listed;
    for (const TypeLayout::Place& place : type.places) {
      const FieldChoice& choice = place.choice;
      Json& column = columns.add(layout.is_fixed ? Json::object() : Json::string(choice.name));
      if (layout.is_fixed) {
        column.add("name", Json::string(choice.name));
        column.add("width", Json::count(place.width));
      }
      if (choice.name.empty() || !listed.insert(choice.name).second) continue;
      choice.rule ? mask.add(choice.name, *choice.rule) : keep.add(Json::string(choice.name));
    }
    if (!layout.has_names_row) record.add("columns", std::move(columns));
    if (!mask.items.empty()) record.add("mask", std::move(mask));
    if (!keep.items.empty()) record.add("keep", std::move(keep));
  }

  void try_on_file(Sample& sample, FileLayout& layout) {
    try {
      Json format = write(layout);
      format.add("version", Json::count(2));
      const Plan plan = compile_draft(format);
      Tally tally;
      sample.run(plan, tally);
      for (TargetId id = 0; id < plan.file.targets.size(); ++id) {
        const Target& target = plan.file.targets[id];
        for (TypeLayout::Place& place : layout.types[target.layout].places) {
          if (place.choice.name == target.field.name) judge_fallback(tally.targets[id], place.choice);
        }
      }
    } catch (const Error& error) {
      problems_.emplace_back(error.what());
    }
  }

  void judge_fallback(const ValueCounts& counts, FieldChoice& choice) {
    if (counts.fallbacks == 0) {
      std::erase_if(choice.rule->items, [](const Json& member) { return member.key == "on_invalid"; });
      return;
    }
    const std::string& fallback = choice.rule->find("on_invalid")->text;
    const std::string what = concat(counts.fallbacks, " of ", counts.fallbacks + counts.masked,
                                    " values do not fit ", choice.algorithm, ", and get ", fallback);
    if (counts.fallbacks > counts.masked && fallback == "redact") {
      choice.is_unsure = true;
      choice.reason = what;
    } else {
      draft_.warnings.push_back(concat("field ", in_quotes(choice.name), ": ", what));
    }
  }

  void report(const TypeLayout& type, bool needs_condition) {
    if (needs_condition && type.when.empty()) {
      problems_.push_back(concat(name_, ": row ", type.type->fields[0].row,
                                 ": the data does not show which records are of the type ",
                                 in_quotes(type.type->name.empty() ? "All Records" : type.type->name),
                                 "; write its \"when\""));
    }
    for (const TypeLayout::Place& place : type.places) {
      draft_.fields.push_back(place.choice);
      if (place.field == nullptr) {
        draft_.warnings.push_back(
            concat("the inventory does not list ", in_quotes(place.choice.name), ", so it is redacted"));
      } else if (place.choice.is_unsure) {
        problems_.push_back(concat(name_, ": row ", place.field->row, ": ", in_quotes(place.field->name),
                                   ": ", printable(place.choice.reason),
                                   "; it is redacted until you choose a rule"));
      }
    }
    for (const InventoryField& field : type.type->fields) {
      if (std::ranges::count(type.places, &field, &TypeLayout::Place::field) == 0)
        problems_.push_back(concat(name_, ": row ", field.row, ": the file has no column ",
                                   in_quotes(field.name), "; check its names row"));
    }
  }

  const DraftRequest& request_;
  std::string name_;
  FormatDraft draft_;
  std::vector<std::string> problems_;
};

}  // namespace

FormatDraft draft_from_inventory(const DraftRequest& request, const std::string& inventory_path) {
  return InventoryDrafter(request, inventory_path).run(read_inventory(inventory_path, request.limits));
}

}  // namespace maskfile::init
