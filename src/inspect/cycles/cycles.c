#include "inspect/cycles/cycles.h"

#include "collector/collector.h"
#include "inspect/cycles/garbage.h"
#include "inspect/cycles/watchdog.h"
#include "objects/arc.h"
#include "objects/blocks.h"
#include "objects/early_end.h"
#include "objects/guard.h"
#include "objects/weak.h"
#include "os/system.h"

#include <autumn/inspect.h>
#include <objc/objc-arc.h>
#include <pthread.h>

// Of Step. It is a private mapping, so a snapshot that is taken meanwhile finds its objects held.
typedef Array Plan;

static Step *end_of(const Plan *plan) { return (Step *)plan->items + plan->count; }

static Step *end_of_group(const Plan *plan, Step *first) {
    Step *end = first + 1;
    while (end < end_of(plan) && !end->starts_group) end++;
    return end;
}

// A group is dropped from the plan if a weak reference to any member has been loaded. The others
// can no longer be reached, and are retained, which also hides them from the next collection.
static void secure(const Plan *plan) {
    PROBE("cycles: has a plan");
    weak_hold_loads();
    for (Step *group = plan->items, *end; group < end_of(plan); group = end) {
        end = end_of_group(plan, group);
        bool was_loaded = false;
        for (const Step *step = group; step < end; step++)
            was_loaded |= weak_was_loaded(step->object);
        for (Step *step = group; step < end; step++)
            was_loaded ? (void)(step->object = nil) : weak_cut_off(step->object);
    }
    weak_stop_watching();
    FOR_EACH_ITEM(Step, step, plan) {
        if (!step->object || step->action == STEP_CHECKS) continue;
        if (header_has(step->object, SHARED_HAS_WEAK)) weak_clear(step->object);
        step->class_name = object_getClassName(step->object);
        if (step->action == STEP_ENDS) count_retain(step->object);
        if (step->action == STEP_AWAITS) early_end_await(step->object);
        if (step->action == STEP_LEAVES) step->object = nil;
    }
}

static void let_go(id object) {
    if (object->isa == &variable_class)
        variable_release((Variable *)object);
    else if (count_release(object))
        deallocate(object);
}

// A block has to stay whole, since calling it sends no message. Only an association can have put it
// in a cycle with no other kind of member.
static void break_cycle_at(id object) {
    if (object->isa == &variable_class)
        objc_storeStrong((id *)((char *)object + ((Variable *)object)->size) - 1, nil);
    else if (class_is(object->isa, CLASS_BLOCK))
        objc_removeAssociatedObjects(object);
    else
        end_early(object);
}

static void pop_pool(void *const *token) { objc_autoreleasePoolPop(*token); }

static bool has_changed(const Step *step) {
    Guard guard = guard_enter(step->object);
    bool is_other = garbage_fingerprint(step->object) != step->fingerprint;
    guard_leave(guard);
    return is_other;
}

typedef struct {
    size_t breaks;
    bool is_as_planned; // In the present group.
    bool has_left_some, has_survivors;
} Progress;

// Once a -dealloc has kept or changed a member, the rest may be in use, and only counts decide.
// An object that has ended stays held, since what it owned may have an unretained pointer to it.
static void take_step(Step *step, Progress *progress) {
    id object = step->object;
    size_t others = count_get(object) - 1;
    if ((others > step->references && SAFEGUARD("spare what is kept")) ||
        (step->action == STEP_CHECKS && has_changed(step) && SAFEGUARD("spare what has changed")))
        progress->is_as_planned = false;
    if (step->action == STEP_CHECKS) return (void)(step->object = nil);
    AT_SCOPE_END(pop_pool) void *pool = objc_autoreleasePoolPush();
    if (others && progress->is_as_planned) {
        progress->breaks++;
        break_cycle_at(object);
    } else if (others || !is_ordinary_object(object)) {
        let_go(exchange(&step->object, nil));
    } else {
        end_early(object);
    }
}

// Afterwards the plan has only the objects that have ended, and a reference to each.
static void claim_ended(const Plan *plan, Progress *progress) {
    AT_SCOPE_END(pop_pool) void *pool = objc_autoreleasePoolPush();
    FOR_EACH_ITEM(Step, step, plan)
        if (step->object && !is_ordinary_object(step->object)) let_go(exchange(&step->object, nil));
    FOR_EACH_ITEM(Step, step, plan) {
        if (!step->object || early_end_claim(step->object)) continue;
        step->object = nil;
        progress->has_survivors = true;
    }
}

static Progress carry_out(const Plan *plan, bool has_watchdog) {
    Progress progress = {0};
    AT_SCOPE_END(watchdog_stop) Watchdog watchdog = {0};
    if (has_watchdog && plan->count) watchdog_start(&watchdog);
    FOR_EACH_ITEM(Step, step, plan) {
        progress.is_as_planned |= step->starts_group;
        if (!step->object || step->action == STEP_AWAITS) continue;
        if (step->action == STEP_ENDS) watchdog_note_step(&watchdog, step->class_name);
        take_step(step, &progress);
        progress.has_left_some |= !progress.is_as_planned;
    }
    claim_ended(plan, &progress);
    return progress;
}

static Mutex planning;

static void reset_after_fork(void) { planning = (Mutex){0}; }

static const char *search(const void *function, FrozenJob *job, Array *items, size_t item_size) {
    return freeze_for_array((Freeze){function, .must_be_certain = true}, job, items, item_size);
}

static const char *make_secure_plan(Plan *plan, const void *function) {
    mutex_lock(&planning);
    weak_watch_loads();
    const char *fault = search(function, garbage_plan, plan, sizeof(Step));
    secure(plan);
    mutex_unlock(&planning);
    return fault;
}

enum { MOST_ROUNDS = 8 };

typedef struct {
    Plan plans[MOST_ROUNDS];
    size_t rounds;
} Collection;

static bool ended_are_held(const Collection *collection) {
    for (size_t i = 0; i < collection->rounds; i++)
        FOR_EACH_ITEM(const Step, step, &collection->plans[i])
            if (step->object && count_get(step->object) > 1) return true;
    return false;
}

// What has ended, and is still pointed to, is never freed, so that a use of it can be caught. The
// references of another collection would pass for the program's.
static const char *spare_remnants(const Collection *collection, const void *function) {
    AT_SCOPE_END(array_free) Array remnants = {0};
    mutex_lock(&planning);
    bool is_alone = early_end_open_count() == 1;
    const char *fault = search(function, garbage_find_remnants, &remnants, sizeof(Remnant));
    mutex_unlock(&planning);
    AT_SCOPE_END(table_clear) Table by_address = {0};
    FOR_EACH_ITEM(Remnant, remnant, &remnants)
        table_add(&by_address, (uintptr_t)remnant->object, remnant);
    for (size_t i = 0; i < collection->rounds; i++) {
        FOR_EACH_ITEM(Step, step, &collection->plans[i]) {
            const Remnant *remnant = step->object ? table_get(&by_address, step->object) : NULL;
            if (remnant && remnant->is_in_use && is_alone)
                fatal("resurrection of the %s at %p, which the cycle collector has deallocated: a "
                      "-dealloc has kept it, or another member of its cycle",
                      step->class_name, (void *)step->object);
            if (remnant || fault) step->object = nil;
        }
    }
    return fault;
}

static void let_go_of_ended(const Collection *collection) {
    AT_SCOPE_END(pop_pool) void *pool = objc_autoreleasePoolPush();
    for (size_t i = 0; i < collection->rounds; i++)
        FOR_EACH_ITEM(const Step, step, &collection->plans[i])
            if (step->object) let_go(step->object);
}

// If a -dealloc throws, what is left of the plans stays held.
static void close_collection(Collection *collection) {
    for (size_t i = 0; i < collection->rounds; i++) array_free(&collection->plans[i]);
    early_end_close();
}

// What a round has had to leave needs a new plan.
const char *cycles_collect(const void *function, bool has_watchdog, size_t *breaks) {
    KEEP_ERRNO;
    early_end_open();
    AT_SCOPE_END(close_collection) Collection collection = {0};
    const char *fault = NULL;
    bool was_as_planned = true;
    for (bool has_more = true; has_more && !fault && collection.rounds < MOST_ROUNDS;) {
        Plan *plan = &collection.plans[collection.rounds++];
        fault = make_secure_plan(plan, function);
        Progress progress = carry_out(plan, has_watchdog);
        *breaks += progress.breaks;
        has_more = progress.has_left_some;
        was_as_planned &= !has_more && !progress.has_survivors;
    }
    if (!was_as_planned || ended_are_held(&collection)) {
        const char *later_fault = spare_remnants(&collection, function);
        if (later_fault) fault = later_fault;
    }
    let_go_of_ended(&collection);
    return fault;
}

size_t autumn_collect_cycles(void) {
    size_t breaks = 0;
    const char *fault = collector_is_on()
                            ? NULL
                            : cycles_collect((const void *)autumn_collect_cycles, false, &breaks);
    if (fault) inform("cannot collect cycles: %s", fault);
    return breaks;
}

AT_START(LAYER_INSPECT) void prepare_cycles_for_fork(void) {
    pthread_atfork(NULL, NULL, reset_after_fork);
}
