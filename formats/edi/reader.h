#pragma once

#include <memory>

#include "formats/edi/interchange.h"

namespace maskfile::edi {

std::unique_ptr<Reader> make_reader(const Interchange& interchange);

}  // namespace maskfile::edi
