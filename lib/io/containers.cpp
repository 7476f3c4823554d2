#include "io/containers.h"

#include "base/error.h"
#include "base/text.h"
#include "io/decompress.h"

namespace maskfile::io {
namespace {

using namespace std::string_view_literals;

struct ForeignContainer {
  std::string_view magic;
  std::string_view kind;
  std::string_view fix;
};

constexpr std::string_view kExportFirst = "export the data as CSV or JSON Lines";
constexpr ForeignContainer kForeignContainers[] = {
    {"PK\3\4", "a zip archive or an Excel workbook (xlsx)",
     "pipe the file in with `unzip -p`, or save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "an Excel workbook (xls) or another Office file", "save it as CSV"},
    {"BZh?1AY&SY", "compressed with bzip2", "pipe it in with `bzip2 -dc`"},
    {"\xFD\x37zXZ\0"sv, "compressed with xz", "pipe it in with `xz -dc`"},
    {"\x04\x22\x4D\x18", "compressed with lz4", "pipe it in with `lz4 -dc`"},
    {"7z\xBC\xAF\x27\x1C", "a 7-Zip archive", "pipe the file in with `7z x -so`"},
    {"-----BEGIN PGP MESSAGE-----", "encrypted with PGP", "pipe it in with `gpg --decrypt`"},
    {"PGDMP", "a PostgreSQL dump in the custom or directory format",
     "convert it with `pg_restore -f - FILE`, or make a plain one with `pg_dump --format=plain`"},
    {"PAR1\x15", "a Parquet file", kExportFirst},
    {"Obj\1", "an Avro file", kExportFirst},
    {"SQLite format 3\0"sv, "an SQLite database", kExportFirst},
    {"%PDF-?.", "a PDF document", kExportFirst},
};

Error not_text(const std::string& name, std::string_view kind, std::string_view fix) {
  return {Status::kData, concat(name, ": this is not a text file: it is ", kind, "; ", fix)};
}

std::unique_ptr<Converter> decompressor_for(Lookahead& start, const std::string& name) {
  if (start.starts_with("\x1F\x8B")) return make_gzip_reader(name);
  const bool skippable_frame = start.starts_with("?\x2A\x4D\x18") && (start.first(1)[0] & 0xF0) == 0x50;
  return skippable_frame || start.starts_with("\x28\xB5\x2F\xFD") ? make_zstd_reader(name) : nullptr;
}

// The header opens with a name that zeros pad to 100 bytes, so text with a line end never waits for more.
bool is_tar(Lookahead& start) {
  constexpr size_t kMagicAt = 257;
  for (size_t size = 1; size <= kMagicAt; ++size) {
    const std::string_view bytes = start.first(size);
    if (bytes.size() < size || bytes.back() == '\n' || bytes.back() == '\r') return false;
  }
  return start.first(kMagicAt + 5).ends_with("\0ustar"sv);
}

}  // namespace

Unwrapped unwrap(std::unique_ptr<Source> source, const std::string& name) {
  // A transfer may compress a compressed file again, but there are also files that unpack to themselves.
  constexpr int kMostLayers = 3;
  auto start = std::make_unique<Lookahead>(std::move(source));
  int layers = 0;
  for (; auto decompressor = decompressor_for(*start, name); ++layers) {
    if (layers == kMostLayers) throw not_text(name, "compressed many times over", "decompress it first");
    start = std::make_unique<Lookahead>(convert(std::move(start), std::move(decompressor)));
  }
  for (const ForeignContainer& container : kForeignContainers) {
    if (start->starts_with(container.magic)) throw not_text(name, container.kind, container.fix);
  }
  if (is_tar(*start)) throw not_text(name, "a tar archive", "pipe one file in with `tar -xOf`");
  return {std::move(start), layers != 0};
}

}  // namespace maskfile::io
