#pragma once

#include <memory>

#include "formats/mainframe/layouts.h"

// Fixed-width files whose format has `pic`, `occurs` or `record_format`. Their records may hold bytes that
// are no text, so the input is not transcoded: widths count bytes, and each field is converted on its own.
namespace maskfile::mainframe {

void validate(const FileSpec& spec, const Division& division, Mistakes& mistakes);
// See FieldModel.
size_t digits_of_number(const LayoutSpec& layout, const FieldRef& field);
std::unique_ptr<Format> make_format(const FileSetting& setting, const Division& division);

}  // namespace maskfile::mainframe
