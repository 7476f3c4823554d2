#include "sets/dump/dump_reader.h"

#include <algorithm>

#include "base/text.h"
#include "sets/dump/refusals.h"

namespace maskfile::sets {
namespace {

constexpr size_t kSqlReadSize = 64 << 10;
constexpr Fault kCutOff{"the dump ends before pg_dump's last line",
                        "it was cut off, or pg_dump failed; make it again"};

std::string names_row_of(const CopyBlock& block) {
  std::string row;
  for (const std::string& column : block.columns) {
    if (!row.empty()) row += '\t';
    for (const char c : column) {
      const size_t special = std::string_view("\\\t\n\r").find(c);
      if (special != std::string_view::npos) row += '\\';
      row += special != std::string_view::npos ? "\\tnr"[special] : c;
    }
  }
  return row + '\n';
}

std::string iconv_name(const std::string& postgres_name) {
  for (const std::string_view same : {"UTF8", "UTF-8", "UNICODE", "SQL_ASCII"}) {
    if (equal_ignoring_case(postgres_name, same)) return "";
  }
  static constexpr std::pair<std::string_view, std::string_view> kRespelt[] = {
      {"WIN", "CP"}, {"ISO_8859_", "ISO-8859-"}, {"EUC_", "EUC-"}, {"KOI8", "KOI8-"}};
  for (const auto& [start, respelt] : kRespelt) {
    if (postgres_name.starts_with(start)) return concat(respelt, postgres_name.substr(start.size()));
  }
  return postgres_name;
}

}  // namespace

std::string encoding_stated_in(std::string_view start) {
  constexpr std::string_view kSetting = "SET client_encoding = '";
  const size_t at = start.find(kSetting);
  if (at == start.npos) return "";
  start.remove_prefix(at + kSetting.size());
  return iconv_name(std::string(start.substr(0, start.find('\''))));
}

DumpReader::DumpReader(Input& input, const std::string& name, bool states_encoding, size_t max_statement_size)
    : text_{input, printable(name)},
      states_encoding_(states_encoding),
      max_statement_size_(max_statement_size) {}

std::string DumpReader::place(uint64_t line) const {
  return concat(text_.name, ", line ", line);
}

void DumpReader::fail(uint64_t line, const Fault& fault) const {
  // Damage in a compressed file shows first as nonsense.
  text_.input.check_integrity();
  throw Error(Status::kData, concat(place(line), ": ", fault.cause, "; ", fault.fix));
}

void DumpReader::check_start() {
  constexpr size_t kHeadingSize = 512;
  has_started_ = true;
  while (text_.unused().size() < kHeadingSize && text_.read_more(kSqlReadSize)) continue;
  if (text_.unused().empty()) fail(1, {"the dump is empty", "pg_dump may have failed; make it again"});
  if (const std::optional<Fault> fault = refuse_dump(text_.unused())) fail(1, *fault);
}

std::optional<DumpPiece> DumpReader::next() {
  if (!has_started_) check_start();
  if (awaits_end_of_rows_) return take_end_of_rows();
  sql::Statement statement = scan();
  if (statement.end == 0) {
    if (awaits_last_comment_) fail(text_.line, kCutOff);
    return std::nullopt;
  }
  const bool is_copy = statement.starts_with({"copy"});
  const std::string_view comments =
      text_.unused().substr(0, statement.tokens.empty() ? statement.end : statement.tokens.front().begin);
  if (comments.find("-- PostgreSQL database dump complete") != comments.npos) awaits_last_comment_ = false;
  if (comments.find("-- Dumped by pg_dump") != comments.npos) awaits_last_comment_ = true;
  const uint64_t line = text_.line + std::ranges::count(comments, '\n');
  if (!statement.is_closed && !statement.tokens.empty() && !statement.is_client_command)
    fail(line,
         {"the dump ends inside this statement", "check that it is a whole dump in pg_dump's plain format"});

  size_t size = statement.end;
  if (is_copy) {
    while (text_.unused().size() < size + 2 && text_.read_more(kSqlReadSize)) continue;
    size += text_.unused().substr(size).starts_with('\r') ? 1 : 0;
    if (!text_.unused().substr(size++).starts_with('\n'))
      fail(line,
           {"no line of rows follows this COPY", "check that the dump is whole, and as pg_dump wrote it"});
  }
  DumpPiece piece = take(size);
  piece.line = line;
  piece.statement = std::move(statement);
  if (is_copy) piece.block = read_copy(piece);
  text_.is_in_rows = awaits_end_of_rows_ = is_copy;
  check_encoding(piece);
  schema_.learn(piece.statement, line);
  return piece;
}

// Each try has twice the text of the one before, so a long statement is scanned only a few times.
sql::Statement DumpReader::scan() {
  for (bool has_more = true;;) {
    sql::Statement statement = sql::scan_statement(text_.unused(), sql::Flavour::kPostgres);
    const auto line = [&] {
      const size_t begin = statement.tokens.empty() ? 0 : statement.tokens.front().begin;
      return text_.line + std::ranges::count(text_.unused().substr(0, begin), '\n');
    };
    if (statement.is_client_command && !has_more) statement.is_closed = true;
    if (const auto fault = statement.starts_with({"copy"}) ? std::nullopt : refuse_statement(statement))
      fail(line(), *fault);
    if (statement.is_closed || !has_more) return statement;
    const size_t had = text_.unused().size();
    if (had > max_statement_size_)
      fail(line(),
           {"a statement is longer than --max-record-size", "look for an unclosed quote, or raise that"});
    do {
      has_more = text_.read_more(kSqlReadSize);
    } while (has_more && had > kSqlReadSize && text_.unused().size() < 2 * had);
  }
}

DumpPiece DumpReader::take(size_t size) {
  DumpPiece piece{text_.unused().substr(0, size), text_.line};
  text_.used += size;
  text_.line += std::ranges::count(piece.text, '\n');
  return piece;
}

DumpPiece DumpReader::take_end_of_rows() {
  if (text_.is_in_rows) skip_rows();
  awaits_end_of_rows_ = false;
  while (text_.unused().size() < 4 && text_.read_more(kSqlReadSize)) continue;
  const std::string_view after = text_.unused().substr(2);
  const size_t line_end = after.starts_with('\n') ? 1 : after.starts_with("\r\n") ? 2 : 0;
  if (line_end == 0 && !after.empty())
    fail(text_.line,
         {"text follows the \\. that ends a COPY block", "check that the dump is as pg_dump wrote it"});
  return take(2 + line_end);
}

void DumpReader::skip_rows() {
  std::string ignored(4 * kSqlReadSize, '\0');
  const std::unique_ptr<Input> rows = open_rows(text_, "", nullptr);
  while (rows->read(ignored.data(), ignored.size()) != 0) continue;
}

std::unique_ptr<Input> DumpReader::open_block(const CopyBlock& block, std::shared_ptr<void> owner) {
  return open_rows(text_, names_row_of(block), std::move(owner));
}

CopyBlock DumpReader::read_copy(const DumpPiece& piece) const {
  sql::Cursor cursor(piece.statement.tokens);
  cursor.skip();
  CopyBlock block{cursor.take_name().value_or(sql::Name{})};
  for (sql::Cursor column : cursor.take_group().value_or(sql::Cursor({})).split(","))
    block.columns.push_back(column.take_name().value_or(sql::Name{}).bare);
  if (block.table.bare.empty() || !cursor.take({"from", "stdin"}) || !cursor.at_end()) {
    fail(piece.line, {"only COPY ... FROM stdin without options can be read",
                      "make the dump with `pg_dump --format=plain DATABASE`"});
  }
  if (const sql::Table* table = schema_.find(block.table); table != nullptr && block.columns.empty()) {
    for (const sql::Column& column : table->columns) block.columns.push_back(column.name);
  }
  return block;
}

// Masked values would be written in UTF-8, and the database would read them as something else.
void DumpReader::check_encoding(const DumpPiece& piece) const {
  if (states_encoding_ || !piece.statement.starts_with({"set", "client_encoding"})) return;
  const std::string stated = iconv_name(piece.statement.tokens.back().text);
  if (stated.empty()) return;
  throw Error(Status::kData,
              concat(place(piece.line), ": the dump is not in UTF-8; add \"encoding\": ", in_quotes(stated),
                     " to the set, or make the dump with `pg_dump --encoding=UTF8`"));
}

}  // namespace maskfile::sets
