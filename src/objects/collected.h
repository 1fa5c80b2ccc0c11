// Objects in a collected process. Every class is uncounted there, and the heap's address map knows
// no collected block, so the counting code passes over them.
#pragma once

#include "collector/collector.h"
#include "collector/units.h"
#include "heap/heap.h"
#include "runtime/class.h"

static inline bool is_collected(id object) {
    return !is_tagged(object) && block_around((uintptr_t)object);
}

// As opposed to an object that was constructed in a block of the program's.
static inline bool is_collected_instance(id object) {
    return is_collected(object) && block_around((uintptr_t)object) == (uintptr_t)object &&
           unit_of((uintptr_t)object)->kind == KIND_OBJECT;
}

// Nil unless the class has had an instance before, and the thread has a block at hand. The size is
// a whole number of words, and the class needs no more than the heap's alignment.
FAST_PATH id collected_take_from(Runs *runs, Class cls, size_t size) {
    const ClassState *state = load_acquire(&cls->state);
    size_t size_class = size / HEAP_GRANULE + 1, stride = size_class * HEAP_GRANULE;
    if (UNLIKELY(!state || size_class > LINEAR_CLASSES) || thread_needs_attention()) return nil;
    uint32_t skipped = load_relaxed(&state->skipped_words);
    Run *run = &runs->of[KIND_OBJECT][size_class];
    if (UNLIKELY(!skipped || !run->free)) return nil;
    id object = run_take_dirty(run, stride);
    heap_zero_after_first_word(object, stride - sizeof(id));
    ((uintptr_t *)((char *)object + stride))[-1] = skipped;
    object->isa = cls;
    return object;
}

FAST_PATH id collected_take_cached(Class cls, size_t size) {
    return collected_take_from(autumn_gc_status.runs, cls, size);
}

// Zeroed, with its class set. Nil if memory is exhausted.
id collected_allocate(Class cls, size_t size);
// Has the object finalized, if it is collected.
void collected_watch(id object);
// After the object has been given another class.
void collected_note_class(id object);

// In either kind of process, with the barrier if it is needed.
id store_unretained(id *slot, id value);
void *move_bytes(void *destination, const void *source, size_t size);

id collected_store_weak(id *slot, id object);
id collected_load_weak(id *slot);

void collected_associate(id object, const void *key, id value);
id collected_association(id object, const void *key);

CollectorCallbacks collected_callbacks(void);
