#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"

namespace maskfile {

// A value in a format file or a report. Data records never take this form.
struct Json {
  enum class Type { kNull, kBoolean, kNumber, kString, kArray, kObject };

  // One step of a path, shared by everything beneath it.
  struct Place {
    std::shared_ptr<const Place> parent;
    std::string step;
  };

  Type type = Type::kNull;
  std::string text;         // a string unescaped; a number, `true` or `false` as written
  std::string key;          // set on the members of an object
  std::vector<Json> items;  // elements or members, in order
  std::shared_ptr<const Place> place;

  static Json boolean(bool value) { return {Type::kBoolean, value ? "true" : "false"}; }
  static Json number(std::string digits) { return {Type::kNumber, std::move(digits)}; }
  static Json count(size_t value) { return number(std::to_string(value)); }
  static Json string(std::string_view value) { return {Type::kString, std::string(value)}; }
  static Json array() { return {Type::kArray}; }
  static Json object() { return {Type::kObject}; }

  bool is_null() const { return type == Type::kNull; }
  bool is_boolean() const { return type == Type::kBoolean; }
  bool is_true() const { return is_boolean() && text == "true"; }
  bool is_number() const { return type == Type::kNumber; }
  bool is_string() const { return type == Type::kString; }
  bool is_array() const { return type == Type::kArray; }
  bool is_object() const { return type == Type::kObject; }

  const Json* find(std::string_view name) const;
  // Both return the new item, which stays valid until the next one is added.
  Json& add(Json element);
  Json& add(std::string_view name, Json member);

  // Such as `$.records[0].mask.ssn`.
  std::string path() const;
};

// Appends `text` as it stands between the quotes of a JSON string.
void append_json_escaped(std::string_view text, Buffer& out);

// Indented, with short objects and lists on one line, and a final newline.
std::string to_text(const Json& value);

}  // namespace maskfile
