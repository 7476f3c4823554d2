#pragma once

#include <span>
#include <string>

#include "verify/findings.h"

// Findings in words, for the terminal and for the page. The texts are printable().
namespace maskfile::app {

// Such as "1 record" and "1,200 records".
std::string counted(uint64_t count, std::string_view one, std::string_view many);

// Such as `lines 2, 3, 4 and 97 more`. Files are named only where the lines lie in several.
std::string describe_lines(std::span<const verify::Line> lines, uint64_t count, std::string_view noun);
// Such as `holds the original "ssn" of another record`.
std::string describe_what(const verify::Finding& find);
std::string describe_mismatch(const verify::Mismatch& mismatch);
// Such as `; no value of "ssn" changed`, to end a summary line with. Empty if there are no names.
std::string warning_of_unchanged(std::span<const std::string> names);

// Logs the finds, and if all is clean a summary line. Otherwise returns the error that sums them up.
std::string log_findings(const verify::Findings& findings, const std::string& masked_name,
                         bool warns_of_unchanged = true);

}  // namespace maskfile::app
