// Connects this layer to the runtime below it, and to fork.
#include "objects/accessors.h"
#include "objects/blocks.h"
#include "objects/collected.h"
#include "objects/foundation.h"
#include "objects/guard.h"
#include "objects/weak.h"
#include "runtime/callbacks.h"

#include <autumn/gc.h>
#include <objc/objc-arc.h>
#include <pthread.h>

static bool retain_if_counted(id object) {
    if (is_collected(object)) return autumn_gc_retain(object), true;
    if (!is_counted(object)) return false;
    retain(object);
    return true;
}

static void release_thrown(id object) {
    is_collected(object) ? autumn_gc_release(object) : objc_release(object);
}

static void class_will_be_disposed(Class cls) { side_destroy((id)cls); }

// This is the layer's lock order. The runtime's locks, the collector's and the heap's come after
// all of these.
static void before_fork(void) {
    locals_before_fork();
    guards_before_fork();
    weak_before_fork();
    stripes_lock_all(&side_table_locks);
    stripes_lock_all(&struct_locks);
    lock(&spill_lock);
    lock(&trampoline_lock);
}

static void after_fork(bool in_child) {
    unlock(&trampoline_lock);
    unlock(&spill_lock);
    stripes_unlock_all(&struct_locks);
    stripes_unlock_all(&side_table_locks);
    weak_after_fork(in_child);
    guards_after_fork(in_child);
    locals_after_fork(in_child);
}

static void after_fork_in_parent(void) { after_fork(false); }

static void after_fork_in_child(void) { after_fork(true); }

AT_START(LAYER_OBJECTS) void start_objects(void) {
    runtime_callbacks = (RuntimeCallbacks){.retain_if_counted = retain_if_counted,
                                           .release = release_thrown,
                                           .class_will_be_disposed = class_will_be_disposed,
                                           .image_did_load = foundation_adapt,
                                           .class_did_change = collected_note_class};
    collector_callbacks = collected_callbacks();
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}
