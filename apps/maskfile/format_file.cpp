#include "format_file.h"

#include "base/text.h"
#include "io/files.h"
#include "sets/load_set.h"

namespace maskfile::app {
namespace {

const std::string& format_text(const Arguments& arguments) {
  static std::optional<std::string> text;
  static std::optional<Error> failure;
  try {
    if (!text && !failure)
      text = read_small_file(arguments.required("--format"), "format file", kMaxFormatFileSize);
  } catch (const Error& error) {
    failure = error;
  }
  if (!text) throw Error(failure.value());
  return *text;
}

}  // namespace

bool names_whole_set(const Arguments& arguments) {
  try {
    return !arguments.has("--table") && sets::is_set(format_text(arguments));
  } catch (const Error&) {
    return false;  // whoever loads it will say so
  }
}

Plan load_format(const Arguments& arguments, const LoadSetting& setting) {
  const std::string& text = format_text(arguments);
  const std::string path = arguments.required("--format");
  if (!sets::is_set(text)) {
    for (const std::string_view option : {"--table", "--subset", "--list"}) {
      if (arguments.has(option))
        arguments.fail_usage(concat(option, " is for a set, and ", printable(path), " has no \"tables\""));
    }
    return compile_plan(text, path, setting);
  }
  if (arguments.has("--subset") || arguments.has("--list"))
    arguments.fail_usage("--subset and --list need the whole set, so they do not go with --table");
  sets::DataSet set = load_set(arguments, setting);
  if (set.is_dump)
    arguments.fail_usage("--table takes one file of a folder; give a dump's set the whole dump");
  return std::move(set.tables[set.require(arguments.required("--table"), "--table")].plan);
}

sets::DataSet load_set(const Arguments& arguments, const LoadSetting& setting) {
  return sets::compile_set(format_text(arguments), arguments.required("--format"), setting);
}

}  // namespace maskfile::app
