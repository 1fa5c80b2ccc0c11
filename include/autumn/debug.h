// Help with debugging.
#ifndef AUTUMN_DEBUG_H
#define AUTUMN_DEBUG_H

#include <objc/objc-types.h>

OBJC_BEGIN_DECLS

// Called after each message that the runtime prints about misuse. Put a breakpoint here.
OBJC_PUBLIC void autumn_misuse(void);

// For a root class's -doesNotRecognizeSelector:. Names the class and the selector, and stops.
OBJC_PUBLIC __attribute__((noreturn)) void autumn_unrecognised_selector(id receiver, SEL selector);

// While AUTUMN_BACKTRACES is on: stores the return addresses of the calls that allocated an object,
// a heap block or a collected block, innermost first. Gives their number, or zero if none is known.
OBJC_PUBLIC size_t autumn_allocation_backtrace(const void *block, void **addresses,
                                               size_t capacity);

// Prints what history knows of such a block: where it was allocated, its retains and releases if
// AUTUMN_RETAIN_HISTORY names its class, and where it was freed if it is a zombie.
OBJC_PUBLIC void autumn_print_history(const void *block);

OBJC_END_DECLS

#endif
