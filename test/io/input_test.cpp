#include "io/input.h"

#include <random>
#include <thread>

#include "fixtures.h"
#include "io/charset.h"
#include "io/containers.h"
#include "io/decoder.h"
#include "io/stored_source.h"
#include "support/catch.h"

namespace maskfile::test {
namespace {

using namespace std::string_literals;

// Delivers at most `step` bytes at a time, like a slow pipe.
class Trickle final : public io::Source {
 public:
  Trickle(std::string bytes, size_t step) : bytes_(io::store_bytes(std::move(bytes))), step_(step) {}
  size_t read(char* into, size_t most) override { return bytes_->read(into, std::min(most, step_)); }
  bool ready(int /*milliseconds*/) override { return true; }

 private:
  std::unique_ptr<io::Source> bytes_;
  size_t step_;
};

Outcome trickle(const std::string& bytes, size_t step, const std::string& encoding = "") {
  Outcome outcome;
  const io::Charset charset(encoding.empty() ? "ASCII" : encoding);
  outcome.failure = failure_of([&] {
    std::unique_ptr<io::Source> source = io::unwrap(std::make_unique<Trickle>(bytes, step), "in").source;
    if (!encoding.empty()) source = io::convert(std::move(source), io::make_decoder(charset, "in"));
    std::string block(step, '\0');
    while (const size_t size = source->read(block.data(), step)) outcome.text.append(block, 0, size);
  });
  return outcome;
}

std::string numbered_lines(int count) {
  std::string text;
  for (int line = 0; line < count; ++line) text += concat(line * 7919, ",row\n");
  return text;
}

TEST_CASE("A file is read with its size and progress") {
  const ScratchFolder folder;
  const std::string lines = numbered_lines(500);
  folder.write("in", lines);
  const auto input = open_input(folder / "in", "");
  std::string text;
  read_all(*input, text, 100);
  CHECK(text == lines);
  CHECK(input->stored_size() == lines.size());
  CHECK(input->stored_bytes_read() == lines.size());
  CHECK(says(failure_of([&] { open_input(folder / "none", ""); }), Status::kIo, "no such file"));
  CHECK(says(failure_of([&] { open_input(folder / "", ""); }), Status::kIo, "directory"));
}

TEST_CASE("Compressed input may have several parts, padding and layers") {
  const std::string lines = numbered_lines(30000);
  const auto gzip = [](std::string_view text) { return compressed(text, Compression::kGzip); };
  const auto zstd = [](std::string_view text) { return compressed(text, Compression::kZstd); };
  const std::string skippable = "\x53\x2A\x4D\x18\2\0\0\0ab"s;
  for (const std::string& bytes :
       {gzip(lines) + gzip("") + gzip("end") + std::string(700, '\0'), gzip(zstd(lines + "end")),
        concat(skippable, zstd(lines), zstd(""), skippable, zstd("end"), skippable)}) {
    for (const size_t step : {3, 64, 4096, 1 << 20}) CHECK((trickle(bytes, step) == Outcome{lines + "end"}));
  }
  CHECK(read_bytes(gzip("")) == Outcome{});
  CHECK(read_bytes(zstd("")) == Outcome{});
  CHECK(says(read_bytes(gzip(gzip(gzip(gzip("a"))))).failure, Status::kData, "many times"));
}

TEST_CASE("A gzip header with every optional part may arrive a byte at a time") {
  // The flags, two extra bytes, a name, a comment, and the low half of the header's CRC-32.
  const std::string header = "\x1F\x8B\x08\x1E\0\0\0\0\0\3\2\0ABname\0note\0\x8D\x3D"s;
  const std::string rest = compressed("id,name\n", Compression::kGzip).substr(10);
  for (const size_t step : {1, 5, 999}) CHECK(trickle(header + rest, step) == Outcome{"id,name\n"});
  CHECK(says(trickle(concat(header.substr(0, 24), "??", rest), 1).failure, Status::kIo, "header"));
}

TEST_CASE("Compressed input that is cut off or runs on fails") {
  for (const Compression compression : {Compression::kGzip, Compression::kZstd}) {
    const std::string whole = compressed(numbered_lines(20), compression);
    for (size_t size = 4; size < whole.size(); ++size) {
      CHECK(says(read_bytes(whole.substr(0, size)).failure, Status::kIo, "cut off"));
    }
    const Outcome outcome = read_bytes(whole + "more text");
    CHECK(outcome.text == numbered_lines(20));
    CHECK(says(outcome.failure, Status::kIo, "damaged"));
  }
}

TEST_CASE("The same text precedes damage however the bytes arrive") {
  std::mt19937 random(1);
  for (const Compression compression : {Compression::kGzip, Compression::kZstd}) {
    const std::string whole = compressed(numbered_lines(25000), compression);
    for (int trial = 0; trial < 12; ++trial) {
      std::string bytes = whole;
      bytes[trial == 0 ? bytes.size() - 1 : 20 + random() % (bytes.size() - 20)] ^= 0x55;
      const Outcome at_once = trickle(bytes, 1 << 20);
      CHECK(says(at_once.failure, Status::kIo, "damaged"));
      CHECK((trickle(bytes, 61) == at_once && trickle(bytes, 5000) == at_once));
    }
  }
}

TEST_CASE("Damage further on can be sought after cancelling") {
  const ScratchFolder folder;
  const std::string whole = compressed(numbered_lines(60000), Compression::kGzip);
  for (const size_t lost : {0, 1}) {
    folder.write("in", whole.substr(0, whole.size() - lost));
    const auto input = open_input(folder / "in", "");
    input->cancel();
    CHECK(failure_of([&] { input->check_integrity(); }).empty() == (lost == 0));
  }
}

TEST_CASE("Decoding does not depend on how the bytes arrive") {
  const std::pair<std::string, std::string> cases[] = {
      {"CP932", "a\x83\x7C\xEE\xE0\x81,plain text\n\x83"},
      {"UTF-16LE", "a\0\x3D\xD8\0\xDE\0\xD8\n\0x"s},
      {"GB18030", "\x81\x30\x81\x30\x81\x30,\xD6\xD0"},
      {"ISO-2022-JP", "a,\x1B$B;3ED\x1B(B\n\x1B$@;3\x1B(B\n"}};
  for (const auto& [encoding, bytes] : cases) {
    INFO(encoding);
    for (size_t step = 1; step < 8; ++step)
      CHECK(trickle(bytes, step, encoding) == trickle(bytes, 999, encoding));
  }
}

TEST_CASE("Other containers are named, and text that begins like one is not") {
  const std::pair<std::string, std::string> cases[] = {
      {"PK\3\4....", "unzip"},
      {"BZh91AY&SY..", "bzip2 -dc"},
      {"\xFD\x37zXZ\0.."s, "xz -dc"},
      {"PAR1\x15\4", "Parquet"},
      {compressed("a.csv" + std::string(252, '\0') + "ustar  ", Compression::kGzip), "tar -xOf"}};
  for (const auto& [bytes, words] : cases) CHECK(says(read_bytes(bytes).failure, Status::kData, words));
  for (const std::string text : {"PK,name\n", "PAR1,x\n", "BZh", "P*M", "\x1F", "Obj,id\n"}) {
    CHECK(read_bytes(text).text == text);
  }
}

TEST_CASE("A stalled pipe is not ready, and cancelling wakes its reader") {
  const std::string gzip = compressed("id,name\n", Compression::kGzip);
  const std::string zstd = compressed("id,name\n", Compression::kZstd);
  // A first line, then less than one more character, then the rest.
  const std::string cases[][3] = {{"id,name\n", "", "1"},
                                  {gzip, gzip.substr(0, 9), gzip.substr(9)},
                                  {zstd, zstd.substr(0, 5), zstd.substr(5)},
                                  {"\xFF\xFEi\0\n\0"s, "\x3D\xD8", "\0\xDE"s}};
  for (const auto& [line, part, rest] : cases) {
    const Pipe pipe;
    pipe.send(line);
    const auto input = open_input(Pipe::path_of(pipe.reader), "");
    char block[100];
    REQUIRE(input->read(block, sizeof block) > 0);
    pipe.send(part);
    for (int poll = 0; poll < 40; ++poll) REQUIRE_FALSE(input->ready(poll / 39));
    pipe.send(rest);
    REQUIRE(input->ready(0));
    REQUIRE(input->read(block, sizeof block) > 0);
    pipe.send(part);
    std::thread canceller([&input] {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      input->cancel();
    });
    CHECK(input->read(block, sizeof block) == 0);
    canceller.join();
  }
}

}  // namespace
}  // namespace maskfile::test
