#include "init/copybook/record_file.h"

#include <algorithm>

#include "base/text.h"
#include "formats/mainframe/framer.h"

namespace maskfile::init {
namespace {

// Appends until `bytes` has `size`. True if the input ends first.
bool fill_from(Input& input, size_t size, std::string& bytes) {
  while (bytes.size() < size) {
    const size_t had = bytes.size();
    bytes.resize(std::min(size, had + (1 << 20)));
    const size_t got = input.read(&bytes[had], bytes.size() - had);
    bytes.resize(had + got);
    if (got == 0) return true;
  }
  return false;
}

// By its spaces and digits.
bool looks_like_ebcdic(std::string_view bytes) {
  const auto count = [start = bytes.substr(0, 1 << 16)](unsigned space, unsigned zero) {
    return std::ranges::count_if(start, [=](uint8_t byte) { return byte == space || byte - zero <= 9; });
  };
  return count(0x40, 0xF0) > 2 * count(' ', '0');
}

}  // namespace

RecordFile::RecordFile(const DraftRequest& request) : path_(request.path), encoding_(request.encoding) {
  if (!request.encoding.empty() && !is_known_encoding(request.encoding)) {
    throw Error(Status::kUsage,
                concat("unknown encoding ", in_quotes(request.encoding), "; `iconv -l` lists the names"));
  }
  encoding_.transcodes = false;
  const std::unique_ptr<Input> input = request.open ? request.open() : open_input(path_, encoding_);
  can_reopen_ = !request.open && path_ != "-" && input->stored_size();
  is_whole_ = fill_from(*input, can_reopen_ ? 8 << 20 : 64 << 20, start_);
  if (encoding_.name.empty() && looks_like_ebcdic(start_)) encoding_.name = "IBM037";
  page_.emplace(open_bytes("", encoding_)->encoding());
}

std::unique_ptr<Input> RecordFile::open() const {
  return is_whole_ ? open_bytes(start_, encoding_) : open_input(path_, encoding_);
}

size_t RecordFile::read_start(const RecordDivision& division, const Visit& visit) const {
  std::string_view bytes = start_;
  if (!divide(bytes, is_whole_, division, visit) && division.kind == RecordDivision::Kind::kOneLength)
    bytes.remove_prefix(bytes.size() - bytes.size() % division.length);
  return is_whole_ && division.kind == RecordDivision::Kind::kOneLength ? bytes.size() : 0;
}

void RecordFile::read_all(const RecordDivision& division, const Visit& visit) const {
  if (is_whole_ || !can_reopen_) {
    read_start(division, visit);
    return;
  }
  const std::unique_ptr<Input> input = open();
  std::string block;
  for (bool at_end = false; !at_end && block.size() <= 4 * Picture::kLongest;) {
    at_end = fill_from(*input, block.size() + (1 << 20), block);
    std::string_view rest = block;
    if (!divide(rest, at_end, division, visit)) return;
    block.erase(0, block.size() - rest.size());
  }
}

bool RecordFile::divide(std::string_view& bytes, bool at_end, const RecordDivision& division,
                        const Visit& visit) const {
  while (!bytes.empty()) {
    size_t begin = 0;
    size_t end = division.length;
    size_t next = end;
    if (division.kind == RecordDivision::Kind::kDescriptors) {
      begin = mainframe::kDescriptorSize;
      if (bytes.size() < begin) break;
      next = end = mainframe::described_length(bytes);
      if (end == 0) return false;
    } else if (division.kind == RecordDivision::Kind::kLines) {
      end = std::min(bytes.find_first_of(mainframe::line_breaks(*page_), division.length), bytes.size());
      if (end + 1 >= bytes.size() && !at_end) break;
      next = std::min(end + (bytes.substr(end).starts_with('\r') && end + 1 < bytes.size() &&
                                     bytes[end + 1] == mainframe::line_breaks(*page_)[0]
                                 ? 2
                                 : 1),
                      bytes.size());
    }
    if (next > bytes.size()) break;
    const std::string_view record = bytes.substr(begin, end - begin);
    bytes.remove_prefix(next);
    if (record.find_first_not_of(page_->space()) != record.npos && !visit(record)) return false;
  }
  return true;
}

}  // namespace maskfile::init
