#pragma once

#include <optional>
#include <string_view>

#include "base/error.h"
#include "sql/statement.h"

// A dump is safe only if all of its data stands in COPY blocks. These find the other forms.
namespace maskfile::sets {

// By the first bytes of a file: is it a database's dump of any kind?
bool looks_like_dump(std::string_view start);
// By the same: why it is a dump that cannot be masked.
std::optional<Fault> refuse_dump(std::string_view start);
// Why a statement other than COPY cannot pass unchanged. One that is not yet closed is judged as far as it
// can be.
std::optional<Fault> refuse_statement(const sql::Statement& statement);

}  // namespace maskfile::sets
