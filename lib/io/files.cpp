#include "io/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <optional>

#include "base/error.h"
#include "base/text.h"
#include "io/destination.h"
#include "io/staged_file.h"
#include "io/stored_source.h"

namespace maskfile {
namespace {

std::optional<struct stat> facts_of(const std::string& path, int dash) {
  struct stat facts = {};
  if ((path == "-" ? fstat(dash, &facts) : stat(path.c_str(), &facts)) != 0) return std::nullopt;
  return facts;
}

}  // namespace

std::string read_small_file(const std::string& path, std::string_view role, size_t most_bytes) {
  const std::string name = concat(role, " ", printable(path));
  const auto source = io::open_stored(path, name, Status::kUsage);
  std::string content;
  char block[16 << 10];
  while (const size_t size = source->read(block, sizeof block)) {
    content.append(block, size);
    if (content.size() > most_bytes) {
      throw Error(Status::kUsage, concat(name, " is over the limit of ", most_bytes,
                                         " bytes; check that it is the right file"));
    }
  }
  return content;
}

void create_secret_file(const std::string& path, std::string_view content) {
  const std::string name = printable(path);
  struct stat facts = {};
  io::Destination destination = io::find_destination(path);
  if (destination.descriptor) {
    throw Error(Status::kUsage, "a secret is written only to a file of its own; give the name of a new file");
  }
  if (lstat(path.c_str(), &facts) != 0) {
    io::StagedFile file(std::move(destination), name, Secrecy::kOwnerOnly);
    file.write(content);
    if (file.commit_as_new()) return;
  }
  throw Error(Status::kUsage, concat(name, " already exists, and is never overwritten; choose another name"));
}

std::string identify_file(const std::string& path, int dash) {
  if (const auto facts = facts_of(path, dash)) {
    return S_ISREG(facts->st_mode) ? concat(facts->st_dev, ':', facts->st_ino) : "";
  }
  return path == "-" ? "" : io::find_destination(path).path;
}

bool is_same_stream(const std::string& first, const std::string& second) {
  const auto are_one = [](const std::optional<struct stat>& a, const std::optional<struct stat>& b) {
    return a && b && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
  };
  const auto facts = facts_of(first, STDOUT_FILENO);
  return facts && !S_ISREG(facts->st_mode) && are_one(facts, facts_of(second, STDOUT_FILENO)) &&
         !are_one(facts, facts_of("/dev/null", STDOUT_FILENO));
}

bool is_same_file(const std::string& output, const std::string& other, int other_dash) {
  const std::string identity = identify_file(output, STDOUT_FILENO);
  return !identity.empty() && identity == identify_file(other, other_dash);
}

}  // namespace maskfile
