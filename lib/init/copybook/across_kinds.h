#pragma once

#include <vector>

#include "init/copybook/kind_draft.h"

// Each kind of record is studied alone. These mend what shows only when the kinds are seen together.
namespace maskfile::init {

// Gives a key the same rule in every layout, whether it is stored as text or as a number.
void align_keys(std::vector<KindDraft>& drafts);

// Masks the places of one layout, such as that of addresses, if the people are in another.
void mask_places_of_people(std::vector<KindDraft>& drafts);

// Masks a text that would be kept, if it holds names that are masked as people's in some layout.
void mask_repeated_names(std::vector<KindDraft>& drafts);

}  // namespace maskfile::init
