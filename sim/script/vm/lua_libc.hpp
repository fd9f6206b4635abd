#pragma once

// Included before Lua's own source, and nowhere else. Characters are classed as in ASCII, whatever
// locale the engine around the client has set.

#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "lprefix.h"
#include "lua.h"

#include "lctype.h"

namespace sandbox = footfall::script::sandbox;

#undef isalpha
#undef isalnum
#undef iscntrl
#undef isdigit
#undef isgraph
#undef islower
#undef ispunct
#undef isspace
#undef isupper
#undef isxdigit
#undef tolower
#undef toupper

#define islower(c) ((c) >= 'a' && (c) <= 'z')
#define isupper(c) ((c) >= 'A' && (c) <= 'Z')
#define isalpha(c) (islower(c) || isupper(c))
#define isdigit(c) ((c) >= '0' && (c) <= '9')
#define isalnum(c) (isalpha(c) || isdigit(c))
#define iscntrl(c) ((c) < ' ' || (c) == 127)
#define isgraph(c) ((c) > ' ' && (c) < 127)
#define ispunct(c) (isgraph(c) && !isalnum(c))
#define isspace(c) (lisspace(c) != 0)
#define isxdigit(c) (lisxdigit(c) != 0)
#define tolower(c) (isupper(c) ? (c) - 'A' + 'a' : (c))
#define toupper(c) (islower(c) ? (c) - 'a' + 'A' : (c))
