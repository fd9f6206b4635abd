#pragma once

// A list such as FOOTFALL_STATES calls a macro for each of its entries, whose name comes first.
// These two make an enumeration and its names from one list, so that they cannot disagree.

#define FOOTFALL_ENUMERATOR(name, ...) name,
#define FOOTFALL_NAME(name, ...) #name,
