// Joins the module to the runtime's code.
#ifndef AUTUMN_IR_LINKING_H
#define AUTUMN_IR_LINKING_H

#include "ir/ir.h"

// Links in bitcode. The pass always-inline then removes its functions, but for those that are
// noinline. An image keeps one copy of each of those.
void link_for_inlining(const char *start, const char *end);

// For a function that does no floating-point arithmetic.
void mark_for_inlining(Value function);

// Spares calls of a frequent function of the runtime the jump through a linkage table.
void bind_at_load(Value function);

// Has calls of llvm.objc.sync.enter call objc_sync_enter, and so on, as code generation would.
void lower_objc_intrinsics(void);

// Starts a constructor that runs before any of the program's, or a destructor that runs after them.
// An image keeps only one of those that are shared and have the same name.
Value start_outermost(const char *list_name, const char *name, bool is_shared);

#endif
