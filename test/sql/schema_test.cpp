#include "sql/schema.h"

#include "support/catch.h"

namespace maskfile::sql {
namespace {

using Names = std::vector<std::string>;

const Domain& domain_in(const Schema& schema, const std::string& table, const std::string& column) {
  const Table* found = schema.find({"", table});
  REQUIRE(found != nullptr);
  REQUIRE(found->find(column) != nullptr);
  return found->find(column)->domain;
}

TEST_CASE("PostgreSQL's DDL gives keys, references, bounds and sequences") {
  const Schema schema = read_schema(R"(-- PostgreSQL database dump
CREATE TYPE public.mood AS ENUM ('glad', 'sad;');
CREATE DOMAIN public.code AS character varying(6) NOT NULL;
CREATE FUNCTION public.f() RETURNS void AS $f$ CREATE TABLE ghost (a int); $f$;
CREATE TABLE sales."Order ""Lines""" (
    id smallint NOT NULL, "Name" character varying(15) COLLATE pg_catalog."C", c public.code, m public.mood,
    price numeric(6,2), tags text[], starts timestamp(3) with time zone, ends date, size text,
    CONSTRAINT a CHECK (((price > (0)::numeric) AND (id >= '-5'::integer) AND (ends >= starts))),
    CONSTRAINT b CHECK ((size = ANY (ARRAY['S'::text, 'M'::text]))),
    CONSTRAINT c CHECK (("Name" ~ '^[A-Z]'::text)));
ALTER SEQUENCE sales.s OWNED BY sales."Order ""Lines""".id;
ALTER TABLE ONLY sales."Order ""Lines""" ADD CONSTRAINT k PRIMARY KEY (id, c);
CREATE UNIQUE INDEX u ON sales."Order ""Lines""" USING btree (lower(("Name")::text));
ALTER TABLE ONLY sales."Order ""Lines"""
    ADD CONSTRAINT f FOREIGN KEY (id, c) REFERENCES public.orders(n, code) ON DELETE CASCADE;)");
  REQUIRE(schema.tables.size() == 1);
  CHECK(schema.unread.empty());
  const Table& table = schema.tables[0];
  const auto domain = [&](const std::string& column) { return domain_in(schema, table.name.bare, column); };
  CHECK(table.name.text() == R"(sales.Order "Lines")");
  CHECK(table.key == Names{"id", "c"});
  CHECK(table.uniques == std::vector<Names>(1, {"Name"}));
  REQUIRE(table.foreign_keys.size() == 1);
  CHECK(table.foreign_keys[0].parent.text() == "orders");
  CHECK(table.foreign_keys[0].parent_columns == Names{"n", "code"});
  CHECK(table.columns[0].sequence == Name{"sales", "s"});
  CHECK((domain("id").min == "-5" && domain("id").max == "32767"));
  CHECK((domain("price").min == "0.01" && domain("price").max == "9999.99"));
  CHECK((domain("Name").max_length == 15 && domain("c").max_length == 6 && domain("c").not_null));
  CHECK((domain("m").type == TypeClass::kEnum && domain("size").type == TypeClass::kEnum));
  CHECK((domain("tags").type == TypeClass::kArray && domain("starts").type == TypeClass::kTimestamp));
  REQUIRE(table.checks.size() == 2);
  CHECK((table.checks[0].orders_columns && table.checks[0].columns == Names{"ends", "starts"}));
  CHECK((!table.checks[1].orders_columns && table.checks[1].columns == Names{"Name"}));
}

TEST_CASE("MySQL's DDL is read past its comments, indexes and routines") {
  const Schema schema = read_schema(R"(/*!40101 SET NAMES utf8 */;
DELIMITER ;;
CREATE PROCEDURE p() BEGIN SELECT 1; CREATE TABLE ghost (a int); END ;;
DELIMITER ;
CREATE TABLE `users` (
  `id` mediumint(8) unsigned NOT NULL AUTO_INCREMENT COMMENT 'it\'s; (',
  `key` varchar(9) CHARACTER SET latin1, `on` tinyint(1), `boss` int,
  PRIMARY KEY (`id`), UNIQUE KEY `u` (`key`(4)), KEY `by_boss` (`boss`),
  CONSTRAINT `f` FOREIGN KEY (`boss`) REFERENCES `users` (`id`)
) ENGINE=InnoDB;)");
  REQUIRE(schema.tables.size() == 1);
  CHECK(schema.unread.empty());
  CHECK(schema.tables[0].columns.size() == 4);
  CHECK(schema.tables[0].uniques == std::vector<Names>(1, {"key"}));
  CHECK(schema.tables[0].foreign_keys.at(0).columns == Names{"boss"});
  CHECK(domain_in(schema, "users", "id").max == "16777215");
  CHECK(domain_in(schema, "users", "key").max_length == 9);
  CHECK(domain_in(schema, "users", "on").type == TypeClass::kBoolean);
}

TEST_CASE("SQLite's DDL may have brackets, no types and triggers") {
  const Schema schema = read_schema(R"(
CREATE TRIGGER t AFTER INSERT ON x BEGIN UPDATE x SET a = CASE WHEN 1 THEN 2 END; END;
CREATE TABLE IF NOT EXISTS [Customer] ([Id] INTEGER PRIMARY KEY AUTOINCREMENT, note,
    [Last Name] NVARCHAR(20) NOT NULL, rep REFERENCES [Employee] ON DELETE NO ACTION) WITHOUT ROWID)");
  REQUIRE(schema.tables.size() == 1);
  CHECK(schema.tables[0].key == Names{"Id"});
  CHECK(schema.tables[0].foreign_keys.at(0).parent.bare == "Employee");
  CHECK(domain_in(schema, "customer", "last name").max_length == 20);
}

TEST_CASE("what cannot be read is named by its line") {
  const Schema schema = read_schema(
      "CREATE TABLE a AS SELECT 1;\n\nALTER TABLE b ADD PRIMARY KEY (x);\nCREATE TABLE c (x int;\nCREATE "
      "TABLE d (y int);");
  std::vector<uint64_t> lines(schema.unread.size());
  std::ranges::transform(schema.unread, lines.begin(), &Unread::line);
  CHECK(lines == std::vector<uint64_t>{1, 3, 4});
}

}  // namespace
}  // namespace maskfile::sql
