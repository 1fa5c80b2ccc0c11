#include "objects/counts.h"

#include "objects/observer.h"
#include "objects/weak.h"
#include "os/system.h"

// The shared count has 27 bits. Before it fills, part of it moves to a table, a portion at a time.
#ifdef AUTUMN_CHECKED
enum { PORTION = 1 << 16 };
#else
enum { PORTION = 1 << 25 };
#endif
static const uint32_t SPILL_AT = 2U * PORTION * SHARED_ONE;

Lock spill_lock;
static Table spilled_portions;

static uintptr_t portions_of(id object, uint32_t shared) {
    return shared & SHARED_SPILLED ? (uintptr_t)table_get(&spilled_portions, object) : 0;
}

static void set_portions(id object, uintptr_t portions) {
    TableEntry *entry = table_find(&spilled_portions, object);
    if (entry) table_remove(&spilled_portions, entry);
    if (portions) table_add(&spilled_portions, (uintptr_t)object, (void *)portions);
}

// Moves a portion out if the shared count is too high, or back in if it is zero.
SLOW_PATH static void rebalance(id object) {
    lock(&spill_lock);
    uint32_t *place = &header_of(object)->shared, shared = load_relaxed(place);
    for (;;) {
        uintptr_t portions = portions_of(object, shared);
        int moved = shared >= SPILL_AT ? 1 : shared < SHARED_ONE && portions ? -1 : 0;
        if (!moved) break;
        portions += moved;
        uint32_t wanted = (shared - moved * PORTION * SHARED_ONE) & ~SHARED_SPILLED;
        if (!compare_and_swap(place, &shared, wanted | (portions ? SHARED_SPILLED : 0))) continue;
        set_portions(object, portions);
        break;
    }
    unlock(&spill_lock);
}

static _Noreturn void used_after_free(id object, const char *use) {
    observe_use_when_freed(object, use);
    fatal("%s of the %s at %p, which is already deallocated", use, object_getClassName(object),
          (void *)object);
}

SLOW_PATH static id finish_unusual_retain(id object, uint32_t before) {
    if (before & SHARED_FREED) used_after_free(object, "retain");
    rebalance(object);
    return object;
}

id count_retain_shared(id object) {
    uint32_t before = fetch_add(&header_of(object)->shared, SHARED_ONE);
    return UNLIKELY(before & SHARED_FREED || before >= SPILL_AT)
               ? finish_unusual_retain(object, before)
               : object;
}

SLOW_PATH static id retain_while_suspended(id object) {
    bias_count_slow_operation();
    return count_retain_shared(object);
}

id count_retain_slow(id object) {
    return LIKELY(bias_is_active(this_local)) ? count_retain_shared(object)
                                              : retain_while_suspended(object);
}

bool count_retain_unless_dying(id object) {
    uint32_t *place = &header_of(object)->shared, shared = load_relaxed(place);
    do {
        if (shared & SHARED_DEALLOCATING && SAFEGUARD("refuse a dying object")) return false;
    } while (!compare_and_swap(place, &shared, shared + SHARED_ONE));
    if (UNLIKELY(shared >= SPILL_AT)) rebalance(object);
    return true;
}

uint32_t unreachable_shared;

AT_START(LAYER_OBJECTS) void swap_last_releases_without_a_fence(void) {
    if (!system_has_fence()) unreachable_shared = UINT32_MAX;
}

void count_allow_unannounced_retains(void) {
    static bool is_allowed;
    if (load_acquire(&is_allowed) || !system_has_fence() || !SAFEGUARD("announce retains")) return;
    store_relaxed(&unreachable_shared, UINT32_MAX);
    locals_synchronise();
    store_release(&is_allowed, true);
}

// With no weak references, no other thread can reach the object, not even its owner.
static bool store_last_release(Local *me, id object, Header dying) {
    busy_begin(me, object);
    bool is_unreachable = !load_relaxed(&unreachable_shared);
    if (is_unreachable) {
        PROBE("count: found the last reference");
        store_relaxed(&header_of(object)->both, dying.both);
    }
    busy_end(me);
    return is_unreachable;
}

static void over_released(id object, uint32_t shared) {
    if (shared & SHARED_FREED) used_after_free(object, "over-release");
    report("over-release of the %s at %p, which is being deallocated; the release is ignored",
           object_getClassName(object), (void *)object);
}

typedef enum { DROPPED, DROPPED_LAST, TRY_AGAIN } Attempt;

// Both halves are read at once: separate reads could each see a zero that never coincided.
static Attempt try_release(Local *me, id object, Header seen) {
    Header *header = header_of(object);
    if (seen.shared >= SHARED_ONE)
        return count_release_shared(object, seen.shared) ? DROPPED : TRY_AGAIN;
    if (UNLIKELY(seen.shared & SHARED_SPILLED)) return rebalance(object), TRY_AGAIN;
    if (UNLIKELY(seen.shared & SHARED_DEALLOCATING))
        return over_released(object, seen.shared), DROPPED;

    bool is_last = !(seen.local & LOCAL_COUNT_MASK), has_weak = seen.shared & SHARED_HAS_WEAK;
    Header dying = {{0, seen.shared | SHARED_DEALLOCATING}};
    if (is_last && (!has_weak || !SAFEGUARD("race weak loads")) &&
        store_last_release(me, object, dying))
        return DROPPED_LAST;
    // The owner's plain stores could change the local count, or with a weak load bring it back.
    if ((!is_last || has_weak) && seen.local && (seen.local & TOKEN_MASK) != me->identity)
        return bias_revoke(object), TRY_AGAIN;
    if (is_last) PROBE("count: found the last reference");
    Header wanted = is_last ? dying : (Header){{seen.local - 1, seen.shared}};
    if (!compare_and_swap(&header->both, &seen.both, wanted.both)) return TRY_AGAIN;
    if (is_last && has_weak) weak_clear(object);
    return is_last ? DROPPED_LAST : DROPPED;
}

bool count_release_slow(id object) {
    Local *me = bias_note_slow_path();
    Attempt attempt;
    tell_release(header_of(object));
    while ((attempt = try_release(me, object, header_snapshot(object))) == TRY_AGAIN) continue;
    if (attempt == DROPPED_LAST) tell_acquire(header_of(object));
    return attempt == DROPPED_LAST;
}

static size_t count_in(Header header) {
    if (header.shared & SHARED_DEALLOCATING) return 0;
    return 1 + (size_t)(header.local & LOCAL_COUNT_MASK) + header.shared / SHARED_ONE;
}

size_t count_get(id object) {
    Header header = header_snapshot(object);
    if (LIKELY(!(header.shared & SHARED_SPILLED))) return count_in(header);
    lock(&spill_lock);
    header = header_snapshot(object);
    size_t count = count_in(header) + portions_of(object, header.shared) * PORTION;
    unlock(&spill_lock);
    return count;
}
