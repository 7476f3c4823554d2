#pragma once

#include <memory>

#include "formats/mainframe/framer.h"

namespace maskfile::mainframe {

std::unique_ptr<Reader> make_reader(const Layouts& layouts, const CodePage& page, const Framer& framer);

}  // namespace maskfile::mainframe
