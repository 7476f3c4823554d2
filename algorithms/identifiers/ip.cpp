#include <arpa/inet.h>
#include <array>
#include <charconv>
#include <vector>

#include "algorithms/permuting/permuter.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotAnIpAddress{
    "it is not one IPv4 or IPv6 address",
    R"(use "regex" for an address with a port or a prefix length, or give the rule an "on_invalid")"};

constexpr Uint128 kIpv4Count = Uint128{1} << 32;
constexpr Uint128 kFirstMappedAddress = kIpv4Count * 0xFFFF;  // ::ffff:0.0.0.0

enum class IpKind : uint8_t { kInvalid, kV4, kMapped, kV6 };

IpKind parse_ip(std::string_view value, Uint128& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (value.size() >= text.size() || value.find('\0') != std::string_view::npos) return IpKind::kInvalid;
  value.copy(text.data(), value.size());
  const bool is_v6 = value.find(':') != std::string_view::npos;
  Block bytes{};
  if (inet_pton(is_v6 ? AF_INET6 : AF_INET, text.data(), &bytes[is_v6 ? 0 : 12]) != 1)
    return IpKind::kInvalid;
  address = to_number(bytes);
  if (!is_v6) return IpKind::kV4;
  return address - kFirstMappedAddress < kIpv4Count ? IpKind::kMapped : IpKind::kV6;
}

// inet_ntop is slow, and spells some addresses differently from one system to the next.
void append_ip_part(unsigned part, int base, Buffer& out) {
  constexpr size_t kLongest = 4;
  char* const text = out.extend(kLongest);
  out.truncate(std::to_chars(text, text + kLongest, part, base).ptr - out.data());
}

void append_ipv4(uint32_t address, Buffer& out) {
  for (int shift = 24; shift >= 0; shift -= 8) {
    append_ip_part(address >> shift & 0xFF, 10, out);
    if (shift != 0) out.push_back('.');
  }
}

// RFC 5952: `::` stands for the first of the longest runs of two or more zero groups.
void append_ipv6(Uint128 address, Buffer& out) {
  std::array<uint16_t, 8> groups{};
  size_t gap_end = 0;
  size_t gap_size = 1;
  for (size_t i = 0, zeros = 0; i < groups.size(); ++i) {
    groups[i] = static_cast<uint16_t>(address >> (112 - 16 * i));
    zeros = groups[i] == 0 ? zeros + 1 : 0;
    if (zeros > gap_size) {
      gap_size = zeros;
      gap_end = i + 1;
    }
  }
  for (size_t i = 0; i < groups.size(); ++i) {
    if (i + gap_size == gap_end) {
      out.append("::");
      i = gap_end - 1;
      continue;
    }
    if (i != 0 && i != gap_end) out.push_back(':');
    append_ip_part(groups[i], 16, out);
  }
}

class IpMasker final : public Cloneable<IpMasker> {
 public:
  explicit IpMasker(Setup& setup) : permuter_(setup.key()) {}

  void mask(const Batch& batch, Results& results) override {
    kinds_.resize(batch.size());
    for (size_t i = 0; i < batch.size(); ++i) {
      Uint128 address = 0;
      kinds_[i] = parse_ip(batch.values[i], address);
      if (kinds_[i] == IpKind::kInvalid) {
        results.reject(i, kNotAnIpAddress);
      } else if (kinds_[i] == IpKind::kV6) {
        permuter_.add_number(address < kFirstMappedAddress ? address : address - kIpv4Count, 0 - kIpv4Count,
                             "");
      } else {
        permuter_.add_number(address % kIpv4Count, kIpv4Count, "");
      }
    }
    permuter_.run(Direction::kForward);

    Buffer& out = results.bytes();
    for (size_t i = 0; i < batch.size(); ++i) {
      if (kinds_[i] == IpKind::kInvalid) continue;
      const size_t begin = out.size();
      const Uint128 number = permuter_.take_number();
      if (kinds_[i] == IpKind::kV6) {
        append_ipv6(number < kFirstMappedAddress ? number : number + kIpv4Count, out);
      } else {
        if (kinds_[i] == IpKind::kMapped) out.append("::ffff:");
        append_ipv4(static_cast<uint32_t>(number), out);
      }
      results.close(i, begin);
    }
  }

 private:
  Permuter permuter_;
  std::vector<IpKind> kinds_;
};

}  // namespace

Algorithm ip_algorithm() {
  return {
      .name = "ip",
      .summary = "An IPv4 or IPv6 address of the same version",
      .details =
          "Different addresses stay different, and every spelling of one address gives the same result, "
          "written as RFC 5952 says. An IPv4 address inside `::ffff:` masks as it does alone. Subnets do not "
          "survive, and a result may lie in any range, so it may be a real host's.\n\n"
          "Anything but one bare address is invalid: a port, a prefix length, a zone, or a zero before a "
          "part of an IPv4 address, which some programs read as octal.",
      .construction =
          "[*Permute*](security.md#permutations) an IPv4 address as a number below 2^32, with an empty "
          "tweak. Number the IPv6 addresses outside `::ffff:0:0/96` in order, and do the same below 2^128 − "
          "2^32.",
      .visible = "The version, and which addresses are equal.",
      .example = {R"("ip")", "192.0.2.1", "104.37.45.195"},
      .keyed = true,
      .one_to_one = true,
      .takes_no_numbers = true,
      .make = make_masker<IpMasker>,
  };
}

}  // namespace maskfile::algorithms
