#include "inspect/history/balance.h"

#include "collector/collector.h"
#include "inspect/history/call_chains.h"
#include "inspect/history/frame_rule.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_HISTORIES = 10, MOST_FOR_FUNCTION = 8 };

static const struct {
    const char *words;
    int change; // To what the function owns.
} EVENTS[EVENT_KIND_COUNT] = {
    [EVENT_ALLOCATED] = {"allocated", 1},           [EVENT_RETAINED] = {"retained", 1},
    [EVENT_RECEIVED] = {"received as a result", 1}, [EVENT_RELEASED] = {"released", -1},
    [EVENT_AUTORELEASED] = {"autoreleased", -1},    [EVENT_RETURNED] = {"returned", -1},
    [EVENT_DRAINED] = {"released by a pool", 0},
};

typedef struct {
    const Tally *tally;
    uintptr_t function;         // The one that is charged.
    uintptr_t call, outer_call; // The return addresses in it, and in its caller.
    const Tally *first;         // That function's earliest.
    bool is_tail_call;
} Charge;

static bool prints_everything;
static pid_t first_process;

static void add_methods(List *agents, Class cls, const char *const *names) {
    for (; *names; names++)
        for (Class each = cls; each; each = class_getSuperclass(each))
            if (class_respondsToSelector(each, sel_registerName(*names)))
                list_add(agents, class_getMethodImplementation(each, sel_registerName(*names)));
}

// The functions that only count for their callers.
static List find_agents(const char *class_name) {
    static const char *const FUNCTIONS[] = {"CFRetain",         "CFRelease",
                                            "CFAutorelease",    "NSIncrementExtraRefCount",
                                            "NSAllocateObject", "NSDecrementExtraRefCountWasZero"};
    static const char *const ADDING[] = {"addObject:", NULL};
    Class cls = objc_lookUpClass(class_name), pool = objc_lookUpClass("NSAutoreleasePool");
    List agents = {0};
    add_methods(&agents, cls,
                (const char *[]){"retain", "release", "autorelease", "retainWeakReference", NULL});
    add_methods(&agents, object_getClass((id)cls),
                (const char *[]){"alloc", "allocWithZone:", "new", NULL});
    add_methods(&agents, pool, ADDING);
    add_methods(&agents, object_getClass((id)pool), ADDING);
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        list_add(&agents, dlsym(RTLD_DEFAULT, FUNCTIONS[i]));
    return agents;
}

static bool is_agent(const List *agents, uintptr_t function) {
    for (unsigned i = 0; i < agents->count; i++)
        if ((uintptr_t)agents->items[i] == function) return true;
    return false;
}

// The pools' releases are charged to no function.
static Charge charge_for(const Tally *tally, const List *agents) {
    uintptr_t addresses[LONGEST_CHAIN];
    size_t count = tally->kind == EVENT_DRAINED ? 0 : chain_read(tally->chain, addresses), i = 0;
    if (!count) return (Charge){tally, tally->kind != EVENT_DRAINED, 0, 0, tally, false};
    while (i + 1 < count && is_agent(agents, frame_function(addresses[i]))) i++;
    return (Charge){tally,        frame_function(addresses[i]),
                    addresses[i], i + 1 < count ? addresses[i + 1] : 0,
                    tally,        false};
}

// A function that ends by a tail call is gone from that event's backtrace. Its other events show
// that the call which is left was a call of it.
static void undo_tail_calls(Charge *charges) {
    Table callees = {0};
    for (Charge *each = charges; each->tally; each++)
        if (each->outer_call && !table_find(&callees, (const void *)each->outer_call))
            table_add(&callees, each->outer_call, (void *)each->call);
    for (Charge *each = charges; each->tally; each++) {
        uintptr_t inner_call = (uintptr_t)table_get(&callees, (const void *)each->call);
        if (!inner_call || each->tally->kind == EVENT_RECEIVED) continue;
        each->function = frame_function(inner_call);
        each->call = inner_call;
        each->is_tail_call = true;
    }
    table_clear(&callees);
}

static int order(uintptr_t first, uintptr_t second) { return (first > second) - (first < second); }

static int by_function_and_age(const void *first, const void *second) {
    const Charge *one = first, *other = second;
    int result = order((uintptr_t)one->first, (uintptr_t)other->first);
    return result ? result : order((uintptr_t)one->tally, (uintptr_t)other->tally);
}

// Each function's are together, and the functions are in the order of their first events.
static Charge *find_charges(const Biography *biography, const char *class_name) {
    List agents = find_agents(class_name);
    Table firsts = {0};
    Charge *charges = must_allocate((biography->tally_count + 1) * sizeof *charges);
    for (size_t i = 0; i < biography->tally_count; i++)
        charges[i] = charge_for(&biography->tallies[i], &agents);
    undo_tail_calls(charges);
    for (Charge *charge = charges; charge->tally; charge++) {
        const Tally *first = table_get(&firsts, (const void *)charge->function);
        if (first)
            charge->first = first;
        else
            table_add(&firsts, charge->function, (void *)charge->tally);
    }
    table_clear(&firsts);
    free((void *)agents.items);
    qsort(charges, biography->tally_count, sizeof *charges, by_function_and_age);
    return charges;
}

// The charges end with an empty one.
static const Charge *end_of_function(const Charge *start, long *net) {
    const Charge *end = start;
    for (*net = 0; end->first == start->first; end++)
        *net += EVENTS[end->tally->kind].change * (long)end->tally->times;
    return end;
}

static void print_events(Report *report, const Charge *start, const Charge *end) {
    for (const Charge *each = start; each < end; each++) {
        if (each - start == MOST_FOR_FUNCTION && !prints_everything)
            return (void)fprintf(report->stream,
                                 "    and %td more; AUTUMN_RETAIN_DETAILS=1 shows them\n",
                                 end - each);
        char times[32] = "", heading[128];
        if (each->tally->times > 1) snprintf(times, sizeof times, " %lu times", each->tally->times);
        snprintf(heading, sizeof heading, "  %s%s%s", EVENTS[each->tally->kind].words, times,
                 each->is_tail_call ? ", by its last call" : "");
        report_chain(report, heading, each->tally->chain);
    }
}

static void print_unbalanced(Report *report, const Charge *charges) {
    long net;
    for (const Charge *start = charges, *end; start->tally; start = end) {
        end = end_of_function(start, &net);
        if (!start->function || (!net && !prints_everything)) continue;
        fprintf(report->stream, net ? "  %+ld in one function:\n" : "  %ld in one function:\n",
                net);
        print_events(report, start, end);
    }
}

static void print_balanced(Report *report, const Charge *charges) {
    long net;
    for (const Charge *start = charges, *end; start->tally; start = end) {
        end = end_of_function(start, &net);
        if (!start->function || net) continue;
        uint64_t gained = 0;
        for (const Charge *each = start; each < end; each++)
            if (EVENTS[each->tally->kind].change > 0) gained += each->tally->times;
        fprintf(report->stream, "  balanced, +%lu and -%lu\n", gained, gained);
        report_frames(report, &start->call, start->call != 0);
    }
}

static void print_pools(Report *report, const Charge *charges) {
    long pooled = 0, net;
    for (const Charge *each = charges; each->tally; each++) {
        EventKind kind = each->tally->kind;
        if (kind == EVENT_AUTORELEASED || kind == EVENT_RETURNED)
            pooled += (long)each->tally->times;
        if (kind == EVENT_RECEIVED || kind == EVENT_DRAINED) pooled -= (long)each->tally->times;
        if (prints_everything && !each->function && each->tally == each->first) {
            fputs("  0 in pools:\n", report->stream);
            print_events(report, each, end_of_function(each, &net));
        }
    }
    if (pooled > 0)
        fprintf(report->stream, "  %+ld for autoreleases that no pool has made yet\n", pooled);
}

void balance_print(Report *report, const Biography *biography, const char *class_name) {
    Charge *charges = find_charges(biography, class_name);
    print_unbalanced(report, charges);
    print_pools(report, charges);
    if (!prints_everything) print_balanced(report, charges);
    free(charges);
}

static int by_history(const void *first, const void *second) {
    const Biography *one = first, *other = second;
    int result = strcmp(one->class_name, other->class_name);
    if (!result) result = order(one->tally_count, other->tally_count);
    return result ? result : memcmp(one->tallies, other->tallies, one->tally_count * sizeof(Tally));
}

// Objects with the same history.
typedef struct {
    const Biography *first;
    size_t size;
} Group;

static int by_size(const void *first, const void *second) {
    const Group *one = first, *other = second;
    return one->size != other->size ? order(other->size, one->size)
                                    : order((uintptr_t)one->first, (uintptr_t)other->first);
}

static size_t find_groups(Biography *all, size_t count, Group *groups) {
    size_t group_count = 0;
    qsort(all, count, sizeof *all, by_history);
    for (size_t i = 0; i < count; i++) {
        if (!i || by_history(&all[i - 1], &all[i])) groups[group_count++].first = &all[i];
        groups[group_count - 1].size++;
    }
    qsort(groups, group_count, sizeof *groups, by_size);
    return group_count;
}

static void print_group(Report *report, Group group) {
    const Biography *first = group.first;
    fprintf(report->stream, "autumn: the %s at %p is alive at exit, with %s count of %zu",
            first->class_name, first->object, collector_is_on() ? "an external" : "a",
            first->count);
    if (group.size > 1) fprintf(report->stream, "; %zu objects have this history", group.size);
    fputc('\n', report->stream);
    balance_print(report, first, first->class_name);
}

static void complain_of_name(const char *name) {
    inform("AUTUMN_RETAIN_HISTORY names %s, but %s has no such class", name,
           program_invocation_short_name);
}

// A child of fork has its parent's objects, which are no news.
static void print_survivors(void) {
    if (getpid() != first_process) return;
    if (retains_were_interrupted())
        return inform("no retain history: the program exits from a signal that interrupted it");
    retains_visit_unused_names(complain_of_name);
    size_t count;
    Biography *all = retains_copy_all(&count);
    Group *groups = must_allocate((count + 1) * sizeof *groups);
    size_t group_count = find_groups(all, count, groups), left = count;
    Report report;
    report_open(&report);
    for (size_t i = 0; i < group_count && (i < MOST_HISTORIES || prints_everything); i++) {
        print_group(&report, groups[i]);
        left -= groups[i].size;
    }
    if (left)
        fprintf(report.stream, "autumn: %zu more are alive; AUTUMN_RETAIN_DETAILS=1 shows them\n",
                left);
    if (!count)
        fprintf(report.stream, "autumn: no object of a chosen class %s at exit\n",
                collector_is_on() ? "has an external count" : "is alive");
    report_close(&report);
    for (size_t i = 0; i < count; i++) biography_free(&all[i]);
    free(all);
    free(groups);
}

void balance_start(bool is_detailed) {
    prints_everything = is_detailed;
    first_process = getpid();
    atexit(print_survivors);
}
