#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "base/error.h"

// A doubt is a state in which data may be leaking, though the format file might mean it. Version 2 of the
// format file refuses it. Version 1 was released without these checks, so there the run goes on, and warns.
namespace maskfile {

enum class Doubt : uint8_t {
  kNone,
  kFieldCount,         // a record's fields may not stand where the layout's positions expect them
  kUnprovenTop,        // a data record may be passing for a names row or a header
  kWidthInBytes,       // a fixed-width line may be padded by bytes, and read by characters
  kSwallowedRecord,    // stray quotes may have put a record inside a kept field
  kForgottenKey,       // the only copy would be masked with a random key
  kMistakenKey,        // a passphrase looks like a damaged key, or a place to find one
  kKeptIdentifier,     // `verify` sees identifiers in a kept field
  kInvalidLetThrough,  // `verify` sees originals that "on_invalid": "keep" let through
};

constexpr bool refuses_doubts(unsigned format_version) {
  return format_version >= 2;
}

// Decides what becomes of the doubts of one run. For one thread at a time.
class Doubts {
 public:
  using Warn = std::function<void(const std::string&)>;

  Doubts(unsigned format_version, Warn warn)
      : refuses_(refuses_doubts(format_version)), warn_(std::move(warn)) {}

  bool refuses() const { return refuses_; }
  // The message gives the place, the cause and the way to settle it. Throws it as an Error with `status`
  // under version 2. Under version 1, warns of the first doubt of each kind.
  void raise(Doubt doubt, Status status, const std::string& message);

 private:
  bool refuses_;
  Warn warn_;
  uint32_t warned_ = 0;  // a bit for each Doubt
};

}  // namespace maskfile
