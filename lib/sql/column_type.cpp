#include "sql/column_type.h"

#include <algorithm>
#include <cstdlib>

#include "base/text.h"

namespace maskfile::sql {
namespace {

struct TypeFamily {
  std::vector<std::string_view> names;
  TypeClass type;
  int bits = 0;  // of an integer
};

const TypeFamily* find_family(std::string_view name) {
  using enum TypeClass;
  static const TypeFamily families[] = {
      {{"tinyint"}, kInteger, 8},
      {{"smallint", "int2", "smallserial", "serial2"}, kInteger, 16},
      {{"mediumint"}, kInteger, 24},
      {{"int", "integer", "int4", "serial", "serial4"}, kInteger, 32},
      {{"bigint", "int8", "bigserial", "serial8"}, kInteger, 64},
      {{"numeric", "decimal", "dec", "number", "real", "float", "float4", "float8", "double", "money"},
       kDecimal},
      {{"char", "character", "varchar", "nchar", "nvarchar", "bpchar", "varchar2", "national", "text",
        "citext", "tinytext", "mediumtext", "longtext", "clob", "name"},
       kText},
      {{"date"}, kDate},
      {{"timestamp", "timestamptz", "datetime"}, kTimestamp},
      {{"time", "timetz", "interval", "year"}, kTime},
      {{"bool", "boolean", "bit"}, kBoolean},
      {{"uuid"}, kUuid},
      {{"tsvector"}, kSearchVector},
      {{"inet", "inet4", "inet6"}, kInet},
      {{"json", "jsonb"}, kJson},
      {{"bytea", "blob", "tinyblob", "mediumblob", "longblob", "binary", "varbinary"}, kBinary},
      {{"enum", "set"}, kEnum},
  };
  const auto* found = std::ranges::find_if(
      families, [&](const TypeFamily& one) { return std::ranges::count(one.names, name) != 0; });
  return found == std::end(families) ? nullptr : found;
}

std::string_view stand_in_for(std::string_view type) {
  if (type.ends_with("multirange")) return "{}";
  if (type.ends_with("range")) return "empty";
  if (type.starts_with("macaddr")) return "00:00:00:00:00:00";
  if (type == "cidr") return "0.0.0.0/0";
  if (type == "hstore") return "masked=>NULL";
  return type == "xml" ? "<masked/>" : "";
}

// The numbers of `(10, 2)`.
std::vector<size_t> read_sizes(Cursor& cursor) {
  constexpr size_t kLargest = 1 << 30;
  std::vector<size_t> sizes;
  for (Cursor piece : cursor.take_group().value_or(Cursor({})).split(",")) {
    if (const Token* number = piece.take(Token::Kind::kNumber))
      sizes.push_back(std::min<size_t>(std::strtoull(number->text.c_str(), nullptr, 10), kLargest));
  }
  return sizes;
}

void bound_integer(Domain& domain, int bits, bool is_unsigned) {
  const uint64_t half = uint64_t{1} << (bits - 1);
  domain.scale = 0;
  domain.min = is_unsigned ? "0" : concat('-', half);
  domain.max = std::to_string(is_unsigned ? half - 1 + half : half - 1);
}

void bound_decimal(Domain& domain, size_t precision, size_t scale, bool is_unsigned) {
  constexpr size_t kMostDigits = 30;
  if (precision == 0 || precision > kMostDigits || scale > precision) return;
  std::string most = precision == scale ? "0" : std::string(precision - scale, '9');
  if (scale != 0) most += concat('.', std::string(scale, '9'));
  if (scale == 0) domain.type = TypeClass::kInteger;
  domain.scale = static_cast<int>(scale);
  domain.min = is_unsigned ? "0" : concat('-', most);
  domain.max = most;
}

}  // namespace

std::string in_lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), to_lower);
  return text;
}

Domain read_type(Cursor& cursor, const Schema& schema) {
  // In SQLite a column needs no type.
  Cursor ahead = cursor;
  if (cursor.at_end() ||
      ahead.take_any({"primary", "not", "unique", "references", "check", "default", "constraint"})) {
    return {TypeClass::kText};
  }
  const std::string name = in_lower_case(cursor.take_name().value_or(Name{}).bare);
  while (cursor.take_any({"varying", "precision", "character", "char", "varchar"})) continue;
  const std::vector<size_t> sizes = read_sizes(cursor);
  const bool is_unsigned = cursor.take("unsigned");
  if (cursor.take_any({"with", "without"})) cursor.take({"time", "zone"});
  if (cursor.sees("[") || cursor.sees("array")) return {TypeClass::kArray};
  if (const auto own = schema.types.find(name); own != schema.types.end()) return own->second;

  const TypeFamily* family = find_family(name);
  if (family == nullptr) return {.stand_in = stand_in_for(name)};
  Domain domain{family->type};
  if (name == "tinyint" && sizes == std::vector<size_t>{1}) return {TypeClass::kBoolean};
  if (family->bits != 0) bound_integer(domain, family->bits, is_unsigned);
  if (sizes.empty()) return domain;
  if (family->type == TypeClass::kText) domain.max_length = sizes[0];
  if (family->type == TypeClass::kDecimal && (name != "float" || sizes.size() > 1))
    bound_decimal(domain, sizes[0], sizes.size() > 1 ? sizes[1] : 0, is_unsigned);
  return domain;
}

}  // namespace maskfile::sql
