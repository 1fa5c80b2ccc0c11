// The linker sends the runtime's calls of these here. Markers, sweepers and barriers use them on
// memory that they hand to each other by atomic operations, which ThreadSanitizer does not see.
#include "os/thread_sanitizer.h"

#define WRAP(name, Source)                                                                         \
    void *__real_##name(void *destination, Source source, size_t size);                            \
    void *__wrap_##name(void *destination, Source source, size_t size) {                           \
        OWN_WORK_FOR_SCOPE;                                                                        \
        return __real_##name(destination, source, size);                                           \
    }

WRAP(memset, int)
WRAP(memcpy, const void *)
WRAP(memmove, const void *)

void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size) {
    OWN_WORK_FOR_SCOPE;
    return __real_calloc(count, size);
}
