// One reader serves PostgreSQL, MySQL and SQLite, whose DDL differs little in what matters here. It looks for
// the clauses that it knows and steps over the others. A clause that could make masked data fail to load is
// never passed over in silence: it is noted in Schema::unread or Table::checks.
#include <algorithm>

#include "base/text.h"
#include "sql/check.h"
#include "sql/column_type.h"
#include "sql/schema.h"

namespace maskfile::sql {
namespace {

class DdlReader {
 public:
  DdlReader(Schema& schema, uint64_t line) : schema_(schema), line_(line) {}

  void read(Cursor cursor) {
    if (cursor.take({"alter", "table"})) return alter_table(cursor);
    if (cursor.take({"alter", "sequence"})) return own_sequence(cursor);
    if (!cursor.take("create")) return;
    cursor.take({"or", "replace"});
    while (cursor.take_any({"global", "local", "temp", "temporary", "unlogged", "foreign"})) continue;
    if (cursor.take("table")) return create_table(cursor);
    if (cursor.take({"unique", "index"})) return create_unique_index(cursor);
    if (cursor.take("domain")) return create_domain(cursor);
    if (cursor.take("sequence")) return own_sequence(cursor);
    if (cursor.take({"virtual", "table"})) return note("a virtual table");
    const std::optional<Name> type = cursor.take("type") ? cursor.take_name() : std::nullopt;
    if (type && cursor.take({"as", "enum"})) schema_.types[in_lower_case(type->bare)] = {TypeClass::kEnum};
  }

 private:
  void note(const std::string& what) { schema_.unread.push_back({line_, what}); }
  void note(std::string_view what, const Table& table) {
    note(concat(what, " of ", in_quotes(table.name.text())));
  }

  void create_table(Cursor cursor) {
    cursor.take({"if", "not", "exists"});
    const std::optional<Name> name = cursor.take_name();
    if (!name) return note("a table without a name");
    Table table{*name};
    if (cursor.take({"partition", "of"})) table.partition_of = cursor.take_name();
    if (table.partition_of) inherit(table, *table.partition_of);
    const std::optional<Cursor> body = cursor.take_group();
    if (!body && !table.partition_of) note("the columns", table);
    if (Cursor ahead = cursor; ahead.skip_past("inherits")) {
      for (Cursor parent : ahead.take_group().value_or(Cursor({})).split(","))
        inherit(table, parent.take_name().value_or(Name{}));
    }
    for (const Cursor& element : body.value_or(Cursor({})).split(",")) add_element(element, table);
    if (cursor.skip_past("partition") && cursor.take("by"))
      table.partitioned_by = columns_named(cursor, table);
    read_checks(table);
    std::erase_if(schema_.tables, [&](const Table& older) { return older.name == table.name; });
    schema_.tables.push_back(std::move(table));
  }

  void inherit(Table& table, const Name& from) {
    const Table* parent = schema_.find(from);
    if (parent == nullptr) return note("the inherited columns", table);
    for (const Column& column : parent->columns) {
      if (table.find(column.name) == nullptr) table.columns.push_back(column);
    }
  }

  void add_element(Cursor cursor, Table& table) {
    if (cursor.take("like")) return inherit(table, cursor.take_name().value_or(Name{}));
    if (!add_constraint(cursor, table)) add_column(cursor, table);
  }

  // False if this is no constraint of the whole table.
  bool add_constraint(Cursor cursor, Table& table) {
    const bool is_named = cursor.take("constraint");
    if (is_named && !cursor.sees("primary") && !cursor.sees("foreign") && !cursor.sees("unique"))
      cursor.skip();
    if (cursor.take({"primary", "key"})) {
      table.key = listed_columns(cursor, table);
    } else if (cursor.take("unique")) {
      table.uniques.push_back(listed_columns(cursor, table));
    } else if (cursor.take({"foreign", "key"})) {
      ColumnNames columns = listed_columns(cursor, table);
      cursor.take("references") ? add_reference(cursor, table, std::move(columns))
                                : note("a foreign key", table);
    } else if (cursor.take("check")) {
      checks_.push_back(cursor.take_group().value_or(cursor));
    } else if (cursor.take({"exclude", "using"})) {
      table.checks.push_back({line_, columns_named(cursor, table)});
    } else if (is_named && !cursor.sees("not")) {
      note("a constraint", table);
    } else {
      return is_named || is_plain_index(cursor, table);
    }
    return true;
  }

  // MySQL's `KEY by_name (name)`, as against a column `key varchar(10)`.
  static bool is_plain_index(Cursor cursor, const Table& table) {
    if (!cursor.take_any({"key", "index", "fulltext", "spatial"})) return false;
    while (!cursor.at_end() && !cursor.sees("(") && !cursor.sees("check") && !cursor.sees("references"))
      cursor.skip();
    return cursor.sees("(") && !listed_columns(cursor, table).empty();
  }

  // The columns in the next parentheses, which may stand in expressions such as lower(email).
  static ColumnNames listed_columns(Cursor& cursor, const Table& table) {
    while (!cursor.at_end() && !cursor.sees("(")) cursor.skip();
    return columns_named(cursor.take_group().value_or(cursor), table);
  }

  void add_column(Cursor cursor, Table& table) {
    const std::optional<Name> name = cursor.take_name();
    if (!name) return note("a column", table);
    if (table.find(name->bare) == nullptr || table.find(name->bare)->name != name->bare)
      table.columns.push_back({name->bare});
    Column& column = *table.find(name->bare);
    column.domain = read_type(cursor, schema_);
    read_column_clauses(cursor, table, column);
  }

  void read_column_clauses(Cursor cursor, Table& table, Column& column) {
    find_sequence(cursor, column);
    while (!cursor.at_end()) {
      if (cursor.take({"not", "null"})) {
        column.domain.not_null = true;
      } else if (cursor.take({"primary", "key"})) {
        table.key = {column.name};
      } else if (cursor.take("unique")) {
        table.uniques.push_back({column.name});
      } else if (cursor.take("references")) {
        add_reference(cursor, table, {column.name});
      } else if (cursor.take("check")) {
        checks_.push_back(cursor.take_group().value_or(cursor));
      } else {
        cursor.skip();
      }
    }
  }

  static void find_sequence(Cursor clauses, Column& column) {
    for (size_t at = 0; at < clauses.rest().size(); ++at) {
      Cursor cursor(clauses.rest().subspan(at));
      if (cursor.take({"sequence", "name"})) column.sequence = cursor.take_name();
      const Token* text = cursor.take({"nextval", "("}) ? cursor.take(Token::Kind::kString) : nullptr;
      if (text != nullptr) column.sequence = name_in_string(text->text);
    }
  }

  void add_reference(Cursor& cursor, Table& table, ColumnNames columns) {
    const std::optional<Name> parent = cursor.take_name();
    ColumnNames parent_columns;
    for (Cursor piece : cursor.take_group().value_or(Cursor({})).split(","))
      parent_columns.push_back(piece.take_name().value_or(Name{}).bare);
    if (!parent || columns.empty()) return note("a foreign key", table);
    table.foreign_keys.push_back({std::move(columns), *parent, std::move(parent_columns)});
  }

  // A CHECK may name a column that is declared after it.
  void read_checks(Table& table) {
    for (const Cursor& condition : checks_) read_check(condition, table, line_);
    checks_.clear();
  }

  void alter_table(Cursor cursor) {
    cursor.take({"if", "exists"});
    cursor.take("only");
    const Name name = cursor.take_name().value_or(Name{});
    Table* table = schema_.find(name);
    // Views and sequences are altered as tables, too.
    if (table == nullptr && cursor.sees("add"))
      note(concat("a change to the unknown table ", in_quotes(name.text())));
    if (table == nullptr) return;
    for (const Cursor& action : cursor.split(",")) apply_action(action, *table);
    read_checks(*table);
  }

  void apply_action(Cursor cursor, Table& table) {
    if (cursor.take({"attach", "partition"})) {
      Table* partition = schema_.find(cursor.take_name().value_or(Name{}));
      if (partition != nullptr) partition->partition_of = table.name;
    } else if (cursor.take({"add", "column"}) || cursor.take("add")) {
      cursor.take({"if", "not", "exists"});
      add_element(cursor, table);
    } else if (cursor.take("modify")) {
      cursor.take("column");
      add_column(cursor, table);
    } else if (cursor.take("alter")) {
      cursor.take("column");
      Column* column = table.find(cursor.take_name().value_or(Name{}).bare);
      if (column == nullptr) return;
      if (cursor.take("type") || cursor.take({"set", "data", "type"}))
        column->domain = read_type(cursor, schema_);
      read_column_clauses(cursor, table, *column);
    } else if (cursor.take_any({"rename", "change"}) || cursor.take({"drop", "column"})) {
      note("a renaming or removal in the columns", table);
    }
  }

  void create_unique_index(Cursor cursor) {
    cursor.skip_past("on");
    cursor.take("only");
    Table* table = schema_.find(cursor.take_name().value_or(Name{}));
    if (table != nullptr) table->uniques.push_back(listed_columns(cursor, *table));
  }

  // A domain is read as a table whose one column is called VALUE.
  void create_domain(Cursor cursor) {
    const std::optional<Name> name = cursor.take_name();
    if (!name) return note("a domain");
    cursor.take("as");
    Table table{*name, {{"value", read_type(cursor, schema_)}}};
    read_column_clauses(cursor, table, table.columns.front());
    read_checks(table);
    if (!table.checks.empty()) note(concat("a CHECK of the domain ", in_quotes(name->text())));
    schema_.types[in_lower_case(name->bare)] = table.columns.front().domain;
  }

  void own_sequence(Cursor cursor) {
    cursor.take({"if", "not", "exists"});
    const std::optional<Name> sequence = cursor.take_name();
    if (!cursor.skip_past("owned") || !cursor.take("by")) return;
    const std::vector<std::string> parts = cursor.take_dotted();
    if (parts.size() < 2) return;
    Table* table = schema_.find({parts.size() > 2 ? parts[parts.size() - 3] : "", parts[parts.size() - 2]});
    if (Column* column = table != nullptr ? table->find(parts.back()) : nullptr) column->sequence = sequence;
  }

  Schema& schema_;
  uint64_t line_;
  std::vector<Cursor> checks_;
};

}  // namespace

void Schema::learn(const Statement& statement, uint64_t line) {
  if (statement.is_client_command) return;
  // The last statement needs no semicolon, but one that runs out inside quotes or parentheses hides all after
  // it.
  const auto count = [&](std::string_view symbol) {
    return std::ranges::count_if(statement.tokens, [&](const Token& token) { return token.is(symbol); });
  };
  if (!statement.is_closed && !statement.tokens.empty() &&
      (count("(") != count(")") || count(";") != 0 ||
       (statement.tokens.back().end == statement.end &&
        statement.tokens.back().text.find(';') != std::string::npos))) {
    unread.push_back({line, "all from here on, since a quote or a parenthesis is never closed"});
    return;
  }
  DdlReader(*this, line).read(Cursor(statement.tokens));
}

}  // namespace maskfile::sql
