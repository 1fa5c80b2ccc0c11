// How Smalltalk methods are called. The compiler and the library both go by this.
#pragma once

#include <stdbool.h>
#include <string.h>

// Of a method, a block or a C function.
enum { MOST_ARGUMENTS = 16 };

// For a selector of our own making. Only the start of boxed types matters.
#define BOXED_TYPES "OR@@:"

typedef struct {
    bool takes_receiver, gives_result;
} Ownership;

static inline bool is_in_family(const char *name, const char *family) {
    size_t length = strlen(family);
    return strncmp(name, family, length) == 0 && !(name[length] >= 'a' && name[length] <= 'z');
}

// Boxed methods are in ARC's families by their names alone.
static inline Ownership ownership_by_name(const char *name) {
    name += strspn(name, "_");
    bool takes_receiver = is_in_family(name, "init");
    return (Ownership){takes_receiver,
                       takes_receiver || is_in_family(name, "alloc") || is_in_family(name, "new") ||
                           is_in_family(name, "copy") || is_in_family(name, "mutableCopy")};
}

// Whether it is for counting by hand, which Smalltalk never does.
static inline bool is_counting(const char *name) {
    static const char *const NAMES[] = {"retain", "release", "autorelease", "dealloc",
                                        "retainCount"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        if (strcmp(name, NAMES[i]) == 0) return true;
    return false;
}

static inline size_t count_colons(const char *name) {
    size_t count = 0;
    for (; *name; name++) count += *name == ':';
    return count;
}
