#include "objects/early_end.h"

#include "objects/arc.h"
#include "objects/weak.h"
#include "runtime/callbacks.h"
#include "runtime/methods.h"

#include <objc/objc-arc.h>
#include <pthread.h>

static struct objc_class ended_class;

static unsigned open_count;

// The keys are complements, since they must not pass for references. No lock is taken under this.
static Table awaited;
static size_t awaited_count; // The table's, for reading without the lock.
static Lock awaited_lock;

static void lock_awaited(void) { lock(&awaited_lock); }

static void unlock_awaited(void) {
    store_relaxed(&awaited_count, awaited.count);
    unlock(&awaited_lock);
}

static void stop_unless_open(id object, SEL selector) {
    if (early_end_open_count()) return;
    fatal("-%s was sent to %p, which the cycle collector has deallocated; a -dealloc has kept "
          "something that points to it",
          sel_getName(selector), (void *)object);
}

static void do_nothing(void) {}

static void define_ended_class(void) {
    static struct objc_class meta;
    static struct {
        struct objc_selector selector;
        void *function;
    } methods[] = {
        {{(uintptr_t)"_ARCCompliantRetainRelease", "v16@0:8"}, (void *)do_nothing},
        {{(uintptr_t)"retain", "@16@0:8"}, (void *)objc_retain_fast_np},
        {{(uintptr_t)"release", "Vv16@0:8"}, (void *)objc_release_fast_np},
        {{(uintptr_t)"autorelease", "@16@0:8"}, (void *)objc_autorelease_fast_np},
        {{(uintptr_t)"dealloc", "v16@0:8"}, (void *)object_dispose},
    };
    LOCK_RUNTIME_FOR_SCOPE;
    class_define(&ended_class, &meta, Nil, "deallocated member of a cycle",
                 CLASS_ANNOUNCED | CLASS_LOAD_QUEUED | CLASS_ANSWERS_AS_NIL);
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        method_add(&ended_class, &methods[i].selector, (IMP)methods[i].function);
}

static void start(void) {
    define_ended_class();
    runtime_callbacks.will_answer_as_nil = stop_unless_open;
    pthread_atfork(lock_awaited, unlock_awaited, unlock_awaited);
}

void early_end_open(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    fetch_add(&open_count, 1);
}

void early_end_close(void) { fetch_sub(&open_count, 1); }

unsigned early_end_open_count(void) { return load_acquire(&open_count); }

// The flag keeps its disposal off the fast path.
void early_end_await(id object) {
    fetch_or(&header_of(object)->shared, SHARED_HAS_SIDE);
    lock_awaited();
    table_add(&awaited, ~(uintptr_t)object, &awaited);
    unlock_awaited();
}

// One whose -dealloc has yet to finish stays awaited while others hold it, and so is never freed.
bool early_end_claim(id object) {
    lock_awaited();
    TableEntry *entry = table_find(&awaited, (const void *)~(uintptr_t)object);
    uint32_t shared = load_relaxed(&header_of(object)->shared);
    if (entry && !(shared & SHARED_DEALLOCATING && shared >= SHARED_SPILLED))
        table_remove(&awaited, entry);
    unlock_awaited();
    return !entry;
}

bool early_end_keeps(id object) {
    if (LIKELY(!load_relaxed(&awaited_count))) return false;
    lock_awaited();
    TableEntry *entry = table_find(&awaited, (const void *)~(uintptr_t)object);
    if (entry) {
        table_remove(&awaited, entry);
        // Code that reads its ivars directly must find nothing that dangles.
        memset(object + 1, 0, heap_usable_size(span_at(object)) - sizeof *object);
        store_release(&object->isa, &ended_class);
        fetch_and(&header_of(object)->shared, ~(uint32_t)(SHARED_DEALLOCATING | SHARED_HAS_WEAK));
    }
    unlock_awaited();
    return entry;
}

// A dying object's references must all be in the shared count.
void end_early(id object) {
    bias_remove(object);
    early_end_await(object);
    fetch_or(&header_of(object)->shared, SHARED_DEALLOCATING);
    weak_clear(object);
    deallocate(object);
}
