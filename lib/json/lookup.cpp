#include "json/lookup.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile::json {
namespace {

// Calls `arrive` with every token that the path leads to, and notes in `found` what it met on the way.
template <class Arrive>
void follow_path(Tokens& tokens, TokenId from, std::span<const Step> path, Found& found,
                 const Arrive& arrive) {
  if (path.empty()) return arrive(from);
  const Step& step = path.front();
  const Token& parent = tokens[from];
  if (step.any_depth) {
    for (TokenId id = from + 1; id < parent.next; ++id) {
      const Token& token = tokens[id];
      if (token.lead != token.begin && step.takes_key(tokens.key(token))) {
        follow_path(tokens, id, path.subspan(1), found, arrive);
      }
    }
  } else if (parent.kind != (step.enters_object() ? Kind::kObject : Kind::kArray)) {
    (parent.kind == Kind::kNull ? found.null_parent : found.wrong_parent) = true;
  } else if (step.enters_object()) {
    const bool any_size = step.kind != Step::Kind::kKey;
    const auto may_match = [any_size, size = step.text.size()](const Token& member) {
      return static_cast<int>(any_size) | static_cast<int>(member.key_size == size) |
             static_cast<int>(member.key_escaped);
    };
    tokens.for_children(from, may_match, [&](TokenId id) {
      if (step.takes_key(tokens.key(tokens[id]))) follow_path(tokens, id, path.subspan(1), found, arrive);
    });
  } else {
    size_t index = 0;
    size_t taken = 0;
    for (TokenId id = from + 1; id < parent.next; id = tokens[id].next) {
      const Selected selected = selects(tokens, step, id, index++);
      found.ambiguous |= selected == Selected::kDoubtful;
      if (selected == Selected::kNo) continue;
      found.several_elements |= ++taken > 1;
      follow_path(tokens, id, path.subspan(1), found, arrive);
    }
  }
}

void note_value(Tokens& tokens, TokenId id, Found& found) {
  if (!found.token) {
    found.token = id;
  } else if (!found.ambiguous) {
    found.ambiguous = !tokens.same_value(tokens[*found.token], tokens[id]);
  }
}

// At the top of a record, "First Name" and "http.method" are usual. Further down, a space or a dot is as
// likely to be in someone's name.
bool looks_like_identifier(std::string_view key, bool is_at_top) {
  constexpr size_t kLongestKey = 64;
  constexpr size_t kMostDigits = 5;
  constexpr size_t kLongestNumber = 4;
  const std::string_view signs = is_at_top ? "_-$#:. " : "_-$#:";
  if (key.starts_with('@')) key.remove_prefix(1);
  size_t digits = 0;
  size_t run = 0;
  for (const char c : key) {
    digits += is_digit(c) ? 1 : 0;
    run = is_digit(c) ? run + 1 : 0;
    const bool fits =
        is_alphanumeric(c) || static_cast<unsigned char>(c) >= 0x80 || signs.find(c) != signs.npos;
    if (!fits || run > kLongestNumber) return false;
  }
  return digits <= kMostDigits && key.size() <= kLongestKey;
}

}  // namespace

Found look_up(Tokens& tokens, TokenId root, std::span<const Step> path) {
  Found found;
  follow_path(tokens, root, path, found, [&](TokenId id) { note_value(tokens, id, found); });
  return found;
}

void look_up_all(Tokens& tokens, TokenId object, std::span<const Path> paths, std::span<Found> found) {
  uint64_t sizes = 0;  // of the first keys, modulo 64
  for (const Path& path : paths) sizes |= uint64_t{1} << path.front().text.size() % 64;
  std::ranges::fill(found, Found());
  const auto may_match = [sizes](const Token& member) {
    return ((sizes >> member.key_size % 64 | static_cast<uint64_t>(member.key_escaped)) & 1) != 0;
  };
  tokens.for_children(object, may_match, [&](TokenId member) {
    for (size_t i = 0; i < paths.size(); ++i) {
      if (!paths[i].front().takes_key(tokens.key(tokens[member]))) continue;
      const auto arrive = [&](TokenId id) { note_value(tokens, id, found[i]); };
      follow_path(tokens, member, std::span(paths[i]).subspan(1), found[i], arrive);
    }
  });
}

Selected selects(Tokens& tokens, const Step& step, TokenId element, size_t index) {
  if (step.kind != Step::Kind::kSelector) {
    return step.kind == Step::Kind::kEach || step.number == index ? Selected::kYes : Selected::kNo;
  }
  bool some_equal = false;
  bool some_differ = false;
  Found unused;
  follow_path(tokens, element, step.sibling, unused, [&](TokenId sibling) {
    // Like any path, it covers the scalars beneath it, so "kind":["ssn"] does not slip past.
    for (TokenId id = sibling; id < tokens[sibling].next; ++id) {
      if (!tokens[id].is_container())
        (tokens.has_text(tokens[id], step.text) ? some_equal : some_differ) = true;
    }
  });
  if (!some_equal) return Selected::kNo;
  return some_differ ? Selected::kDoubtful : Selected::kYes;
}

void append_step(Tokens& tokens, TokenId parent, TokenId child, std::string& spelling) {
  if (tokens[parent].kind == Kind::kObject) {
    append_key(tokens.key(tokens[child]), spelling);
  } else {
    spelling += "[*]";
  }
}

void append_safe_step(Tokens& tokens, TokenId parent, TokenId child, bool is_at_top, std::string& spelling) {
  if (tokens[parent].kind != Kind::kObject || looks_like_identifier(tokens.key(tokens[child]), is_at_top))
    return append_step(tokens, parent, child, spelling);
  spelling.append(spelling.empty() ? "<" : ".<").append(shape_of(tokens.key(tokens[child]))).append(">");
}

std::string path_to(Tokens& tokens, TokenId root, TokenId token) {
  std::string spelling;
  for (TokenId parent = root; parent != token;) {
    TokenId child = parent + 1;
    while (tokens[child].next <= token) child = tokens[child].next;
    append_safe_step(tokens, parent, child, parent == root, spelling);
    parent = child;
  }
  return spelling;
}

}  // namespace maskfile::json
