#include "formats/edi/envelope.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace maskfile::edi {
namespace {

Envelope usual_envelope(Standard standard) {
  if (standard == Standard::kX12) return {standard, '*', ':', '^', 0, 0, 0, '~'};
  if (standard == Standard::kEdifact) return {standard, '+', ':', '*', 0, '?', 0, '\''};
  return {standard, '|', '^', '~', '&', '\\'};
}

// Reads a text that may have been wrapped at any column.
class UnwrappedBytes {
 public:
  explicit UnwrappedBytes(std::string_view text) : rest_(text) {}

  bool is_at_break() const { return !rest_.empty() && is_line_break(rest_[0]); }
  // 0 at the end.
  char next() {
    while (is_at_break()) rest_.remove_prefix(1);
    if (rest_.empty()) return 0;
    const char byte = rest_[0];
    rest_.remove_prefix(1);
    return byte;
  }
  std::string next(size_t count) {
    std::string text;
    while (text.size() < count) text += next();
    return text;
  }
  // A line break is the terminator if a tag follows it, and only the wrapping if a mark does.
  std::optional<char> terminator() {
    const bool had_break = is_at_break();
    const char byte = next();
    if (had_break && (byte == 0 || byte == ' ' || is_alphanumeric(byte))) return 0;
    return byte == 0 ? std::nullopt : std::optional(byte);
  }

 private:
  std::string_view rest_;
};

std::optional<Envelope> read_isa(UnwrappedBytes bytes) {
  constexpr size_t kRepetitionElement = 11;
  constexpr size_t kLastElement = 16;
  if (bytes.next(3) != "ISA") return std::nullopt;
  Envelope envelope{Standard::kX12, bytes.next()};
  for (size_t element = 1; element < kLastElement;) {
    const char byte = bytes.next();
    if (byte == 0) return std::nullopt;
    if (byte == envelope.element) {
      ++element;
    } else if (element == kRepetitionElement && !is_alphanumeric(byte) && byte != ' ') {
      envelope.repetition = byte;  // before version 4020 this element is the letter U
    }
  }
  envelope.component = bytes.next();
  const std::optional<char> terminator = bytes.terminator();
  if (!terminator) return std::nullopt;
  envelope.terminator = *terminator;
  return envelope;
}

std::optional<Envelope> read_una(UnwrappedBytes bytes) {
  const std::string tag = bytes.next(3);
  Envelope envelope = usual_envelope(Standard::kEdifact);
  if (tag == "UNA") {
    const std::string marks = bytes.next(5);  // the third is the decimal mark
    const auto unless_space = [](char mark) { return mark == ' ' ? '\0' : mark; };
    const std::optional<char> terminator = bytes.terminator();
    if (!terminator) return std::nullopt;
    return Envelope{Standard::kEdifact,     marks[1], marks[0],   unless_space(marks[4]), 0,
                    unless_space(marks[3]), 0,        *terminator};
  }
  if (tag != "UNB" && tag != "UNH") return std::nullopt;
  const char element = bytes.next();
  // Syntax level B separates with control characters.
  if (element == '\x1D') return Envelope{Standard::kEdifact, element, '\x1F', 0, 0, 0, 0, '\x1C'};
  // Repetition came with version 4 of the syntax, as in UNB+UNOC:4.
  if (tag != "UNB" || !bytes.next(6).ends_with(":4")) envelope.repetition = 0;
  return element == envelope.element ? std::optional(envelope) : std::nullopt;
}

std::optional<Envelope> read_msh(std::string_view text) {
  const std::string_view tag = text.substr(0, 3);
  if ((tag != "MSH" && tag != "FHS" && tag != "BHS") || text.size() < 5) return std::nullopt;
  const auto ends_marks = [&](char byte) { return byte == text[3] || is_line_break(byte); };
  std::string marks(text.begin() + 4, std::find_if(text.begin() + 4, text.end(), ends_marks));
  constexpr size_t kMostMarks = 5;
  if (marks.size() > kMostMarks) return std::nullopt;
  marks.resize(kMostMarks);
  return Envelope{Standard::kHl7, text[3], marks[0], marks[1], marks[3], marks[2], marks[4]};
}

bool has_sound_marks(const Envelope& envelope) {
  std::string marks = envelope.separators() + envelope.escape + envelope.terminator;
  std::erase(marks, '\0');
  std::ranges::sort(marks);
  // A byte that starts a character of several cannot be a mark.
  const auto is_text = [](char byte) {
    return is_alphanumeric(byte) || byte == ' ' || is_line_break(byte) ||
           static_cast<unsigned char>(byte) >= 0xC0;
  };
  return envelope.element != 0 && envelope.component != 0 && std::ranges::none_of(marks, is_text) &&
         std::ranges::adjacent_find(marks) == marks.end();
}

// Those of the separators of `marks` that `present` has too.
std::string separators_of(const Envelope& marks, const Envelope& present) {
  std::string text;
  for (char Envelope::*const mark :
       {&Envelope::element, &Envelope::component, &Envelope::repetition, &Envelope::subcomponent}) {
    if (present.*mark != 0) text += marks.*mark;
  }
  return text;
}

}  // namespace

std::string Envelope::separators() const {
  return separators_of(*this, *this);
}

std::string Envelope::usual_separators() const {
  return separators_of(usual_envelope(standard), *this);
}

std::optional<Escapes> Envelope::escapes() const {
  if (escape == 0) return std::nullopt;
  if (standard == Standard::kEdifact) return Escapes{Escapes::Style::kNextByte, escape};
  return Escapes{
      Escapes::Style::kHl7, escape, {element, component, repetition, escape, subcomponent, truncation}};
}

bool Envelope::suits(const Envelope& later) const {
  // Interchanges of older versions, which have no repetition, are often joined with newer ones.
  const bool repeats_alike = repetition == later.repetition ||
                             (standard != Standard::kHl7 && (repetition == 0 || later.repetition == 0));
  return element == later.element && component == later.component && repeats_alike &&
         subcomponent == later.subcomponent && escape == later.escape && terminator == later.terminator;
}

std::optional<Envelope> read_envelope(Standard standard, std::string_view text) {
  text = text.substr(0, kLongestEnvelope);
  const std::optional<Envelope> envelope = standard == Standard::kX12       ? read_isa(UnwrappedBytes(text))
                                           : standard == Standard::kEdifact ? read_una(UnwrappedBytes(text))
                                                                            : read_msh(text);
  return envelope && has_sound_marks(*envelope) ? envelope : std::nullopt;
}

size_t padding_before_segment(std::string_view text) {
  using namespace std::string_view_literals;
  // \v and \x1C frame an HL7 message on a socket, and \x1A ends an old DOS file.
  constexpr std::string_view kPadding = " \t\r\n\v\x1C\x1A\0"sv;
  size_t size = 0;
  while (size < text.size()) {
    const bool is_bom = text.substr(size).starts_with(utf8::kBom);
    if (!is_bom && kPadding.find(text[size]) == kPadding.npos) break;
    size += is_bom ? utf8::kBom.size() : 1;
  }
  return size;
}

}  // namespace maskfile::edi
