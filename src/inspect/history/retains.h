// The retains and releases of the chosen classes' instances. An object's history is a tally for
// each distinct backtrace, so it does not grow with the run. The counts stay in the headers.
#pragma once

#include "objects/observer.h"

typedef enum {
    EVENT_ALLOCATED,
    EVENT_RETAINED,
    EVENT_RECEIVED, // The caller took a result back out of the pool.
    EVENT_RELEASED,
    EVENT_AUTORELEASED,
    EVENT_RETURNED,
    EVENT_DRAINED, // A pool made the release that an autorelease had promised.
    EVENT_KIND_COUNT
} EventKind;

typedef struct {
    uint32_t chain, kind;
    uint64_t times;
} Tally;

// A copy, in memory from malloc. The tallies are in the order of their first events.
typedef struct {
    const void *object;
    char *class_name;
    size_t count; // Its retain count, or under the collector its external count.
    size_t tally_count;
    Tally *tallies;
} Biography;

// `names` has commas between them.
void retains_start(const char *names);
// Whether its own name is listed, or a superclass's. Under the runtime lock.
bool retains_choose(Class cls);

// For a counted instance of such a class.
void retains_note_birth(id object, uint32_t chain);
// The first keeps the history, and gives the bytes that it takes. Both take any object.
size_t retains_note_death(id object);
void retains_forget(id object);

// False if the object has none.
bool retains_copy(const void *object, Biography *copy);
// Those of the objects that are alive.
Biography *retains_copy_all(size_t *count);
void biography_free(Biography *biography);

// Calls `visit` with each listed name that no linked class has had.
void retains_visit_unused_names(void (*visit)(const char *name));

// Whether this thread is in a signal handler that came while it was recording.
bool retains_were_interrupted(void);
