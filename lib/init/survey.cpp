#include "init/survey.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "base/utf8.h"
#include "init/json_fields.h"
#include "init/tags.h"
#include "recognise/field_name.h"

namespace maskfile::init {
namespace {

using Type = Outline::Type;

Group tagged_group(const Row& row) {
  Group group{.when = concat("$1 = '", row.cells[0], '\'')};
  group.add(row.cells);
  group.fields[0].is_tag = true;
  return group;
}

void name_edges(std::vector<Group>& groups, std::string_view name) {
  for (size_t i = 0; i < groups.size(); ++i)
    groups[i].name = groups.size() == 1 ? std::string(name) : concat(name, i + 1);
}

class Surveyor {
 public:
  explicit Surveyor(const Outline& outline) : outline_(outline) {
    if (outline.has_record_types) return;
    Group& body = survey_.body.emplace_back(Group{"body"});
    for (const ColumnSpec& column : outline.columns) body.fields.push_back({column.name, {}, column.width});
    for (size_t i = 0;
         !outline.title_rows.empty() && i < std::min(body.fields.size(), outline.title_rows[0].cells.size());
         ++i)
      body.fields[i].title = outline.title_rows[0].cells[i];
  }

  // The last rows wait, since only the end of the file shows whether they are its trailer.
  void take(Row& row) {
    if (take_top(row, rows_++)) return;
    Row& slot = waiting_[body_rows_ % waiting_.size()];
    if (body_rows_++ >= waiting_.size()) add_to_body(slot);
    std::swap(slot, row);
  }

  // In place of the rows that wait, which are not the file's last.
  void take_end(const std::vector<Row>& lines) {
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
      std::optional<Group> trailer = as_edge(*line, Section::kTrailer);
      if (!trailer) break;
      survey_.trailers.insert(survey_.trailers.begin(), std::move(*trailer));
    }
    body_rows_ = 0;
  }

  Survey finish() {
    std::vector<const Row*> last;
    for (size_t i = body_rows_ - std::min(body_rows_, waiting_.size()); i < body_rows_; ++i)
      last.push_back(&waiting_[i % waiting_.size()]);
    for (; !last.empty() && !outline_.has_record_types && !outline_.is_stated; last.pop_back()) {
      std::optional<Group> trailer = as_edge(*last.back(), Section::kTrailer);
      if (!trailer) break;
      survey_.trailers.insert(survey_.trailers.begin(), std::move(*trailer));
    }
    for (const Row* row : last) add_to_body(*row);
    if (outline_.has_record_types) set_edges_apart();
    if (outline_.type == Type::kJsonLines) survey_.body[0].fields = json_.finish();
    for (size_t i = outline_.title_rows.size(); i != 0; --i) {
      survey_.body.insert(survey_.body.begin(), {.name = concat("titles", i),
                                                 .when = outline_.title_rows[i - 1].when,
                                                 .records = 1,
                                                 .is_copied = true});
    }
    name_edges(survey_.headers, "header");
    name_edges(survey_.trailers, "trailer");
    return std::move(survey_);
  }

 private:
  // True of a row that comes before the body.
  bool take_top(const Row& row, uint64_t index) {
    if (outline_.type != Type::kDelimited) {
      std::optional<Group> header = index == 0 ? as_edge(row, Section::kHeader) : std::nullopt;
      if (header) survey_.headers.push_back(std::move(*header));
      return header.has_value();
    }
    if (index == 0 && outline_.has_header) {
      survey_.headers.push_back(tagged_group(row));
    } else if (index == 0 && outline_.titles != 0 && !outline_.has_names_row) {
      survey_.headers.push_back({.when = "$2 is null", .records = outline_.titles, .is_text = true});
    }
    if (index < outline_.has_header + outline_.titles) return true;
    if (std::ranges::find(outline_.title_rows, row.cells, &TitleRow::cells) != outline_.title_rows.end())
      return true;
    return outline_.has_names_row &&
           std::ranges::equal(row.cells, outline_.columns, equal_ignoring_case, {}, &ColumnSpec::name);
  }

  void add_to_body(const Row& row) {
    if (row.cells.empty()) return;
    if (outline_.has_record_types) return add_by_code(row);
    Group& body = survey_.body[0];
    const std::string_view tag = outline_.type == Type::kFixed ? leading_word(row.text) : row.cells[0];
    if (tag.size() <= 3 && is_tag(tag, Section::kTrailer)) tags_in_body_.emplace(tag);
    if (outline_.type == Type::kJsonLines) {
      ++body.records;
      return json_.add(row);
    }
    const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
    const size_t named = std::min(outline_.columns.size(), row.cells.size());
    if (named != 0 && std::any_of(row.cells.begin() + named, row.cells.end(), is_filled)) {
      ++survey_.overlong;
    }
    body.add(row.cells);
  }

  void add_by_code(const Row& row) {
    constexpr size_t kMostTypes = 200;
    std::vector<Group>& body = survey_.body;
    auto known = by_code_.find(row.cells[0]);
    if (known == by_code_.end() && by_code_.size() < kMostTypes && is_record_code(row.cells[0])) {
      known = by_code_.emplace(row.cells[0], body.size()).first;
      body.push_back(tagged_group(row));
      body.back().name = "type_" + row.cells[0];
    } else {
      (known == by_code_.end() ? uncoded_ : body[known->second]).add(row.cells);
    }
    last_code_ = known == by_code_.end() ? "" : known->first;
    if (!first_code_) first_code_ = last_code_;
  }

  // Of record types: one that comes once, at an end of the file, and whose code says so.
  void set_edges_apart() {
    std::vector<Group>& body = survey_.body;
    const auto is_edge = [&](const std::string& code, Section section) {
      return body.size() > 1 && is_tag(code, section) && body[by_code_.at(code)].records == 1;
    };
    if (is_edge(last_code_, Section::kTrailer)) {
      survey_.trailers.push_back(std::move(body.back()));
      body.pop_back();
    }
    if (is_edge(first_code_.value_or(""), Section::kHeader)) {
      survey_.headers.push_back(std::move(body.front()));
      body.erase(body.begin());
    }
    if (uncoded_.records != 0) body.push_back(std::move(uncoded_));
  }

  std::optional<Group> as_edge(const Row& row, Section section) const {
    if (outline_.type == Type::kJsonLines) return as_json_edge(row, section);
    return outline_.type == Type::kFixed ? as_fixed_edge(row, section) : as_delimited_trailer(row);
  }

  std::optional<Group> as_delimited_trailer(const Row& row) const {
    if (row.cells.empty() || tags_in_body_.contains(row.cells[0])) return std::nullopt;
    const std::string& tag = row.cells[0];
    if (row.cells.size() == 1 && is_row_count(tag))
      return Group{.when = R"($1 matches '\([0-9]+ rows?( affected)?\)')", .records = 1, .is_copied = true};
    if (row.cells.size() == 1 && outline_.keys.find("dialect") != nullptr && tag == ".")
      return Group{.when = "$1 = '.'", .records = 1, .is_copied = true};  // COPY's `\.`
    const bool is_odd = row.cells.size() != outline_.width;
    const bool has_gaps = is_odd || row.filled() < outline_.width;
    const std::vector<SurveyedField>& fields = survey_.body[0].fields;
    const bool follows_numbers = !fields.empty() && fields[0].profile.values != 0 && fields[0].profile.sum;
    const bool is_foreign = follows_numbers && !tag.empty() && is_letter(tag[0]);
    if (is_sure_tag(tag, Section::kTrailer) ? has_gaps || is_foreign || !is_lower(tag[0])
        : is_tag(tag, Section::kTrailer)    ? is_odd || (has_gaps && is_foreign)
                                            : is_odd && is_foreign && is_record_code(tag)) {
      return tagged_group(row);
    }
    if (is_sure_tag(leading_word(tag), Section::kTrailer) && (is_odd || is_foreign)) {
      Group group = tagged_group(row);
      group.when = concat("$1 starts with '", leading_word(tag), '\'');
      group.fields[0].is_tag = false;
      return group;
    }
    if (is_caption(row, outline_.width)) return Group{.when = "$2 is null", .records = 1, .is_text = true};
    if (row.cells.size() >= outline_.width || survey_.body[0].narrowest < outline_.width) return std::nullopt;
    if (!is_foreign && !holds_count(row)) return std::nullopt;
    // A tag that is not known cannot be quoted.
    Group group{.when = concat('$', row.cells.size() + 1, " is null")};
    group.add(row.cells);
    return group;
  }

  bool holds_count(const Row& row) const {
    return body_rows_ > 10 &&
           std::any_of(row.cells.begin() + 1, row.cells.end(), [&](const std::string& cell) {
             const std::optional<Decimal> figure = parse_decimal(cell);
             return figure && figure->scale == 0 && figure->units + 1 >= body_rows_ && figure->units <= rows_;
           });
  }

  // Its layout is not in the field list, so it is taken as a tag and runs of digits and of other text.
  std::optional<Group> as_fixed_edge(const Row& row, Section section) const {
    const std::string_view tag = leading_word(row.text);
    const size_t length = utf8::length(row.text);
    const bool is_short = row.cells.empty() || row.cells.back().empty();
    if (!is_sure_tag(tag, section) && !(is_tag(tag, section) && is_short)) return std::nullopt;
    if (tags_in_body_.contains(std::string(tag)) || !utf8::is_ascii(row.text)) return std::nullopt;
    Group group{.when = concat("$1 = '", tag, '\''), .records = 1};
    const auto in_number = [](char c) { return is_digit(c) || c == '.'; };
    for (size_t at = 0; at < length;) {
      size_t end = at == 0 ? tag.size() : std::min(row.text.find_first_not_of(' ', at), length);
      for (const size_t first = end;
           at != 0 && end < length && in_number(row.text[end]) == in_number(row.text[first]);)
        ++end;
      group.fields.push_back({.width = end - at, .is_tag = at == 0});
      group.fields.back().profile.add(trim_spaces(std::string_view(row.text).substr(at, end - at)));
      at = end;
    }
    return group;
  }

  static std::optional<Group> as_json_edge(const Row& row, Section section) {
    for (size_t i = 0; i < row.cells.size(); ++i) {
      const std::string& path = row.paths[i];
      const bool is_type = is_among(path, "type _type kind record record_type recordType rec_type");
      if (!is_type || !is_sure_tag(row.cells[i], section)) continue;
      JsonFields json;
      json.add(row);
      Group group{.when = concat(path, " = '", row.cells[i], '\''), .fields = json.finish(), .records = 1};
      for (SurveyedField& field : group.fields) field.is_tag = field.name == path;
      return group;
    }
    return std::nullopt;
  }

  const Outline& outline_;
  Survey survey_;
  uint64_t rows_ = 0;
  size_t body_rows_ = 0;
  std::array<Row, 3> waiting_;
  std::set<std::string> tags_in_body_;
  JsonFields json_;
  std::map<std::string, size_t> by_code_;
  Group uncoded_{"other"};
  std::optional<std::string> first_code_;
  std::string last_code_;
};

}  // namespace

void Group::add(std::span<const std::string> cells) {
  narrowest = std::min(narrowest, cells.size());
  if (cells.size() > fields.size()) fields.resize(cells.size());
  for (size_t i = 0; i < cells.size(); ++i) fields[i].profile.add(cells[i], records);
  ++records;
}

Survey survey_file(Sample& sample, const Outline& outline) {
  Surveyor surveyor(outline);
  sample.read_all(outline.keys, [&](Row& row) { surveyor.take(row); });
  return surveyor.finish();
}

Survey survey_ends(const Sample& sample, const Outline& outline) {
  Surveyor surveyor(outline);
  sample.read_start(outline.keys, [&](Row& row) { surveyor.take(row); });
  if (!outline.is_stated) surveyor.take_end(sample.last_lines(outline.keys));
  return surveyor.finish();
}

}  // namespace maskfile::init
