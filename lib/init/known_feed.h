#pragma once

#include <optional>

#include "base/embedded_files.h"
#include "init/draft.h"
#include "init/sample.h"

namespace maskfile::init {

// The format files of examples/ that drafts start from.
EmbeddedFiles shipped_formats();

// The draft of an X12, EDIFACT, HL7, NACHA or BAI2 file: the shipped format, fitted to the file and tried on
// it. Nothing for any other file. `encoding` is the one that the user stated, if any.
std::optional<FormatDraft> draft_known_feed(Sample& sample, const std::string& encoding);

}  // namespace maskfile::init
