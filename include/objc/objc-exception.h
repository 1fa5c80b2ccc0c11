// Throwing, and what happens when nothing catches.
#ifndef AUTUMN_OBJC_EXCEPTION_H
#define AUTUMN_OBJC_EXCEPTION_H

#include <objc/objc-types.h>

OBJC_BEGIN_DECLS

typedef void (*objc_uncaught_exception_handler)(id exception);

OBJC_PUBLIC __attribute__((noreturn)) void objc_exception_throw(id exception);
// Returns the former handler. The program stops when a handler returns.
OBJC_PUBLIC objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler handler);

OBJC_END_DECLS

#endif
