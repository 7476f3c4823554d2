#include "formats/edi/element_text.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile::edi {
namespace {

constexpr size_t index_of(char byte) {
  return static_cast<unsigned char>(byte);
}

constexpr bool continues_character(char byte) {
  return (index_of(byte) & 0xC0) == 0x80;
}

}  // namespace

ElementText::ElementText(const Envelope& envelope, const FileSetting& setting)
    : envelope_(envelope),
      escapes_(envelope.escapes()),
      separators_(envelope.separators()),
      usual_separators_(envelope.usual_separators()),
      codec_(setting.spec, setting.encoding),
      spellings_(escapes_, separators_, usual_separators_) {
  for (const char mark : separators_ + envelope.escape + envelope.terminator + "\r\n")
    is_mark_[index_of(mark)] = mark != 0;
  for (size_t byte = 0; byte < needs_care_.size(); ++byte) {
    const auto c = static_cast<char>(byte);
    const size_t separator = separators_.find(c);
    needs_decoding_[byte] =
        separator != separators_.npos ? c != usual_separators_[separator] : byte >= 0x80 || is_mark_[byte];
    needs_care_[byte] = byte >= 0x80 || is_mark_[byte] || usual_separators_.find(c) != std::string::npos ||
                        setting.encoding.width(byte) == 0;
  }
}

std::string_view ElementText::unwrapped(std::string_view element) {
  if (std::ranges::none_of(element, is_line_break)) return element;
  unwrapped_.clear();
  for (const char byte : element) {
    if (!is_line_break(byte)) unwrapped_.push_back(byte);
  }
  return unwrapped_.view();
}

std::string_view ElementText::read(std::string_view element, Arena& arena) {
  const std::string_view written = unwrapped(element);
  char* const value = arena.allocate(written.size());
  size_t size = 0;
  for (size_t at = 0; at < written.size();) {
    Escapes::Step step{1, 1};
    if (escapes_ && written[at] == escapes_->mark) {
      step = escapes_->read(written.substr(at), value + size);
    } else {
      const size_t separator =
          is_mark_[index_of(written[at])] ? separators_.find(written[at]) : separators_.npos;
      value[size] = separator == separators_.npos ? written[at] : usual_separators_[separator];
    }
    at += step.written;
    size += step.decoded;
  }
  return codec_.read({value, size}, arena);
}

bool ElementText::writes_as_is(std::string_view results) const {
  bool needs_care = false;
  for (const char byte : results) needs_care |= needs_care_[index_of(byte)];
  return !needs_care;
}

const Fault* ElementText::write(std::string_view result, Marks marks, std::string_view original,
                                std::string_view segment, bool keeps_width, Buffer& out) {
  const std::string_view bare = unwrapped(original);
  encoded_.clear();
  if (const Fault* fault = codec_.encode(result, bare, segment, encoded_)) return fault;
  const std::string_view text = encoded_.view();
  written_.clear();
  size_t at = 0;
  for (const KeptSpellings::Kept& kept : spellings_.find(keeps_width ? trim_spaces(bare) : bare, text)) {
    if (const Fault* fault = append_protected(text.substr(at, kept.at - at))) return fault;
    written_.append(kept.written);
    at = kept.at + kept.size;
  }
  if (const Fault* fault = append_protected(text.substr(at))) return fault;
  if (const Fault* fault = keeps_width ? fit(bare.size(), marks) : nullptr) return fault;
  append_wrapped(original, out);
  return nullptr;
}

const Fault* ElementText::append_protected(std::string_view text) {
  static constexpr Fault kAddsSeparator{
      "the result holds a separator or a line break that the original lacks, and the file has no way to "
      "escape it",
      "use a rule whose results have none, or add \"on_invalid\""};
  for (const char byte : text) {
    if (!is_mark_[index_of(byte)]) {
      written_.push_back(byte);
    } else if (escapes_ && (!is_line_break(byte) || envelope_.standard == Standard::kHl7)) {
      escapes_->append_escaped(byte, written_);
    } else if (byte == '*') {
      written_.push_back('X');  // the mark of `redact` is X12's usual separator
    } else {
      return &kAddsSeparator;
    }
  }
  return nullptr;
}

const Fault* ElementText::fit(size_t width, Marks marks) {
  static constexpr Fault kTooWide{"the result is wider than its element of ISA, and cutting would spoil it",
                                  "use a rule that keeps the length, such as fpe, or add \"on_invalid\""};
  if (written_.size() > width) {
    if ((marks & kUncuttable) != 0) return &kTooWide;
    size_t size = width;
    while (size > 0 && continues_character(written_.data()[size])) --size;
    written_.truncate(size);
  }
  written_.append(width - written_.size(), ' ');
  return nullptr;
}

// The original's line breaks stay as far from its start as they were.
void ElementText::append_wrapped(std::string_view original, Buffer& out) const {
  std::string_view rest = written_.view();
  for (auto line = original.begin();;) {
    const auto line_end = std::find_if(line, original.end(), is_line_break);
    if (line_end == original.end()) return out.append(rest);
    auto size = std::min(static_cast<size_t>(line_end - line), rest.size());
    while (size > 0 && size < rest.size() && continues_character(rest[size])) --size;
    out.append(rest.substr(0, size));
    out.push_back(*line_end);
    rest.remove_prefix(size);
    line = line_end + 1;
  }
}

}  // namespace maskfile::edi
