#include "init/sets/constraints.h"

#include <algorithm>

#include "base/text.h"
#include "init/sets/rule_editing.h"

namespace maskfile::init {
namespace {

using sql::TypeClass;

ColumnHints::Type hinted_type(TypeClass type) {
  using Hinted = ColumnHints::Type;
  switch (type) {
    case TypeClass::kText:
      return Hinted::kText;
    case TypeClass::kInteger:
      return Hinted::kInteger;
    case TypeClass::kDecimal:
      return Hinted::kDecimal;
    case TypeClass::kDate:
    case TypeClass::kTimestamp:
      return Hinted::kDate;
    case TypeClass::kBoolean:
      return Hinted::kBoolean;
    case TypeClass::kEnum:
    case TypeClass::kTime:
      return Hinted::kEnum;
    case TypeClass::kUuid:
      return Hinted::kUuid;
    case TypeClass::kJson:
      return Hinted::kJson;
    default:
      return Hinted::kUnknown;
  }
}

bool is_among_unique(const sql::Table& table, const std::string& column) {
  return std::ranges::any_of(table.uniques, [&](const sql::ColumnNames& names) {
    return std::ranges::any_of(names,
                               [&](const std::string& name) { return equal_ignoring_case(name, column); });
  });
}

Json constant_rule(std::string_view value, std::string_view why) {
  Json rule = rule_of_algorithm("constant");
  rule.add("value", Json::string(value));
  rule.add("description", Json::string(why));
  return rule;
}

class ConstraintCheck {
 public:
  ConstraintCheck(SourceSet& set, SourceTable& table) : set_(set), table_(table), defined_(*table.defined) {}

  void run() {
    for (const sql::Column& column : defined_.columns) {
      if (table_.choice_for(column.name) != nullptr && !table_.refers_by(column.name)) fit_type(column);
    }
    for (const std::string& column : defined_.partitioned_by) fit_partitions(column);
    for (const sql::OpaqueCheck& check : defined_.checks) {
      if (check.orders_columns && move_together(check.columns[0], check.columns[1])) continue;
      const auto is_masked = [this](const std::string& column) {
        return rule_of(table_, column).has_value();
      };
      const auto masked = std::ranges::find_if(check.columns, is_masked);
      if (masked != check.columns.end())
        warn(*masked, concat("could not read the constraint on line ", check.line,
                             ", which its masked values may break"));
    }
  }

 private:
  void warn(const std::string& column, const std::string& text) {
    table_.notes.push_back(concat(column, ": ", text));
    set_.warnings.push_back(printable(concat(table_.name, '.', table_.notes.back())));
  }

  // Values of these types have a syntax, which a rule for text would break.
  void fit_type(const sql::Column& column) {
    const std::optional<Json> rule = rule_of(table_, column.name);
    const TypeClass type = column.domain.type;
    const bool must_differ = table_.is_in_key(column.name) || is_among_unique(defined_, column.name);
    const bool is_mysql = set_.schema->flavour == sql::Flavour::kMysql;
    if (type == TypeClass::kBinary && is_mysql && table_.draft.format.find("encoding") != nullptr)
      warn(column.name,
           "its bytes keep the file from being read as UTF-8; if other columns have accents, export it by "
           "HEX()");
    if (type == TypeClass::kBinary && !must_differ) {
      set_rule(table_, column.name, constant_rule(is_mysql ? "0" : "\\x00", "binary data may hold anything"));
    } else if (type == TypeClass::kSearchVector) {
      set_rule(table_, column.name,
               constant_rule("masked", "a search index repeats the words of other columns"));
    } else if (!rule) {
      return;
    } else if (type == TypeClass::kArray) {
      set_rule(table_, column.name, constant_rule("{}", "an array that may hold personal data"));
    } else if (!column.domain.stand_in.empty() && !must_differ) {
      set_rule(table_, column.name,
               constant_rule(column.domain.stand_in, "a rule for text would break its type's syntax"));
    } else if (type == TypeClass::kOther || type == TypeClass::kBinary) {
      warn(column.name, "could not read its type, which its masked values may not fit");
    } else if (column.domain.not_null && type == TypeClass::kText) {
      set_rule(table_, column.name, without_blanks(*rule));
    }
  }

  // In CSV an empty field loads as a null.
  static Json without_blanks(Json rule) {
    if (algorithm_of(rule) == "blank") return rule_of_algorithm("redact");
    if (const Json* fallback = rule.find("on_invalid"))
      put_member(rule, "on_invalid", without_blanks(*fallback));
    return rule;
  }

  void fit_partitions(const std::string& column) {
    if (rule_of(table_, column))
      warn(column, "is masked and decides a row's partition, so the partitions must take its masked values");
  }

  // The key, or else a reference that every row has. Empty if there is neither.
  std::string owner_of_row() const {
    if (!table_.key.empty()) return table_.key.front();
    const auto found = std::ranges::find_if(defined_.columns, [this](const sql::Column& column) {
      return column.domain.not_null && table_.refers_by(column.name);
    });
    return found == defined_.columns.end() ? "" : table_.choice_for(found->name)->name;
  }

  // Two dates or amounts that change by the same key keep their order.
  bool move_together(const std::string& first, const std::string& second) {
    // The rule of a key is settled, so the other column follows it.
    const bool second_leads = table_.is_in_key(second) || !rule_of(table_, first);
    const std::string& leader = second_leads ? second : first;
    const std::string& follower = second_leads ? first : second;
    std::optional<Json> rule = rule_of(table_, leader);
    if (!rule && table_.is_in_key(leader)) return !rule_of(table_, follower);
    if (!rule) return true;
    const std::string algorithm = algorithm_of(*rule);
    const auto is_free = [this](const std::string& column) {
      return table_.choice_for(column) != nullptr && !table_.is_in_key(column) && !table_.refers_by(column);
    };
    if ((algorithm != "date_shift" && algorithm != "noise") || !is_free(follower) || table_.refers_by(leader))
      return false;
    const Json* by = rule->find("by");
    if (by == nullptr || by->text == follower) {
      const std::string owner = owner_of_row();
      if (owner.empty()) return false;
      put_member(*rule, "by", Json::string(owner));
    }
    put_member(*rule, "description",
               Json::string("a CHECK compares it with another column, so both change alike"));
    for (const std::string& column : {first, second}) {
      if (!is_free(column)) continue;
      Json own = *rule;
      // Placeholders and fallbacks are each column's own.
      const Json before = rule_of(table_, column).value_or(Json());
      for (const Json& member : before.items) {
        if (member.key == "except" || member.key == "on_invalid" || member.key == "format")
          put_member(own, member.key, member);
      }
      set_rule(table_, column, own);
    }
    return true;
  }

  SourceSet& set_;
  SourceTable& table_;
  const sql::Table& defined_;
};

}  // namespace

std::vector<Column> hints_for(const SourceTable& table) {
  std::vector<std::string> names = table.columns;
  if (names.empty())
    std::ranges::transform(table.draft.fields, std::back_inserter(names), &FieldChoice::name);
  if (names.empty() && table.defined != nullptr)
    std::ranges::transform(table.defined->columns, std::back_inserter(names), &sql::Column::name);
  std::vector<Column> columns;
  for (const std::string& name : names) {
    ColumnHints& hints = columns.emplace_back(Column{name}).hints;
    hints.is_key = table.is_in_key(name);
    hints.is_reference = table.refers_by(name);
    hints.is_unique = hints.is_key;
    const sql::Domain* domain = table.domain_of(name);
    if (domain == nullptr) continue;
    hints.type = hinted_type(domain->type);
    hints.max_length = domain->max_length;
    hints.min = domain->min.value_or("");
    hints.max = domain->max.value_or("");
    hints.is_unique = hints.is_key || is_among_unique(*table.defined, name);
    // SQLite holds no value to its column's type or length.
    const ColumnValues* values = table.values_of(name);
    if (values == nullptr || values->count == 0) continue;
    if (values->longest > hints.max_length) hints.max_length = 0;
    if (values->are_integers && !hints.max.empty() &&
        static_cast<long double>(values->most) > std::stold(hints.max))
      hints.min = hints.max = "";
  }
  return columns;
}

void respect_constraints(SourceSet& set, SourceTable& table) {
  if (table.defined != nullptr && table.draft.format.find("records") == nullptr)
    ConstraintCheck(set, table).run();
}

}  // namespace maskfile::init
