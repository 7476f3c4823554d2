#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "base/error.h"
#include "base/text.h"
#include "io/descriptor.h"
#include "io/input.h"
#include "io/output.h"

namespace maskfile::test {

class ScratchFolder {
 public:
  ScratchFolder() : path_(std::filesystem::temp_directory_path() / "maskfile-test-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) std::abort();
  }
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  std::string operator/(std::string_view name) const { return concat(path_, '/', name); }
  ptrdiff_t count() const { return std::distance(std::filesystem::directory_iterator(path_), {}); }
  void write(std::string_view name, std::string_view bytes) const { std::ofstream(*this / name) << bytes; }
  std::string read(std::string_view name) const {
    std::ifstream file(*this / name);
    return {std::istreambuf_iterator<char>(file), {}};
  }

 private:
  std::string path_;
};

struct Pipe {
  Pipe() {
    int ends[2];
    if (pipe(ends) != 0) std::abort();
    reader = io::Descriptor(ends[0]);
    writer = io::Descriptor(ends[1]);
  }
  void send(std::string_view bytes) const { writer.write_all(bytes, "the pipe"); }
  static std::string path_of(const io::Descriptor& end) { return concat("/dev/fd/", end.number()); }

  io::Descriptor reader;
  io::Descriptor writer;
};

// Empty if `work` succeeds, else the status, a space and the message.
template <class Work>
std::string failure_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return concat(static_cast<int>(error.status()), ' ', error.what());
  }
  return "";
}

inline bool says(const std::string& failure, Status status, std::string_view words) {
  return failure.starts_with(concat(static_cast<int>(status), ' ')) &&
         failure.find(words) != std::string::npos;
}

inline void read_all(Input& input, std::string& text, size_t read_size = 1 << 16) {
  std::string block(read_size, '\0');
  while (const size_t size = input.read(block.data(), block.size())) text.append(block, 0, size);
}

struct Outcome {
  std::string text;
  std::string failure;
  std::string written_back;
  bool operator==(const Outcome&) const = default;
};

inline Outcome read_bytes(const std::string& bytes, const std::string& encoding = "",
                          size_t read_size = 1 << 16) {
  Outcome outcome;
  outcome.failure = failure_of([&] {
    const auto input = open_bytes(bytes, encoding);
    read_all(*input, outcome.text, read_size);
    outcome.written_back = make_packer(&input->encoding(), Compression::kNone)->pack(outcome.text).bytes;
  });
  return outcome;
}

inline std::string compressed(std::string_view text, Compression compression) {
  const ScratchFolder folder;
  const std::string name = compression == Compression::kGzip ? "text.gz" : "text.zst";
  const auto output = open_output(folder / name);
  output->write(text);
  output->commit();
  return folder.read(name);
}

}  // namespace maskfile::test
