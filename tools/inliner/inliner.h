// Puts the fast paths of src/objects/inlined.c in place of calls of the runtime. Each is several
// times the size of its call, so the sites that look hottest get them until a budget is spent.
#ifndef AUTUMN_INLINER_INLINER_H
#define AUTUMN_INLINER_INLINER_H

#include "ir/ir.h"

// `mode` is "counted", "collected" or "dual". The pass always-inline must follow.
void call_fast_paths(const char *mode);

#endif
