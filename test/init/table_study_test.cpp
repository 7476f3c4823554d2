#include "init/table_study.h"

#include "base/text.h"
#include "init/summary.h"
#include "support/catch.h"

namespace maskfile::init {
namespace {

using Texts = std::vector<std::string>;

TableChoices study(const std::vector<Column>& columns, const std::vector<Texts>& rows) {
  TableStudy table("", columns);
  for (const Texts& row : rows) table.add(row);
  return table.choose();
}

Texts algorithms_of(const TableChoices& choices) {
  Texts algorithms;
  algorithms.reserve(choices.fields.size());
  for (const FieldChoice& field : choices.fields) algorithms.push_back(field.algorithm);
  return algorithms;
}

std::string option_of(const FieldChoice& field, std::string_view name) {
  const Json rule = field.rule.value_or(Json());
  return rule.find(name) == nullptr ? "" : rule.find(name)->text;
}

TEST_CASE("a neighbour says which sort of name a bare name is") {
  const std::vector<Texts> rows = {{"Quillon", "Brabant"}, {"Zwirbel", "Quayle"}};
  CHECK(algorithms_of(study({{"Vorname"}, {"Name"}}, rows)) == Texts{"first_name", "last_name"});
  CHECK(algorithms_of(study({{"nome"}, {"cognome"}}, rows)) == Texts{"first_name", "last_name"});
}

TEST_CASE("values overrule a name that only seems personal") {
  const std::vector<Texts> rows = {{"1", "0.00", "Rock", "4", "a@mail.example"},
                                   {"2", "4120.50", "Jazz", "5", "b@mail.example"}};
  CHECK(algorithms_of(study({{"SP_DEPRESSN"}, {"MEDREIMB_IP"}, {"genre"}, {"secret_rating"}, {"x"}}, rows)) ==
        Texts{"", "", "", "", "email"});
}

TEST_CASE("long distinct values are masked, unless they are the keys of things") {
  const std::vector<Texts> rows = {{"ida@mail.example", "482139071", "482139072", "K4821390"},
                                   {"al@mail.example", "517302641", "517302642", "K5173026"}};
  CHECK(algorithms_of(study({{"email"}, {"xq_ref"}, {"order_id"}, {"status"}}, rows)) ==
        Texts{"email", "integer", "", "fpe"});
}

TEST_CASE("a catalogue's towns and prices are kept, and a person's are not") {
  const std::vector<Texts> rows = {{"Quillon", "Leeds", "12.50"}, {"Brabant", "Bath", "7.25"}};
  CHECK(algorithms_of(study({{"store_name"}, {"city"}, {"amount"}}, rows)) == Texts{"", "", ""});
  CHECK(algorithms_of(study({{"surname"}, {"city"}, {"amount"}}, rows)) ==
        Texts{"last_name", "city", "noise"});
}

TEST_CASE("rules fit what a schema says") {
  using Type = ColumnHints::Type;
  const TableChoices choices = study({{"employee_id", {.type = Type::kInteger, .max = "32767"}},
                                      {"last_name", {.type = Type::kText, .is_unique = true}},
                                      {"first_name", {.type = Type::kText, .max_length = 8}},
                                      {"city", {.type = Type::kEnum}}},
                                     {{"17", "Fenn", "Ida", "Leeds"}, {"18", "Vale", "Otto", "Bath"}});
  CHECK(algorithms_of(choices) == Texts{"integer", "fpe", "first_name", ""});
  CHECK(option_of(choices.fields[0], "max") == "32767");
  CHECK(option_of(choices.fields[2], "max_length") == "8");
}

TEST_CASE("sums, products and shares of masked amounts are computed") {
  std::vector<Texts> rows;
  for (int n = 1; n <= 12; ++n) {
    const int gross = 1200 * n * n;
    rows.push_back({concat(gross), concat(37 * n + 5), concat(gross - 37 * n - 5), concat(gross / 12),
                    concat(n % 4 + 2), concat(n * 7, ".00"), concat((n % 4 + 2) * n * 7, ".00")});
  }
  const TableChoices choices =
      study({{"salary"}, {"tax"}, {"net"}, {"monthly"}, {"qty"}, {"price"}, {"amount"}}, rows);
  CHECK(algorithms_of(choices) == Texts{"noise", "noise", "compute", "compute", "", "noise", "compute"});
  CHECK(option_of(choices.fields[2], "value") == "salary - tax");
  CHECK(option_of(choices.fields[3], "value") == "salary / 12");
  CHECK(option_of(choices.fields[6], "value") == "qty * price");
}

TEST_CASE("the locale follows the language of the names") {
  CHECK(study({{"Nachname"}, {"Straße"}}, {{"Zwirbel", "Am Hang 3"}}).locale == "de_DE");
  CHECK(study({{"sobrenome"}, {"endereço"}}, {{"Zwirbel", "Rua Alta 3"}}).locale == "pt_BR");
  CHECK(study({{"氏名"}, {"住所"}}, {{"佐藤 花子", "東京都江東区南砂1-2-3"}}).locale.empty());
}

TEST_CASE("the summary puts doubtful kept fields first, and spells out control characters") {
  const FieldChoice fields[] = {
      {.name = "a", .rule = Json(), .algorithm = "fpe", .reason = "why", .is_unsure = true},
      {.name = "b\x1b[2J", .reason = "why not", .is_unsure = true}};
  const std::string text = summarise(fields, 80);
  CHECK(text.starts_with("unsure"));
  CHECK(text.find("why not") < text.find("a: why"));
  CHECK(text.find('\x1b') == std::string::npos);
}

}  // namespace
}  // namespace maskfile::init
