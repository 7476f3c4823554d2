#pragma once

#include <string_view>

#include "base/buffer.h"

namespace maskfile::verify {

// Replaces `out` with valid UTF-8 `text` in the form in which it is compared: `Zoë Weiß` becomes `Zoe Weiss`.
// Latin letters lose their accents and keep their case. Other letters are folded, signs outside ASCII become
// spaces, and each character of a script such as Chinese is set between spaces.
void write_plain_letters(std::string_view text, Buffer& out);

// Replaces `out` with `text` as Germans type it without umlauts: `Müller` as `Mueller`. False if it has none.
bool spell_out_umlauts(std::string_view text, Buffer& out);

}  // namespace maskfile::verify
