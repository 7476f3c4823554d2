// Cutting a stream into chunks of whole records.
//
// Only a scan from the start of the file can tell where a record ends, since a line break may stand inside
// quotes. So one thread at a time reads and frames, and carries the bytes after the last whole record over to
// the next chunk. The first chunk holds just what precedes the body, because a names row settles how the rest
// is read. A trailer is simply the last records, and a pipe does not say that it is about to end, so as many
// records as the trailers cover are always held back.
//
// What must stay true: every byte goes into exactly one chunk, in order; the records are the same at any
// chunk size; and an error of reading is raised only after the records before it, so that a file fails at the
// same place however it was divided.

#include "engine/chunker.h"

#include <algorithm>

#include "base/text.h"
#include "engine/held_lines.h"

namespace maskfile {
namespace {

constexpr size_t kMostRecords = 64 << 10;
// Offsets in a chunk have 32 bits.
constexpr size_t kLargestChunk = size_t{3} << 30;

// Only an open quote lets a record run past a line end.
Problem oversized(std::string_view record, size_t limit) {
  const bool spans_lines = record.find_first_of("\r\n") < limit;
  return {concat("a record is longer than ", limit, " bytes"),
          concat(spans_lines ? "look for an unclosed quote or a wrong line end" : "check how records end",
                 "; if it really is that long, raise --max-record-size")};
}

}  // namespace

Chunker::Chunker(const Job& job, Format& format)
    : job_(job), layouts_(job.plan.file.layouts), format_(format) {
  for (const LayoutSpec& layout : layouts_)
    trailer_records_ += layout.section == Section::kTrailer ? layout.lines : 0;
}

ChunkEnd Chunker::next(Chunk& chunk) {
  chunk.unframe(0);
  chunk.problems.clear();
  chunk.bytes.clear();
  ChunkEnd ending;
  if (opened_) {
    take_body(chunk, ending);
  } else {
    take_preamble(chunk, ending);
  }
  carry_rest(chunk);
  done_ = ending.is_last = ending.is_last || ending.problem || ending.read_error;
  return ending;
}

void Chunker::take_preamble(Chunk& chunk, ChunkEnd& ending) {
  const size_t limit = 2 * job_.limits.max_record_size + (16 << 20);
  for (;;) {
    read_more(chunk, limit);
    const bool is_whole = format_.open(chunk, at_end());
    const bool holds_too_many = chunk.records.size() > kMostHeldLines;
    if (is_whole && !holds_too_many) break;
    chunk.unframe(0);
    chunk.problems.clear();
    if (holds_too_many) {
      ending.problem = too_many_held_lines();
      return;
    }
    ending.read_error = read_error_;
    if (chunk.bytes.size() == limit)
      ending.problem = oversized(chunk.bytes.view(), job_.limits.max_record_size);
    if (ending.read_error || ending.problem) return;
  }
  opened_ = true;
  for (Problem& problem : chunk.problems) problem.fatal = true;
  if (stop_at_oversized(chunk, ending)) return;
  ending.is_last = !chunk.problems.empty();
  for (size_t id = 0; layouts_[id].section == Section::kHeader && !ending.problem; ++id) {
    if (static_cast<size_t>(std::ranges::count(chunk.records, id, &Record::layout)) == layouts_[id].lines)
      continue;
    ending.problem = {concat("the file ends before its header ", in_quotes(layouts_[id].name)),
                      "check that it is the right file, and whole"};
  }
}

void Chunker::take_body(Chunk& chunk, ChunkEnd& ending) {
  const size_t longest = job_.limits.max_record_size + kLineEndRoom;
  for (bool is_full = false;;) {
    if (!is_full) read_more(chunk, chunk.framed_size() + longest + job_.limits.chunk_size);
    // After one long record, the bytes may hold far more short ones than a chunk should.
    const size_t had = chunk.records.size();
    const size_t most = std::max(kMostRecords, had);
    format_.frame(chunk, {.end = chunk.bytes.size(), .most = most});
    is_full = chunk.records.size() - had == most;
    if (stop_at_oversized(chunk, ending)) return;
    if (const auto first =
            find_overlong_hold(chunk, format_, trailer_records_, job_.limits.max_record_size)) {
      ending.problem = too_many_held_lines();
      return chunk.unframe(*first);
    }
    if ((!is_full && chunk.bytes.size() - chunk.framed_size() > longest) ||
        chunk.bytes.size() >= kLargestChunk) {
      ending.problem = oversized(chunk.bytes.view().substr(chunk.framed_size()), job_.limits.max_record_size);
      return;
    }
    if (!is_full && at_end()) return take_end(chunk, ending);
    if (!is_full && unread_.empty()) ending.read_error = read_error_;
    const size_t released = find_last(chunk, trailer_records_).value_or(0);
    if (released != 0 || ending.read_error) return chunk.unframe(released);
  }
}

// A plain trailer is lines, whatever quotes they hold, so the trailers are found from the end, each by its
// own grammar, before the body is framed.
void Chunker::take_end(Chunk& chunk, ChunkEnd& ending) {
  ending.is_last = true;
  std::vector<std::pair<LayoutId, size_t>> ends;  // of each trailer, the last first
  size_t end = chunk.bytes.size();
  for (size_t id = layouts_.size() - 1; layouts_[id].section == Section::kTrailer; --id) {
    chunk.unframe(0);
    format_.frame(chunk, {end, true, layouts_[id].plain});
    const std::optional<size_t> first = find_last(chunk, layouts_[id].lines);
    if (!first) {
      ending.problem = {concat("the file ends without its trailer ", in_quotes(layouts_[id].name)),
                        "it may have been cut off; send it again"};
      chunk.unframe(0);
      return;
    }
    ends.emplace_back(id, end);
    end = chunk.records[*first].begin;
  }
  if (!ends.empty()) chunk.unframe(0);
  format_.frame(chunk, {end, true});
  for (auto trailer = ends.rbegin(); trailer != ends.rend(); ++trailer) {
    const size_t first = chunk.records.size();
    format_.frame(chunk, {trailer->second, true, layouts_[trailer->first].plain});
    for (Record& record : std::span(chunk.records).subspan(first)) {
      if (!format_.is_filler(chunk, record)) record.layout = trailer->first;
    }
  }
  stop_at_oversized(chunk, ending);
}

// Reads a chunk's worth, or as much again as there is, so that a long record is scanned only a few times.
void Chunker::read_more(Chunk& chunk, size_t limit) {
  Buffer& bytes = chunk.bytes;
  const size_t had = bytes.size();
  // A short remainder comes on top, so that reads stay the size of a chunk.
  const size_t remainder = had == 0 && unread_.size() < job_.limits.chunk_size / 2 ? unread_.size() : 0;
  const size_t wanted = std::min(
      {had + remainder + std::max(job_.limits.chunk_size, had), std::max(limit, had + 1), kLargestChunk});
  bytes.append(unread_.substr(0, wanted - had));
  unread_.remove_prefix(bytes.size() - had);
  // The more there is to scan again, the longer a slow pipe gets before it counts as stalled.
  const int patience = 20 + static_cast<int>(had >> 14);
  while (!has_read_all_ && !read_error_ && bytes.size() < wanted &&
         (bytes.size() == had || job_.input.ready(patience))) {
    const size_t size = bytes.size();
    const size_t room = std::min(wanted - size, std::max<size_t>(size, 4 << 20));
    size_t got = 0;
    try {
      got = job_.input.read(bytes.extend(room), room);
      has_read_all_ = got == 0;
    } catch (const Error&) {
      read_error_ = std::current_exception();
    }
    bytes.truncate(size + got);
  }
}

bool Chunker::stop_at_oversized(Chunk& chunk, ChunkEnd& ending) const {
  const size_t limit = job_.limits.max_record_size;
  if (chunk.bytes.size() <= limit) return false;
  const auto found = std::ranges::find_if(
      chunk.records, [limit](const Record& record) { return record.end - record.begin > limit; });
  if (found == chunk.records.end()) return false;
  ending.problem = oversized(chunk.text(*found), limit);
  chunk.unframe(found - chunk.records.begin());
  std::erase_if(chunk.problems,
                [&](const Problem& problem) { return problem.record >= chunk.records.size(); });
  return true;
}

std::optional<size_t> Chunker::find_last(const Chunk& chunk, size_t count) const {
  size_t at = chunk.records.size();
  while (count != 0 && at != 0) count -= format_.is_filler(chunk, chunk.records[--at]) ? 0 : 1;
  return count == 0 ? std::optional(at) : std::nullopt;
}

void Chunker::carry_rest(Chunk& chunk) {
  const std::string_view rest = chunk.bytes.view().substr(chunk.framed_size());
  if (unread_.empty()) {
    carried_.clear();
    carried_.append(rest);
    unread_ = carried_.view();
  } else {
    // The whole chunk came from there.
    unread_ = carried_.view().substr(carried_.size() - unread_.size() - rest.size());
  }
  chunk.bytes.truncate(chunk.framed_size());
}

}  // namespace maskfile
