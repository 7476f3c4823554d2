#pragma once

#include <optional>
#include <span>
#include <string>

#include "json/path.h"
#include "json/tokens.h"

// Reading the value at one path, as conditions, selectors and `extract` do.
namespace maskfile::json {

struct Found {
  std::optional<TokenId> token;   // the first value that the path leads to
  bool ambiguous = false;         // it leads to different values, as a repeated key can
  bool several_elements = false;  // one step took more than one element of an array
  bool null_parent = false;       // it met null where it needed an object or array
  bool wrong_parent = false;      // it met something else there
};

// The path may hold `..` once: more would take more than linear time.
Found look_up(Tokens& tokens, TokenId root, std::span<const Step> path);

// The same for paths that all start with a plain key, in one pass over the object's members.
void look_up_all(Tokens& tokens, TokenId object, std::span<const Path> paths, std::span<Found> found);

// kDoubtful: of several values where the selector looks, some are the one that it wants and some are not.
enum class Selected : uint8_t { kNo, kYes, kDoubtful };

// Does an index, `[*]` or selector take this element of an array?
Selected selects(Tokens& tokens, const Step& step, TokenId element, size_t index);

// Takes the spelling of a parent's path on to its child.
void append_step(Tokens& tokens, TokenId parent, TokenId child, std::string& spelling);

// The same for a message, with `<999-99>` for a key that looks like data.
void append_safe_step(Tokens& tokens, TokenId parent, TokenId child, bool is_at_top, std::string& spelling);

// The path from `root` to a token beneath it, made of such steps.
std::string path_to(Tokens& tokens, TokenId root, TokenId token);

}  // namespace maskfile::json
