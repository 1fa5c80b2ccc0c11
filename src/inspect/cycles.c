#include "inspect/cycles.h"

#include "collector/collector.h"
#include "inspect/garbage.h"
#include "objects/arc.h"
#include "objects/blocks.h"
#include "objects/early_end.h"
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
    struct stat status;
    if (!fault && fstat(freeze.file, &status) == 0 && status.st_size) {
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
    for (const Step *step = plan->steps; step < plan->end; step++) {
        if (!step->object || step->is_only_checked) continue;
        count_retain(step->object);
        if (header_has(step->object, SHARED_HAS_WEAK)) weak_clear(step->object);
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

// Returns whether the object has died. One at which a cycle is broken stays held.
static bool take_step(Step *step, bool *is_as_planned) {
    AT_SCOPE_END(pop_pool) void *pool = objc_autoreleasePoolPush();
    size_t others = count_get(step->object) - 1;
    // Whatever a -dealloc has kept may lead to the rest, so from here on only counts decide.
    if (others > step->references && SAFEGUARD("spare what is kept")) *is_as_planned = false;
    if (step->is_only_checked) return step->object = nil, false;
    if (others && step->references && *is_as_planned) return break_cycle_at(step->object), true;
    let_go(exchange(&step->object, nil));
    return !others;
}

static size_t free_group(Step *group, const Step *end) {
    size_t freed = 0;
    bool is_as_planned = true;
    for (Step *step = group; step < end; step++) freed += take_step(step, &is_as_planned);
    for (const Step *step = group; step < end; step++) {
        // A -dealloc may have left its object in place, as Foundation's zombies do.
        if (!step->object || header_has(step->object, SHARED_DEALLOCATING)) continue;
        if (count_get(step->object) > 1 && class_is(step->object->isa, CLASS_ANSWERS_AS_NIL))
            report("resurrection: a -dealloc has kept a member of its cycle, which holds or is the "
                   "deallocated object at %p; that answers messages as nil does",
                   (void *)step->object);
        let_go(step->object);
    }
    return freed;
}

static Mutex planning;

static void reset_after_fork(void) { planning = (Mutex){0}; }

const char *cycles_collect(const void *function, size_t *freed) {
    KEEP_ERRNO;
    AT_SCOPE_END(drop_plan) Plan plan = {0};
    mutex_lock(&planning);
    weak_watch_loads();
    const char *fault = make_plan(&plan, function);
    secure(&plan);
    mutex_unlock(&planning);
    for (Step *group = plan.steps, *end; group < plan.end; group = end) {
        end = end_of_group(&plan, group);
        if (group->object) *freed += free_group(group, end);
    }
    return fault;
}

size_t autumn_collect_cycles(void) {
    size_t freed = 0;
    const char *fault =
        collector_is_on() ? NULL : cycles_collect((const void *)autumn_collect_cycles, &freed);
    if (fault) inform("cannot collect cycles: %s", fault);
    return freed;
}

AT_START(LAYER_INSPECT) void prepare_cycles_for_fork(void) {
    pthread_atfork(NULL, NULL, reset_after_fork);
}
