#include "values/stored_number.h"

#include <random>
#include <string>

#include "support/catch.h"
#include "values/decimal.h"

namespace maskfile {
namespace {

using namespace std::string_literals;

struct Stored {
  Stored(std::string_view picture, Usage usage, bool in_ebcdic = true, bool leads = false,
         bool separate = false)
      : storage{parse_picture(picture).value(), usage, leads, separate}, is_ebcdic(in_ebcdic) {
    storage.width = standard_width(storage);
  }

  std::string read(const std::string& bytes, size_t fewest_digits = 0) const {
    REQUIRE(bytes.size() == storage.width);
    char text[NumberCodec::kLongestText];
    const NumberCodec codec(storage, is_ebcdic);
    const std::optional<size_t> size = codec.read(bytes.data(), fewest_digits, text);
    CHECK(codec.is_valid(bytes.data()) == size.has_value());
    return size ? std::string(text, *size) : "invalid";
  }

  std::string write(std::string_view text, const std::string& original) const {
    std::string bytes(storage.width, '?');
    return NumberCodec(storage, is_ebcdic).write(text, original.data(), bytes.data()) ? "invalid" : bytes;
  }

  NumberStorage storage;
  bool is_ebcdic;
};

TEST_CASE("pictures give sizes and scales") {
  const auto facts = [](std::string_view text) {
    const Picture picture = parse_picture(text).value();
    return std::tuple(picture.kind, static_cast<int>(picture.size), picture.scale, picture.is_signed);
  };
  using Kind = Picture::Kind;
  CHECK(facts("s9(07)v99") == std::tuple(Kind::kNumber, 9, 2, true));
  CHECK(facts("999PP") == std::tuple(Kind::kNumber, 3, -2, false));
  CHECK(facts("SVPP9") == std::tuple(Kind::kNumber, 1, 3, true));
  CHECK(facts("XX(3)99") == std::tuple(Kind::kText, 6, 0, false));
  CHECK(facts("$ZZ,ZZ9.99CR") == std::tuple(Kind::kEdited, 12, 0, false));
  for (const char* wrong :
       {"", "S", "V", "9S", "9V9V", "X(0)", "X(3", "9(39)", "N(4)", "SX", "X(99999999999)"})
    CHECK_FALSE(parse_picture(wrong));
}

TEST_CASE("packed numbers") {
  const Stored amount("S9(3)V99", Usage::kPacked);
  CHECK(amount.read("\x12\x34\x5D") == "-123.45");
  CHECK(amount.read("\x00\x00\x5F"s) == "0.05");
  CHECK(amount.read("\x00\x00\x0D"s) == "0.00");
  CHECK(amount.read("\x40\x40\x40").empty());
  CHECK(amount.read("\x1A\x34\x5C") == "invalid");
  CHECK(amount.read("\x12\x34\x56") == "invalid");
  CHECK(amount.write("7.1", "\x12\x34\x5F") == "\x00\x71\x0F"s);
  CHECK(amount.write("-7", "\x12\x34\x5F") == "\x00\x70\x0D"s);
  CHECK(amount.write("-0.00", "\x12\x34\x5D") == "\x00\x00\x0C"s);
  for (const char* wrong : {"1000", "1.234", "", "-", ".", "1e2", "1.2.3", "Ida"})
    CHECK(amount.write(wrong, "\x12\x34\x5C") == "invalid");

  const Stored even("9(4)", Usage::kPacked);
  CHECK(even.read("\x00\x04\x2F"s, 4) == "0042");
  CHECK(even.read("\x10\x04\x2F") == "invalid");
  CHECK(even.read("\x00\x04\x2D"s) == "invalid");
  CHECK(even.write("-1", "\x00\x04\x2F"s) == "invalid");
  CHECK(Stored("999PP", Usage::kPacked).read("\x12\x3F") == "12300");
}

TEST_CASE("zoned numbers keep the spelling of their sign") {
  const Stored ebcdic("S999", Usage::kZoned);
  CHECK(ebcdic.read("\xF1\xF2\xD3") == "-123");
  CHECK(ebcdic.read("\xF1\xC2\xC3") == "invalid");
  CHECK(ebcdic.write("45", "\xF1\xF2\xC3") == "\xF0\xF4\xC5");
  CHECK(ebcdic.write("45", "\xF1\xF2\xF3") == "\xF0\xF4\xF5");

  const Stored ascii("S999", Usage::kZoned, false);
  CHECK(ascii.read("12L") == "-123");
  CHECK(ascii.read("12s") == "-123");
  CHECK(ascii.read(" 2{") == "20");
  CHECK(ascii.read("1 3") == "invalid");
  CHECK(ascii.write("-40", "12L") == "04}");
  CHECK(ascii.write("-40", "12s") == "04p");
  CHECK(ascii.write("41", "12L") == "04A");
  CHECK(ascii.write("41", "12s") == "041");
  CHECK(Stored("S999", Usage::kZoned, false, true).write("-456", "J23") == "M56");
  CHECK(Stored("S999", Usage::kZoned, false, true, true).write("7", "-123") == "+007");
  CHECK(Stored("S999", Usage::kZoned, false, false, true).write("7", "123 ") == "007 ");
  CHECK(Stored("999", Usage::kZoned, false).read("12C") == "invalid");
}

TEST_CASE("binary numbers") {
  const Stored half("S9(4)", Usage::kBinary);
  CHECK(half.read("\xFF\x85") == "-123");
  CHECK(half.read("\x40\x40") == "16448");
  CHECK(half.write("10000", "\x00\x01"s) == "invalid");
  CHECK(half.write("-32768", "\x40\x40") == "\x80\x00"s);
  CHECK(half.write("32768", "\x40\x40") == "invalid");
  CHECK(Stored("9(4)", Usage::kNativeBinary, false).write("65534", "\0\0"s) == "\xFE\xFF");
  CHECK(Stored("9(18)", Usage::kBinary).read(std::string(8, '\xFF')) == "18446744073709551615");
}

TEST_CASE("any stored number reads back as it was written") {
  std::mt19937_64 random(17);
  for (int round = 0; round < 3000; ++round) {
    const auto usage = static_cast<Usage>(random() % 4);
    const int digits = 2 + static_cast<int>(random() % (usage >= Usage::kBinary ? 17 : 37));
    const int scale = 1 + static_cast<int>(random() % (digits - 1));
    const bool is_zoned = usage == Usage::kZoned;
    const Stored stored("S9(" + std::to_string(digits - scale) + ")V9(" + std::to_string(scale) + ')', usage,
                        random() % 2 == 0, is_zoned && random() % 2 == 0, is_zoned && random() % 2 == 0);
    const Int128 units = (Int128{static_cast<int64_t>(random())} << 63 | random()) % power_of_ten(digits);
    const std::string text = to_string({units, scale});
    REQUIRE(stored.read(stored.write(text, std::string(stored.storage.width, '\0'))) == text);
  }
}

}  // namespace
}  // namespace maskfile
