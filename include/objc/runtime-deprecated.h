// Names from GCC's runtime that libobjc2 still exports.
#ifndef AUTUMN_OBJC_RUNTIME_DEPRECATED_H
#define AUTUMN_OBJC_RUNTIME_DEPRECATED_H

#include <objc/objc-types.h>

OBJC_BEGIN_DECLS

OBJC_PUBLIC Class objc_get_class(const char *name);
OBJC_PUBLIC Class objc_get_meta_class(const char *name);
OBJC_PUBLIC Class objc_lookup_class(const char *name);
// Gives each class in turn and then Nil. `*state` starts as NULL.
OBJC_PUBLIC Class objc_next_class(void **state);

OBJC_END_DECLS

#endif
