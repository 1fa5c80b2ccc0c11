// What a library offers its host, which may be plain C.
#pragma once

#include "check.h"

#include <dlfcn.h>

typedef struct Side Side;

typedef struct {
    const Side *side;
    // Checks what the library saw while it was loaded, and its objects among themselves.
    void (*check_alone)(bool is_collected);
} Part;

// A host's arguments are the mode to expect, and the libraries to open, if any. The last one
// counts.
static inline const Part *find_part(int count, char **arguments) {
    void *library = RTLD_DEFAULT;
    for (int i = 2; i < count; i++) CHECK((library = dlopen(arguments[i], RTLD_NOW)) != NULL);
#ifdef PART_IS_LINKED
    extern const Part part;
    if (count == 2) return &part;
#endif
    const Part *found = dlsym(library, "part");
    CHECK(found != NULL);
    return found;
}

static inline bool expects_collector(char **arguments) {
    return strcmp(arguments[1], "collected") == 0;
}
