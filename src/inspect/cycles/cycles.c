#include "inspect/cycles/cycles.h"

#include "collector/collector.h"
#include "inspect/cycles/garbage.h"
#include "objects/arc.h"
#include "objects/blocks.h"
#include "objects/early_end.h"
#include "objects/guard.h"
#include "objects/weak.h"
#include "os/system.h"

#include <autumn/inspect.h>
#include <objc/objc-arc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// Its addresses are in a private mapping, so a snapshot that is taken meanwhile finds them held.
typedef struct {
    Step *steps, *end;
} Plan;

static void drop_plan(const Plan *plan) {
    if (plan->steps) munmap(plan->steps, (plan->end - plan->steps) * sizeof(Step));
}

static const char *make_plan(Plan *plan, const void *function) {
    Freeze freeze = {function, memfd_create("autumn cycles", MFD_CLOEXEC), .needs_registers = true};
    if (freeze.file < 0) return strerror(errno);
    const char *fault = freeze_and_run(freeze, garbage_plan);
    struct stat status = {0};
    if (!fault && fstat(freeze.file, &status) != 0) fault = strerror(errno);
    if (!fault && status.st_size) {
        Step *steps = mmap(NULL, status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_POPULATE,
                           freeze.file, 0);
        if (steps == MAP_FAILED)
            fault = strerror(errno);
        else
            *plan = (Plan){steps, steps + status.st_size / sizeof *steps};
    }
    close(freeze.file);
    return fault;
}

static Step *end_of_group(const Plan *plan, Step *first) {
    Step *end = first + 1;
    while (end < plan->end && !end->starts_group) end++;
    return end;
}

// A group is dropped from the plan if a weak reference to any member has been loaded. The others
// can no longer be reached, and are retained, which also hides them from the next collection.
static void secure(const Plan *plan) {
    PROBE("cycles: has a plan");
    weak_hold_loads();
    for (Step *group = plan->steps, *end; group < plan->end; group = end) {
        end = end_of_group(plan, group);
        bool was_loaded = false;
        for (const Step *step = group; step < end; step++)
            was_loaded |= weak_was_loaded(step->object);
        for (Step *step = group; step < end; step++)
            was_loaded ? (void)(step->object = nil) : weak_cut_off(step->object);
    }
    weak_stop_watching();
    for (Step *step = plan->steps; step < plan->end; step++) {
        if (!step->object || step->action == STEP_CHECKS) continue;
        if (header_has(step->object, SHARED_HAS_WEAK)) weak_clear(step->object);
        step->action == STEP_ENDS ? (void)count_retain(step->object) : (void)(step->object = nil);
    }
}

static bool is_ordinary(id object) {
    return object->isa != &variable_class && !class_is(object->isa, CLASS_BLOCK);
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
    bool has_left_some;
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
    } else if (others || !is_ordinary(object)) {
        let_go(exchange(&step->object, nil));
    } else {
        end_early(object);
    }
}

static Progress carry_out(const Plan *plan) {
    Progress progress = {0};
    for (Step *step = plan->steps; step < plan->end; step++) {
        progress.is_as_planned |= step->starts_group;
        if (step->object) take_step(step, &progress);
        progress.has_left_some |= !progress.is_as_planned;
    }
    return progress;
}

static void let_go_of_ended(const Plan *plan, bool expects_no_holder) {
    AT_SCOPE_END(pop_pool) void *pool = objc_autoreleasePoolPush();
    for (const Step *step = plan->steps; step < plan->end; step++) {
        // A -dealloc may have left its object in place, as Foundation's zombies do.
        if (!step->object || header_has(step->object, SHARED_DEALLOCATING)) continue;
        if (expects_no_holder && count_get(step->object) > 1 &&
            class_is(step->object->isa, CLASS_ANSWERS_AS_NIL))
            report("resurrection: a -dealloc has kept a member of its cycle, which holds or is the "
                   "deallocated object at %p; that answers messages as nil does",
                   (void *)step->object);
        let_go(step->object);
    }
}

static Mutex planning;

static void reset_after_fork(void) { planning = (Mutex){0}; }

static const char *make_secure_plan(Plan *plan, const void *function) {
    mutex_lock(&planning);
    weak_watch_loads();
    const char *fault = make_plan(plan, function);
    secure(plan);
    mutex_unlock(&planning);
    return fault;
}

// What a round has had to leave needs a new plan.
const char *cycles_collect(const void *function, size_t *breaks) {
    enum { MOST_ROUNDS = 8 };
    KEEP_ERRNO;
    Plan plans[MOST_ROUNDS] = {0};
    size_t rounds = 0;
    const char *fault = NULL;
    Progress progress = {.has_left_some = true};
    while (progress.has_left_some && rounds < MOST_ROUNDS &&
           !(fault = make_secure_plan(&plans[rounds], function))) {
        progress = carry_out(&plans[rounds++]);
        *breaks += progress.breaks;
    }
    while (rounds--) {
        let_go_of_ended(&plans[rounds], !progress.has_left_some);
        drop_plan(&plans[rounds]);
    }
    return fault;
}

size_t autumn_collect_cycles(void) {
    size_t breaks = 0;
    const char *fault =
        collector_is_on() ? NULL : cycles_collect((const void *)autumn_collect_cycles, &breaks);
    if (fault) inform("cannot collect cycles: %s", fault);
    return breaks;
}

AT_START(LAYER_INSPECT) void prepare_cycles_for_fork(void) {
    pthread_atfork(NULL, NULL, reset_after_fork);
}
