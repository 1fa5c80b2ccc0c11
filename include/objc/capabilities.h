// Optional features. A macro says that the question can be asked; objc_test_capability answers it.
#ifndef AUTUMN_OBJC_CAPABILITIES_H
#define AUTUMN_OBJC_CAPABILITIES_H

#include <objc/objc-visibility.h>

OBJC_BEGIN_DECLS

#define OBJC_CAP_EXCEPTIONS 0
#define OBJC_CAP_SYNCRONIZE 1
#define OBJC_CAP_PROPERTIES 2
#define OBJC_CAP_PROPERTY_INTROSPECTION 3
#define OBJC_CAP_OPTIONAL_PROTOCOLS 4
#define OBJC_CAP_NONFRAGILE_IVARS 5
#define OBJC_CAP_TYPE_DEPENDENT_DISPATCH 6
#define OBJC_CAP_LOW_MEMORY 7
#define OBJC_DEVELOPER_MODE 8
#define OBJC_UNIFIED_EXCEPTION_MODEL 9
#define OBJC_CAP_REGISTERED_COMPATIBILITY_ALIASES 10
#define OBJC_CAP_ARC 11
#define OBJC_CAP_GARBAGE_COLLECTION 12
#define OBJC_CAP_ASSOCIATED_REFERENCES 13
#define OBJC_CAP_SMALL_OBJECTS 14
#define OBJC_CAP_PROTOTYPES 15
#define OBJC_ARC_AUTORELEASE_DEBUG 16
#define OBJC_CAP_TRACING 17

OBJC_PUBLIC OBJC_NONPORTABLE int objc_test_capability(int capability);

// At file scope, with stdio.h and stdlib.h included: stops the program before main without it.
#define OBJC_REQUIRE_CAPABILITY(capability)                                                        \
    __attribute__((constructor)) static void objc_require_##capability(void) {                     \
        if (objc_test_capability(capability)) return;                                              \
        fputs("This program needs " #capability ", which the runtime lacks\n", stderr);            \
        exit(EXIT_FAILURE);                                                                        \
    }

OBJC_END_DECLS

#endif
