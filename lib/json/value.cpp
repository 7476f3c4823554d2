#include "json/value.h"

#include <cstdio>

#include "base/utf8.h"

namespace maskfile {
namespace {

void write_json_string(std::string_view text, Buffer& out) {
  Arena arena;
  out.push_back('"');
  append_json_escaped(utf8::is_valid(text) ? text : utf8::from_windows1252(text, arena), out);
  out.push_back('"');
}

// A negative `indent` keeps the value on one line.
void write_json(const Json& value, int indent, Buffer& out) {
  constexpr size_t kWidestLine = 90;
  if (value.is_string()) return write_json_string(value.text, out);
  if (!value.is_array() && !value.is_object()) return out.append(value.is_null() ? "null" : value.text);

  if (indent > 0) {
    const size_t begin = out.size();
    write_json(value, -1, out);
    if (out.size() - begin + indent <= kWidestLine) return;
    out.truncate(begin);
  }
  const auto separate = [&](int spaces, bool spaced) {
    if (indent >= 0) out.push_back('\n');
    out.append(indent >= 0 ? spaces : static_cast<int>(spaced), ' ');
  };
  out.push_back(value.is_array() ? '[' : '{');
  for (const Json& item : value.items) {
    const bool first = &item == value.items.data();
    if (!first) out.push_back(',');
    separate(indent + 2, value.is_object() || !first);
    if (value.is_object()) {
      write_json_string(item.key, out);
      out.append(": ");
    }
    write_json(item, indent < 0 ? -1 : indent + 2, out);
  }
  if (!value.items.empty()) separate(indent, value.is_object());
  out.push_back(value.is_array() ? ']' : '}');
}

}  // namespace

const Json* Json::find(std::string_view name) const {
  if (!is_object()) return nullptr;
  for (const Json& member : items) {
    if (member.key == name) return &member;
  }
  return nullptr;
}

Json& Json::add(Json element) {
  return items.emplace_back(std::move(element));
}

Json& Json::add(std::string_view name, Json member) {
  member.key = name;
  return add(std::move(member));
}

std::string Json::path() const {
  std::string steps;
  for (const Place* at = place.get(); at != nullptr; at = at->parent.get()) steps.insert(0, at->step);
  return steps.empty() ? "$" : steps;
}

void append_json_escaped(std::string_view text, Buffer& out) {
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      out.push_back('\\');
      out.push_back(c);
    } else if (c == '\n' || c == '\r' || c == '\t') {
      out.append(c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
    } else if (static_cast<unsigned char>(c) < 0x20) {
      char code[8];
      std::snprintf(code, sizeof code, "\\u%04x", static_cast<unsigned char>(c));
      out.append(code);
    } else {
      out.push_back(c);
    }
  }
}

std::string to_text(const Json& value) {
  Buffer out;
  write_json(value, 0, out);
  out.push_back('\n');
  return std::string(out.view());
}

}  // namespace maskfile
