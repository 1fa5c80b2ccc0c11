// The collector as a whole. It is off until mode.c finds an image that wants it.
#pragma once

#include "os/base.h"

#include <autumn/gc.h>

// An address in the image that turned it on, or NULL.
INTERNAL const void *collected_image;

FAST_PATH bool collector_is_on(void) { return load_relaxed(&collected_image); }

// What the collector needs from the layers above, which fill this in at start-up.
typedef struct {
    void (*will_start)(const void *image, bool is_dual);
    const char *(*class_name)(void *object);
    bool (*needs_main_thread)(void *object);
    void (*finalize)(void *object);
    void (*discard_exception)(void *exception);
} CollectorCallbacks;
INTERNAL CollectorCallbacks collector_callbacks;

// What history and tracing are told. Each is NULL unless it was set before the collector started.
typedef struct {
    void (*was_allocated)(void *block); // Not for an object, of which its maker tells.
    void (*external_count_changes)(void *block, int change); // Before it does, under no lock.
    // These two are called at the end, perhaps in a signal handler. `start` is by the clock of
    // system_nanoseconds. A local collection has no sizes.
    void (*did_collect)(autumn_gc_collection kind, uint64_t start, size_t before, size_t marked);
    void (*did_stall)(uint64_t start, uint64_t nanoseconds);
} CollectorObserver;
INTERNAL CollectorObserver collector_observer;

// For the sake of the image around that address.
void collector_start(const void *image);

// False if one stays held for milliseconds, as when a signal has interrupted its holder.
bool collector_locks_are_free(void);

// For messages: the name of a live block's class, or else "block".
const char *collector_describe(uintptr_t block);
