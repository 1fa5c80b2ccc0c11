// Objects in a collected process. Every class is uncounted there, and the heap's address map knows
// no collected block, so the counting code passes over them.
#pragma once

#include "collector/collector.h"
#include "collector/units.h"
#include "runtime/class.h"

static inline bool is_collected(id object) {
    return !is_tagged(object) && block_around((uintptr_t)object);
}

// As opposed to an object that was constructed in a block of the program's.
static inline bool is_collected_instance(id object) {
    return is_collected(object) && block_around((uintptr_t)object) == (uintptr_t)object &&
           unit_of((uintptr_t)object)->kind == KIND_OBJECT;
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
