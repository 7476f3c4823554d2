#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/error.h"
#include "values/picture.h"

// Numbers as COBOL stores them. -123 in a picture of S9(3) is:
//
//   zoned    F1 F2 D3   a digit a byte; the last byte's upper half is the sign, so it reads as "12L"
//   packed   12 3D      two digits a byte, then the sign
//   binary   FF 85      two's complement, the highest byte first
//
// No decimal point is stored. A sign has several spellings (C and F are both plus; in ASCII, "L" and "s" are
// both -3), so a number is written in the spelling of the one that it replaces.
namespace maskfile {

enum class Usage : uint8_t {
  kZoned,
  kPacked,
  kBinary,
  kNativeBinary,  // COMP-5: as large as its bytes allow, and outside EBCDIC with the lowest byte first
};

struct NumberStorage {
  Picture picture;
  Usage usage = Usage::kZoned;
  bool sign_leads = false;  // these two: of a signed, zoned number
  bool sign_is_separate = false;
  size_t width = 0;  // in bytes

  bool is_binary() const { return usage == Usage::kBinary || usage == Usage::kNativeBinary; }
};

inline constexpr size_t kMostBinaryDigits = 18;
// As IBM's compiler lays the number out.
size_t standard_width(const NumberStorage& storage);
// The fewest bytes in which a binary number holds all of its picture.
size_t narrowest_binary_width(const Picture& picture);

class NumberCodec {
 public:
  static constexpr size_t kLongestText = 2 * Picture::kMostDigits;

  NumberCodec(const NumberStorage& storage, bool is_ebcdic) : storage_(storage), is_ebcdic_(is_ebcdic) {}

  // Each `bytes` has the storage's width. A zoned or packed field of only spaces, low-values or high-values
  // is valid, and holds no number.
  bool is_valid(const char* bytes) const;
  // Writes text such as `-12.50`, with zeros in front up to `fewest_digits`, and returns its size: 0 if the
  // field holds no number, nothing if it is not valid.
  std::optional<size_t> read(const char* bytes, size_t fewest_digits, char* text) const;
  // Fills `bytes` with the number in `text`, or returns why it cannot.
  const Fault* write(std::string_view text, const char* original, char* bytes) const;

 private:
  struct Digits;

  bool is_unset(const char* bytes) const;
  bool read_digits(const char* bytes, Digits& number) const;
  bool read_zoned(const char* bytes, Digits& number) const;
  bool read_packed(const char* bytes, Digits& number) const;
  void read_binary(const char* bytes, Digits& number) const;
  const Fault* parse(std::string_view text, size_t most_digits, Digits& number) const;
  void write_zoned(const Digits& number, const char* original, char* bytes) const;
  void write_packed(const Digits& number, const char* original, char* bytes) const;
  bool write_binary(const Digits& number, char* bytes) const;

  NumberStorage storage_;
  bool is_ebcdic_;
};

}  // namespace maskfile
