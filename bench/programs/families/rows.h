// What the rows share. They count by hand, so that the compiler adds and removes no call.
#ifndef AUTUMN_BENCH_FAMILY_ROWS_H
#define AUTUMN_BENCH_FAMILY_ROWS_H

#include "../root.h"
#include <objc/objc-arc.h>
#include <stdlib.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))
#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))
_Noreturn void check_failed(const char *file, int line, const char *condition);

typedef struct Row {
    const char *name;
    void (*run)(long size);
    struct Row *next;
} Row;

void add_row(Row *row);

// The harness reads `usual` and `what`, and runs the row with that many and with ten times as many.
// The body sets up, then calls one of the time_ functions once.
#define ROW(name, usual, what)                                                                     \
    static void name(long size);                                                                   \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        static Row row = {#name, name, NULL};                                                      \
        add_row(&row);                                                                             \
    }                                                                                              \
    static void name(long size)

// Each prints the cost of one of the `units` that a pass handles.
void time_passes(long units, void (^pass)(void));
// For a pass that cannot be undone.
void time_once(long units, void (^pass)(void));
// For a function that the runtime lacks.
void time_nothing(void);

// What these make lasts as long as the process.
void *make_array(long count, size_t element_size);
const char **make_names(const char *prefix, long count);
SEL *make_selectors(const char *prefix, long count);
id *make_objects(long count);
Class make_class(Class superclass, const char *name);
Class *make_classes(Class superclass, long count);
// The last of a line of `depth` subclasses.
Class make_descendant(Class ancestor, long depth);
Class root_class(void);

// Methods that take no arguments and return 1 and 2.
#define NUMBER_TYPES "q16@0:8"
extern const IMP give_one, give_two;
void add_methods(Class cls, const SEL *selectors, long count);

static inline long call_imp(IMP imp, id receiver, SEL selector) {
    return ((long (*)(id, SEL))(void *)imp)(receiver, selector);
}

static inline long send(id receiver, SEL selector) {
    return call_imp((IMP)(void *)objc_msgSend, receiver, selector);
}

#endif
