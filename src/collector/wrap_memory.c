// The barrier stage calls these in place of the C library's functions that move or keep pointers.
#include "collector/barrier.h"
#include "collector/crossing.h"
#include "collector/holds.h"

#include <autumn/gc.h>
#include <stdio.h>
#include <stdlib.h>

OBJC_PUBLIC void *autumn_gc_memmove(void *destination, const void *source, size_t size) {
    if (runs_counted()) return memmove(destination, source, size);
    VISIT_FOR_SCOPE;
    if (size && ((uintptr_t)destination | size) % sizeof(void *)) {
        autumn_gc_will_tear(destination);
        autumn_gc_will_tear((char *)destination + size - 1);
    }
    memmove(destination, source, size);
    autumn_gc_did_copy(destination, source, size);
    return destination;
}

OBJC_PUBLIC void *autumn_gc_memcpy(void *destination, const void *source, size_t size)
    __attribute__((alias("autumn_gc_memmove")));

OBJC_PUBLIC void *autumn_gc_mempcpy(void *destination, const void *source, size_t size) {
    return (char *)autumn_gc_memmove(destination, source, size) + size;
}

OBJC_PUBLIC void autumn_gc_bcopy(const void *source, void *destination, size_t size) {
    autumn_gc_memmove(destination, source, size);
}

#ifdef __GLIBC__
OBJC_PUBLIC void *autumn_gc___memmove_chk(void *destination, const void *source, size_t size,
                                          size_t room) {
    if (size > room) return __builtin___memmove_chk(destination, source, size, room);
    return autumn_gc_memmove(destination, source, size);
}

OBJC_PUBLIC void *autumn_gc___memcpy_chk(void *destination, const void *source, size_t size,
                                         size_t room)
    __attribute__((alias("autumn_gc___memmove_chk")));

OBJC_PUBLIC void *autumn_gc___mempcpy_chk(void *destination, const void *source, size_t size,
                                          size_t room) {
    return (char *)autumn_gc___memmove_chk(destination, source, size, room) + size;
}
#endif

typedef int Comparison(const void *first, const void *second, void *context);

// The thread keeps running, and is met in the comparison, while a copy holds the pointers.
OBJC_PUBLIC void autumn_gc_qsort_r(void *start, size_t count, size_t size, Comparison *compare,
                                   void *context) {
    if (runs_counted()) return qsort_r(start, count, size, compare, context);
    VISIT_FOR_SCOPE;
    AT_SCOPE_END(autumn_gc_resume) Crossing place;
    crossing_note_place(&place);
    expose_range(this_mutator, start, count * size);
    place.exposures = this_mutator->exposures;
    qsort_r(start, count, size, compare, context);
}

// A comparison that takes two arguments ignores the third.
OBJC_PUBLIC void autumn_gc_qsort(void *start, size_t count, size_t size, Comparison *compare) {
    autumn_gc_qsort_r(start, count, size, compare, NULL);
}

// Parsers call these so often that a crossing would show.
#define WRAP_NUMBER_PARSER(name, parameters, ...)                                                  \
    OBJC_PUBLIC __typeof__(name(NULL, NULL __VA_OPT__(, 0))) autumn_gc_##name parameters {         \
        VISIT_FOR_SCOPE;                                                                           \
        char *rest = NULL;                                                                         \
        __auto_type number = name(text, &rest __VA_OPT__(, __VA_ARGS__));                          \
        if (end && rest) barrier_store((void *)end, rest);                                         \
        return number;                                                                             \
    }
#define WRAP_INTEGER_PARSER(name)                                                                  \
    WRAP_NUMBER_PARSER(name, (const char *text, char **end, int base), base)
#define WRAP_REAL_PARSER(name) WRAP_NUMBER_PARSER(name, (const char *text, char **end))
WRAP_INTEGER_PARSER(strtol)
WRAP_INTEGER_PARSER(strtoul)
WRAP_INTEGER_PARSER(strtoll)
WRAP_INTEGER_PARSER(strtoull)
WRAP_REAL_PARSER(strtof)
WRAP_REAL_PARSER(strtod)

OBJC_PUBLIC int autumn_gc_setvbuf(FILE *stream, char *buffer, int mode, size_t size) {
    hold_add((uintptr_t)stream, buffer);
    return setvbuf(stream, buffer, mode, size);
}

OBJC_PUBLIC void autumn_gc_setbuffer(FILE *stream, char *buffer, size_t size) {
    hold_add((uintptr_t)stream, buffer);
    setbuffer(stream, buffer, size);
}

OBJC_PUBLIC void autumn_gc_setbuf(FILE *stream, char *buffer) {
    autumn_gc_setbuffer(stream, buffer, BUFSIZ);
}

OBJC_PUBLIC FILE *autumn_gc_fmemopen(void *buffer, size_t size, const char *mode) {
    FILE *stream = fmemopen(buffer, size, mode);
    if (stream) hold_add((uintptr_t)stream, buffer);
    return stream;
}

// Another stream may have the address as soon as this one is closed, so the holds are taken first.
OBJC_PUBLIC int autumn_gc_fclose(FILE *stream) {
    void *held = hold_take((uintptr_t)stream, NULL);
    if (!held) return fclose(stream);
    int result = autumn_gc_fclose(stream);
    autumn_gc_release(held);
    return result;
}

OBJC_PUBLIC int autumn_gc_putenv(char *assignment) {
    autumn_gc_retain(assignment);
    return putenv(assignment);
}

#ifdef __GLIBC__
OBJC_PUBLIC int autumn_gc_on_exit(void (*function)(int, void *), void *argument) {
    autumn_gc_retain(argument);
    return on_exit(function, argument);
}
#endif
