#include "init/inventory/inventory.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/text.h"
#include "init/sample.h"

namespace maskfile::init {
namespace {

class InventoryReader {
 public:
  explicit InventoryReader(std::string name) : name_(std::move(name)) {}

  void add(const std::vector<std::string>& cells) {
    ++row_;
    if (row_ == 1) return read_names(cells);
    if (cells.empty() || cells.size() > count_) refuse("its quotes or its number of fields are wrong");
    cells_ = &cells;
    InventoryField field{.row = row_,
                         .name = cell("fieldname"),
                         .algorithm = cell("algorithm"),
                         .date_format = cell("dateformat"),
                         .notes = cell("notes"),
                         .position = number("position"),
                         .length = number("length")};
    if (field.name.empty()) refuse("it has no Field Name");
    read_masking(field);
    const std::string type = cell("recordtype");
    add_field(std::move(field), entry_named(entry_named(files_, cell("filename")).types,
                                            squeezed(type) == "allrecords" ? "" : type));
  }

  std::vector<InventoryFile> finish() {
    if (files_.empty())
      throw Error(Status::kData, concat(name_, ": it lists no field; check that it is an inventory"));
    for (InventoryFile& file : files_) {
      for (InventoryType& type : file.types)
        std::ranges::stable_sort(type.fields, {}, &InventoryField::position);
    }
    return std::move(files_);
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    throw Error(Status::kData,
                concat(name_, ": row ", row_, ": ", cause, "; mend it, or export the inventory again"));
  }

  void read_names(const std::vector<std::string>& cells) {
    count_ = cells.size();
    for (size_t i = 0; i < cells.size(); ++i) columns_.emplace(squeezed(cells[i]), i);
    if (!columns_.contains("fieldname") ||
        (!columns_.contains("algorithm") && !columns_.contains("ismasked")))
      refuse("it must name the columns, among them Field Name, and Algorithm or Is Masked");
  }

  std::string cell(const std::string& column) const {
    const auto found = columns_.find(column);
    if (found == columns_.end() || found->second >= cells_->size()) return {};
    const std::string& text = (*cells_)[found->second];
    return text == "-" ? "" : text;
  }

  size_t number(const std::string& column) const {
    constexpr size_t kLargest = 1 << 24;
    const std::string text = cell(column);
    size_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (!text.empty() && (error != std::errc() || end != text.data() + text.size() || value > kLargest))
      refuse(concat("its ", column, " is not a whole number"));
    return value;
  }

  void read_masking(InventoryField& field) const {
    const std::string said = squeezed(cell("ismasked"));
    const bool says_no = said == "n" || said == "no" || said == "false";
    const auto is_cut_before = [&](const std::string& column) {
      return columns_.contains(column) && columns_.at(column) >= cells_->size();
    };
    if (said.empty() ? is_cut_before("ismasked") || is_cut_before("algorithm")
                     : !says_no && said != "y" && said != "yes" && said != "true") {
      field.doubt = "Is Masked is neither Y, N, true nor false";
    }
    field.is_masked = !field.doubt.empty() ||
                      (said.empty() ? !field.algorithm.empty() || !cell("domain").empty() : !says_no);
  }

  template <class Entry>
  static Entry& entry_named(std::vector<Entry>& entries, const std::string& name) {
    const auto found = std::ranges::find(entries, name, &Entry::name);
    return found != entries.end() ? *found : entries.emplace_back(Entry{name});
  }

  // Several rule sets may list the same file.
  static void add_field(InventoryField field, InventoryType& type) {
    const auto earlier = std::ranges::find_if(type.fields, [&field](const InventoryField& other) {
      return field.position != 0 ? other.position == field.position : other.name == field.name;
    });
    if (earlier == type.fields.end()) return type.fields.push_back(std::move(field));
    const auto facts = [](const InventoryField& of) {
      return std::tie(of.name, of.algorithm, of.is_masked, of.length);
    };
    if (facts(*earlier) == facts(field)) return;
    earlier->is_masked = true;
    earlier->doubt = concat("row ", field.row, " says otherwise of the same place");
  }

  std::string name_;
  size_t row_ = 0;
  size_t count_ = 0;
  std::map<std::string, size_t> columns_;
  const std::vector<std::string>* cells_ = nullptr;
  std::vector<InventoryFile> files_;
};

}  // namespace

std::vector<InventoryFile> read_inventory(const std::string& path, const Limits& limits) {
  Sample sample(path, path, "", limits);
  // A spreadsheet may have saved it with another delimiter.
  const std::string_view top = sample.head().substr(0, sample.head().find('\n'));
  const char delimiter = *std::ranges::max_element(
      std::string_view(",;\t"), {}, [top](char mark) { return std::ranges::count(top, mark); });
  Json dialect = Json::object();
  dialect.add("delimiter", Json::string({&delimiter, 1}));
  dialect.add("multiline", Json::boolean(true));
  InventoryReader reader(printable(path));
  sample.read_all(dialect, [&reader](Row& row) { reader.add(row.cells); });
  return reader.finish();
}

std::string squeezed(std::string_view name) {
  std::string letters;
  for (const char c : name) {
    if (is_alphanumeric(c) || c == '+' || static_cast<uint8_t>(c) >= 0x80) letters += to_lower(c);
  }
  return letters;
}

}  // namespace maskfile::init
