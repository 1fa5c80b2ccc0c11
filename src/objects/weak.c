#include "objects/weak.h"

#include "collector/weak_epoch.h"
#include "objects/collected.h"
#include "objects/guard.h"
#include "objects/orders.h"
#include "objects/pool.h"
#include "objects/weak_cell.h"
#include "os/system.h"
#include "runtime/traits.h"

#include <objc/hooks.h>
#include <objc/objc-arc.h>

id (*_objc_weak_load)(id object);

static Stripes cell_locks;
// Readers that were counted before a fork do not exist in the child.
static uint32_t fork_generation;

// While loads are watched, all take the slow path, which notes their objects here. The lock is
// taken only under a cell's. The keys are complements, since they must not pass for references.
static bool is_watching;
static Table loaded;
static Lock loaded_lock;

void weak_before_fork(void) {
    stripes_lock_all(&cell_locks);
    lock(&spare_cells_lock);
}

void weak_after_fork(bool in_child) {
    fork_generation += in_child;
    is_watching &= !in_child;
    unlock(&spare_cells_lock);
    stripes_unlock_all(&cell_locks);
}

// Under its lock.
FAST_PATH void empty(WeakCell *cell) {
    weak_epoch_advance();
    store_relaxed(&cell->token, 0);
    store_relaxed(&cell->object, nil);
}

FAST_PATH void clear(Side *side) {
    WeakCell *cell = side->weak_cell;
    if (!cell) return;
    store_relaxed(&side->weak_cell, NULL);
    Lock *held = stripe_lock(&cell_locks, cell);
    empty(cell);
    unlock(held);
    cell_release(cell);
}

void weak_clear(id object) {
    Side *side = side_find(object);
    if (side) clear(side);
}

void weak_close(Side *side) {
    clear(side);
    if (side->readers_generation != fork_generation) return;
    for (unsigned attempt = 0; load_acquire(&side->weak_readers); attempt++) back_off(attempt);
}

void weak_disown(id object) {
    const Side *side = side_find(object);
    WeakCell *cell = side ? load_acquire(&side->weak_cell) : NULL;
    if (cell) store_relaxed(&cell->token, 0);
}

void weak_watch_loads(void) {
    stripes_lock_all(&cell_locks);
    table_clear(&loaded);
    store_relaxed(&is_watching, true);
    stripes_unlock_all(&cell_locks);
    if (system_has_fence()) locals_synchronise();
}

void weak_hold_loads(void) { stripes_lock_all(&cell_locks); }

bool weak_was_loaded(id object) { return table_find(&loaded, (void *)~(uintptr_t)object); }

void weak_cut_off(id object) {
    const Side *side = header_has(object, SHARED_HAS_WEAK) ? side_find(object) : NULL;
    if (side && side->weak_cell) empty(side->weak_cell);
}

// Release order: the fast path must then find the tokens gone.
void weak_stop_watching(void) {
    table_clear(&loaded);
    store_release(&is_watching, false);
    stripes_unlock_all(&cell_locks);
}

SLOW_PATH static void note_load(id object) {
    lock(&loaded_lock);
    if (!weak_was_loaded(object)) table_add(&loaded, ~(uintptr_t)object, &loaded);
    unlock(&loaded_lock);
}

static bool counts_plainly(id object) { return class_is(object->isa, CLASS_PLAIN_COUNTS); }

BOOL objc_delete_weak_refs(id object) {
    if (!is_counted(object)) return NO;
    if (counts_plainly(object) && !header_has(object, SHARED_DEALLOCATING)) return NO;
    // If the header does not show that the object is dying, a record has to.
    bool needs_record = span_at(object) && !header_has(object, SHARED_DEALLOCATING);
    Side *side = needs_record ? side_make(object) : side_find(object);
    if (!side) return YES;
    weak_close(side);
    // Outside the heap, the next object at this address would inherit the record.
    if (span_at(object))
        side->weak_is_closed = true;
    else
        side_drop_if_unused(object, side);
    return YES;
}

static bool says_it_is_dying(id object) {
    return RESPONDS(object, "retainCount") && !SEND(size_t, object, "retainCount");
}

// A class that counts for itself may also say no because the object is dying, which is no misuse.
static bool class_allows_weak_reference(id object) {
    if (!RESPONDS(object, "allowsWeakReference"))
        return span_at(object) || !says_it_is_dying(object);
    if (SEND(BOOL, object, "allowsWeakReference")) return true;
    if (says_it_is_dying(object)) return false;
    fatal("cannot form a weak reference to the %s at %p: its class refuses them",
          object_getClassName(object), (void *)object);
}

static WeakCell *make_cell(id object, Side *side) {
    Guard guard = guard_enter(object);
    WeakCell *cell = side->weak_cell;
    if (cell) {
        fetch_add(&cell->references, 1);
    } else {
        cell = cell_take(guard.me);
        cell->side = side;
        store_relaxed(&cell->references, 2);
        Lock *held = stripe_lock(&cell_locks, cell);
        store_relaxed(&cell->object, object);
        unlock(held);
        // Under the lock, the object could be merged at this very moment.
        store_relaxed(&cell->token, guard.lock ? 0 : guard.me->identity);
        store_release(&side->weak_cell, cell);
    }
    guard_leave(guard);
    return cell;
}

// What a slot that refers to the object holds. The caller keeps the object's memory in place.
static id reference_to(id object) {
    if (!is_in_memory(object)) return object;
    uint64_t traits = class_traits(object->isa);
    if (traits & CLASS_UNCOUNTED) return object;
    if (traits & CLASS_DIRECT_COUNTS || span_at(object)) {
        if (header_has(object, SHARED_DEALLOCATING)) return nil;
        if (!header_has(object, SHARED_HAS_WEAK))
            fetch_or(&header_of(object)->shared, SHARED_HAS_WEAK | SHARED_HAS_SIDE);
    }
    if (!(traits & CLASS_PLAIN_WEAK) && !class_allows_weak_reference(object)) return nil;
    Side *side = side_make(object);
    if (side->weak_is_closed) return nil;
    tell_release(order_of(object, ORDER_OF_WEAK_SLOTS));
    WeakCell *cell = load_acquire(&side->weak_cell);
    if (!cell) return contents_for(make_cell(object, side));
    fetch_add(&cell->references, 1);
    return contents_for(cell);
}

FAST_PATH void drop(id contents) {
    WeakCell *cell = cell_in(contents);
    if (cell) cell_release(cell);
}

id objc_initWeak(id *slot, id object) {
    if (UNLIKELY(collector_is_on())) return collected_store_weak(slot, object);
    id contents = object ? reference_to(object) : nil;
    store_release(slot, contents);
    return contents ? object : nil;
}

id objc_storeWeak(id *slot, id object) {
    if (UNLIKELY(collector_is_on())) return collected_store_weak(slot, object);
    id contents = reference_to(object);
    drop(exchange(slot, contents));
    return contents ? object : nil;
}

void objc_destroyWeak(id *slot) {
    id contents = *slot;
    *slot = nil;
    if (LIKELY(!collector_is_on())) drop(contents);
}

void objc_moveWeak(id *destination, id *source) { *destination = exchange(source, nil); }

void objc_copyWeak(id *destination, id *source) {
    id object = objc_loadWeakRetained(source);
    objc_initWeak(destination, object);
    release(object);
}

// While the class is asked, the runtime's count keeps the object alive if the class uses it, and
// `weak_readers` keeps the memory in place if it does not.
typedef struct {
    id object;
    Side *side;
    bool holds_count;
    uint32_t generation;
} Asking;

static void stop_asking(const Asking *asking) {
    bool was_last = asking->holds_count && count_release(asking->object);
    if (asking->generation == fork_generation) fetch_sub(&asking->side->weak_readers, 1);
    if (was_last) deallocate(asking->object);
}

static id ask_class_for_reference(Asking from) {
    AT_SCOPE_END(stop_asking) const Asking asking = from;
    id object = asking.object;
    if (RESPONDS(object, "retainWeakReference"))
        return SEND(BOOL, object, "retainWeakReference") ? object : nil;
    if (_objc_weak_load && !counts_plainly(object) && !_objc_weak_load(object)) return nil;
    object = retain(object);
    return load_acquire(&asking.side->weak_cell) ? object : nil;
}

static void count_reader(Side *side) {
    if (side->readers_generation != fork_generation) side->weak_readers = 0;
    side->readers_generation = fork_generation;
    fetch_add(&side->weak_readers, 1);
}

// Called with the cell's lock, which keeps the object's memory in place. Unlocks it.
static id retain_referent(const WeakCell *cell, id object, Lock *held) {
    bool is_plain = class_traits(object->isa) & CLASS_PLAIN_WEAK,
         counts = is_plain || has_header(object);
    PROBE("weak: has read the object");
    if (UNLIKELY(is_watching) && SAFEGUARD("note weak loads")) note_load(object);
    bool lives = !counts || count_retain_unless_dying(object);
    Side *side = cell->side;
    tell_acquire(order_of(object, ORDER_OF_WEAK_SLOTS));
    if (lives && !is_plain) count_reader(side);
    unlock(held);
    if (lives && is_plain) return object;
    object = lives ? ask_class_for_reference((Asking){object, side, counts, fork_generation}) : nil;
    if (!object) weak_epoch_advance(); // It is dying, but its cell may not be cleared yet.
    return object;
}

// Under its lock a cell neither dies nor comes back to life, so if the slot still holds it, it is
// the slot's own. A dead one is taken out of the slot, so that later loads need no lock.
SLOW_PATH static id load_slow(id *slot) {
    bias_note_slow_path();
    for (;;) {
        id contents = load_acquire(slot);
        WeakCell *cell = cell_in(contents);
        if (!cell) return contents;
        PROBE("weak: has read the slot");
        Lock *held = stripe_lock(&cell_locks, cell);
        id object = load_relaxed(&cell->object);
        if (object && (load_acquire(slot) == contents || !SAFEGUARD("check the slot again")))
            return retain_referent(cell, object, held);
        bool took_it_out = !object && compare_and_swap(slot, &contents, nil);
        unlock(held);
        if (took_it_out) return cell_release(cell), nil;
    }
}

// With this thread's token in the cell, no other thread can make the last release while it is busy.
id objc_loadWeakRetained(id *slot) {
    id contents = load_acquire(slot);
    if (UNLIKELY(collector_is_on())) return collected_load_weak(slot);
    const WeakCell *cell = cell_in(contents);
    if (!cell) return contents;
    Local *me = this_local;
    busy_begin(me, ANY_OBJECT);
    if (LIKELY((!load_acquire(&is_watching) || !SAFEGUARD("watch the owner's weak loads")) &&
               load_acquire(&cell->token) == load_relaxed(&me->token) &&
               load_relaxed(slot) == contents)) {
        id object = load_relaxed(&cell->object);
        PROBE("weak: owner has read the object");
        if (LIKELY(class_is(object->isa, CLASS_PLAIN_WEAK) && count_retain_biased(me, object))) {
            busy_end(me);
            return object;
        }
    }
    busy_end(me);
    return load_slow(slot);
}

id objc_loadWeak(id *slot) { return autorelease(objc_loadWeakRetained(slot)); }
