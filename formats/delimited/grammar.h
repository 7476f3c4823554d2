#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/utf8.h"
#include "formats/columns/lines.h"
#include "formats/delimited/scanner.h"

// The grammar of delimited text, stated once:
//
//   record  = comment | field (delimiter field)*, up to a line end outside quotes
//   field   = spaces quote (any byte | doubled quote)* quote spaces  |  any bytes up to a delimiter
//
// A quote opens only where nothing but spaces, or a record's BOM, precedes it in the field. An escape
// character makes the next byte ordinary, in or out of quotes. In a comment only delimiters and the line end
// count.
//
// Only a few bytes can change the state, so the machine is stepped at those alone; a step at any other byte
// does nothing. The scanner finds them 64 at a time, and skips the machine for a block where that is provably
// the same.
namespace maskfile::delimited {

class Grammar {
 public:
  Grammar(const Dialect& dialect, const ScanRange& range, Chunk& into)
      : dialect_(dialect),
        text_(range.text),
        at_end_(range.at_end),
        into_(into),
        quote_(dialect.quote ? static_cast<unsigned char>(*dialect.quote) : -1),
        escape_(dialect.escape ? static_cast<unsigned char>(*dialect.escape) : -1),
        record_begin_(range.begin),
        field_begin_(range.begin),
        resume_(range.begin),
        record_line_(into.lines),
        first_cut_(into.cuts.size()) {}

  [[gnu::always_inline]] void step(size_t at) {
    if (at < resume_) return;
    const int byte = static_cast<unsigned char>(text_[at]);
    if (at == record_begin_ && !dialect_.comment.empty() && text_.substr(at).starts_with(dialect_.comment)) {
      notes_ |= kComment;
    } else if (byte == escape_ && !in_comment()) {
      step_escape(at);
    } else if (quoted_) {
      step_quoted(at, byte);
    } else if (const size_t size = line_end_at(at)) {
      end_record(at, size, into_.cuts.size());
    } else if (is_delimiter_at(at)) {
      into_.cuts.push_back(static_cast<uint32_t>(at));
      field_begin_ = resume_ = at + dialect_.delimiter.size();
    } else if (byte == quote_) {
      quoted_ = !in_comment() && starts_field(at);
    } else if (byte == '\n' || byte == '\r') {
      notes_ |= kSpansLines;  // under a custom terminator
    }
  }

  // Frames a last record that has no line end, and forgets the traces of one that is still incomplete.
  void finish() {
    if (at_end_ && record_begin_ < text_.size()) {
      if (quoted_) notes_ |= kUnclosedQuote;
      end_record(text_.size(), 0, into_.cuts.size());
    }
    into_.cuts.resize(first_cut_);
    into_.lines = record_line_;
  }

  // Scanning stops before the end of the text.
  void abandon_rest() { at_end_ = false; }

  // The rest is for the scanner's shortcut, which finds by other means what stepping would have found.

  struct LineBreak {
    uint32_t at;
    uint32_t cuts_before;  // in its run
  };

  // Is nothing pending at `at` but, perhaps, an open quote?
  bool is_settled(size_t at) const { return resume_ <= at && !in_comment(); }
  bool is_field_begin(size_t at) const { return field_begin_ == at; }
  bool quoted() const { return quoted_; }

  // Takes the delimiters and line breaks of a run of blocks, all of them outside quotes.
  void take_run(std::span<const uint32_t> cuts, std::span<const LineBreak> breaks, bool ends_quoted) {
    const size_t earlier_cuts = into_.cuts.size();
    into_.cuts.insert(into_.cuts.end(), cuts.begin(), cuts.end());
    for (const LineBreak& found : breaks) {
      const size_t at = found.at;
      if (at < record_begin_) continue;  // the LF of a CRLF
      const bool is_pair = text_[at] == '\r' && at + 1 < text_.size() && text_[at + 1] == '\n';
      end_record(at, is_pair ? 2 : 1, earlier_cuts + found.cuts_before);
    }
    if (!cuts.empty()) field_begin_ = std::max<size_t>(field_begin_, cuts.back() + 1);
    quoted_ = ends_quoted;
  }

 private:
  bool in_comment() const { return (notes_ & kComment) != 0; }

  size_t line_end_at(size_t at) const {
    const char byte = text_[at];
    const bool possible =
        dialect_.terminator.empty() ? byte == '\n' || byte == '\r' : byte == dialect_.terminator[0];
    return possible ? line_end_size(text_.substr(at), dialect_.terminator) : 0;
  }

  bool is_delimiter_at(size_t at) const {
    const std::string& delimiter = dialect_.delimiter;
    if (delimiter.size() > text_.size() - at) return false;
    for (size_t i = 0; i < delimiter.size(); ++i) {
      if (text_[at + i] != delimiter[i]) return false;
    }
    return true;
  }

  bool starts_field(size_t at) const {
    while (at > field_begin_ && text_[at - 1] == ' ') --at;
    return at == field_begin_ || (at - record_begin_ == utf8::kBom.size() && field_begin_ == record_begin_ &&
                                  text_.substr(record_begin_).starts_with(utf8::kBom));
  }

  bool ends_field(size_t at) const {
    for (; at < text_.size(); ++at) {
      if (line_end_at(at) != 0 || is_delimiter_at(at)) return true;
      if (text_[at] != ' ') return false;
    }
    return true;
  }

  void step_escape(size_t at) {
    resume_ = at + 2;
    if (at + 1 == text_.size()) return;
    const size_t size = line_end_at(at + 1);
    // An escaped CR before an LF is only a CR; the LF is then read for itself.
    if (size != 0 && !(dialect_.terminator.empty() && size == 2)) take_inner_line_end();
  }

  void step_quoted(size_t at, int byte) {
    if (byte == quote_) {
      if (at + 1 < text_.size() && text_[at + 1] == text_[at]) {
        resume_ = at + 2;
        return;
      }
      quoted_ = false;
      if (!ends_field(at + 1)) notes_ |= kTextAfterQuote;
    } else if (const size_t size = line_end_at(at)) {
      take_inner_line_end();
      resume_ = at + size;
    } else if (byte == '\n' || byte == '\r') {
      notes_ |= kSpansLines;
    }
  }

  void take_inner_line_end() {
    notes_ |= kSpansLines;
    ++into_.lines;
  }

  [[gnu::always_inline]] void end_record(size_t at, size_t line_end, size_t cuts_before) {
    const size_t next = at + line_end;
    resume_ = next;
    if (next == text_.size() && !at_end_ && line_end_may_grow(text_)) return;
    Record& record = into_.records.emplace_back();
    record.begin = static_cast<uint32_t>(record_begin_);
    record.end = static_cast<uint32_t>(at);
    record.next = static_cast<uint32_t>(next);
    record.line = record_line_;
    record.first_cut = static_cast<uint32_t>(first_cut_);
    record.cut_count = static_cast<uint32_t>(cuts_before - first_cut_);
    record.notes = notes_;
    record_line_ = into_.lines += line_end != 0 ? 1 : 0;
    record_begin_ = field_begin_ = next;
    first_cut_ = cuts_before;
    notes_ = 0;
  }

  const Dialect& dialect_;
  const std::string_view text_;
  bool at_end_;
  Chunk& into_;
  const int quote_;  // -1 for none
  const int escape_;

  size_t record_begin_;
  size_t field_begin_;
  size_t resume_;  // bytes before this have been dealt with
  uint32_t record_line_;
  size_t first_cut_;
  bool quoted_ = false;
  uint8_t notes_ = 0;
};

}  // namespace maskfile::delimited
