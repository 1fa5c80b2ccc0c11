// Reads the switches of docs/history.md, and connects what they ask for to the layers below.
#include "inspect/history/history.h"

#include "inspect/history/backtrace.h"
#include "inspect/history/balance.h"
#include "inspect/history/birthplaces.h"
#include "inspect/history/call_chains.h"
#include "inspect/history/checker_stacks.h"
#include "inspect/history/zombies.h"
#include "objects/collected.h"
#include "os/switches.h"
#include "os/system.h"
#include "runtime/callbacks.h"

#include <autumn/debug.h>
#include <stdlib.h>

enum { DEFAULT_DEPTH = 16, DEFAULT_ZOMBIE_BYTES = 128 << 20 };

static bool has_backtraces, has_zombies;

static void note_collected_block(void *block) {
    birthplace_set(block, BACKTRACE(unit_of((uintptr_t)block)->stride));
}

static void note_object(id object) {
    uint32_t chain = BACKTRACE(object->isa);
    birthplace_set(object, chain);
    if (UNLIKELY(class_is(object->isa, CLASS_OBSERVED_COUNTS)) && !collector_is_on())
        retains_note_birth(object, chain);
    if (UNLIKELY(has_zombies)) zombies_expect(object);
}

static bool take_over_memory(id object) {
    if (has_zombies && zombies_adopt(object)) return true;
    retains_forget(object);
    return false;
}

static void observe_class(Class cls) {
    class_mark(cls, CLASS_OBSERVED_BIRTHS | (retains_choose(cls) ? CLASS_OBSERVED_COUNTS : 0));
}

// A place inside a block may still have the entry of an earlier one.
static uint32_t birthplace_of_any(const void *address) {
    bool is_block = collector_is_on() ? block_around((uintptr_t)address) == (uintptr_t)address
                                      : heap_block_at(address) == address;
    return is_block ? history_birthplace(address) : 0;
}

size_t autumn_allocation_backtrace(const void *block, void **addresses, size_t capacity) {
    uintptr_t all[LONGEST_CHAIN];
    size_t count = smaller(chain_read(birthplace_of_any(block), all), capacity);
    for (size_t i = 0; i < count; i++) addresses[i] = (void *)all[i];
    return count;
}

static void print_life(Report *report, const void *block) {
    uint32_t death;
    if (zombie_find_death(block, &death))
        death || !collector_is_on() ? report_chain(report, "freed", death)
                                    : (void)fputs("  freed by the collector\n", report->stream);
    report_chain(report, "allocated", birthplace_of_any(block));
    Biography biography;
    if (!retains_copy(block, &biography)) return;
    balance_print(report, &biography, zombie_class_name((id)block));
    biography_free(&biography);
}

void autumn_print_history(const void *block) {
    if (!has_backtraces) return inform("history is off; AUTUMN_BACKTRACES=1 switches it on");
    if (!birthplace_of_any(block)) return inform("%p is not a block with a history", block);
    KEEP_ERRNO;
    Report report;
    report_open(&report);
    fprintf(report.stream, "autumn: the history of %p\n", block);
    print_life(&report, block);
    report_close(&report);
}

// The first line is out already, in case the rest takes long.
static _Noreturn void stop_for_zombie(id object, uint32_t use) {
    Report report;
    uint32_t death;
    report_open(&report);
    report_chain(&report, "used", use);
    if (!zombie_find_death(object, &death))
        fputs("  freed too long ago; a larger AUTUMN_ZOMBIE_MEMORY would show where\n",
              report.stream);
    print_life(&report, object);
    report_close(&report);
    autumn_misuse();
    abort();
}

static void stop_for_message(id object, SEL selector) {
    inform("-[%s %s] was sent to %p, which is already %s", zombie_class_name(object),
           sel_getName(selector), (void *)object, collector_is_on() ? "collected" : "deallocated");
    stop_for_zombie(object, BACKTRACE(0));
}

static void stop_for_use(id object, const char *use) {
    if (!class_is(object->isa, CLASS_ZOMBIE)) return;
    inform("%s of the %s at %p, which is already deallocated", use, zombie_class_name(object),
           (void *)object);
    stop_for_zombie(object, BACKTRACE(0));
}

static size_t read_depth(void) {
    size_t depth = switch_number("AUTUMN_BACKTRACE_DEPTH", DEFAULT_DEPTH);
    if (depth < 1 || depth > LONGEST_CHAIN)
        fatal("AUTUMN_BACKTRACE_DEPTH is %zu; it must be from 1 to %d", depth, LONGEST_CHAIN);
    return depth;
}

static void start_zombies(void) {
    zombies_start(switch_number("AUTUMN_ZOMBIE_MEMORY", DEFAULT_ZOMBIE_BYTES));
    observer.was_used_when_freed = stop_for_use;
    runtime_callbacks.zombie_was_sent = stop_for_message;
}

static void observe_all_classes(void) {
    LOCK_RUNTIME_FOR_SCOPE;
    runtime_callbacks.class_did_link = observe_class;
    for (Class cls = Nil; (cls = class_next(Nil, cls));)
        if (!class_is(cls, CLASS_META)) observe_class(cls);
}

// No class of the program is loaded yet, and the collector has not started.
AT_START(LAYER_INSPECT) void start_history(void) {
    const char *chosen = secure_getenv("AUTUMN_RETAIN_HISTORY");
    bool has_retains = chosen && *chosen;
    has_zombies = switch_flag("AUTUMN_ZOMBIES", false);
    has_backtraces = switch_flag("AUTUMN_BACKTRACES", false) || has_zombies || has_retains;
    if (checker_stacks_start() || has_backtraces) backtraces_start(read_depth());
    if (!has_backtraces) return;
    collector_observer.was_allocated = note_collected_block;
    observer.was_made = note_object;
    if (has_zombies || has_retains) observer.will_be_freed = take_over_memory;
    if (has_zombies) start_zombies();
    if (has_retains) {
        retains_start(chosen);
        balance_start(switch_flag("AUTUMN_RETAIN_DETAILS", false));
    }
    observe_all_classes();
}
