// A walk steps from frame to frame by rules, which are kept for each return address. It reads no
// word that it has not found to be readable, so wrong tables can only spoil a backtrace. The
// system's unwinder gives no such promise, and is never asked to walk.
//
// Each step of a walk has to wait for the one before. So a thread remembers the shapes of its
// recent walks, and first reads the words that one of those read, all at once. If some walk found
// the same words in the same places, then a new one would take the same steps. Until a shape has
// been seen with other words than its first, those need only be compared, and not looked up.
#include "inspect/history/backtrace.h"

#include "collector/mutator.h"
#include "inspect/history/call_chains.h"
#include "inspect/history/frame_rule.h"
#include "inspect/history/word_map.h"
#include "os/system.h"

#include <pthread.h>
#include <unistd.h>

enum {
    MOST_STEPS = LONGEST_CHAIN + 16, // Some frames are the runtime's.
    SHAPE_COUNT = 256,
    MOST_SIGHTINGS = 1 << 20,
    WORD = sizeof(uintptr_t),
};

// Counted in words from the record at which the walk started.
typedef uint16_t Distance;

// A word that the walk used as an address in the stack, such as a saved frame pointer.
typedef struct {
    Distance place, target;
} Link;

typedef struct {
    const uintptr_t *start; // NULL if the shape is of no use.
    uint64_t hash;          // Of the distances.
    uint32_t sole_chain;    // That of `first_words`, or zero once there have been others.
    uint8_t return_count, link_count;
    Distance returns[MOST_STEPS];
    uintptr_t first_words[MOST_STEPS];
    Link links[MOST_STEPS];
} Shape;

typedef struct {
    Stack stack;
    bool is_busy;
    Shape shapes[SHAPE_COUNT];
} Walker;

typedef struct {
    const uintptr_t *start;
    size_t room;             // The bytes from there on that are readable, and fit a Distance.
    uintptr_t readable_page; // Beyond those.
    bool has_shape;
    Shape *shape;
} Walk;

INTERNAL const char __ehdr_start[], _etext[]; // The linker puts these around the library's code.

static size_t wanted_depth;
static uint64_t factors[2 * MOST_STEPS];
static WordMap rules;
static WordMap sightings; // From the hash of a shape and of its return addresses, to a chain.
static pthread_key_t exit_key;
static _Thread_local Walker *this_walker;

static size_t walker_size(void) { return round_up(sizeof(Walker), getpagesize()); }

static void drop_walker(void *walker) {
    this_walker = NULL;
    system_unmap(walker, walker_size());
}

void backtraces_start(size_t depth) {
    wanted_depth = depth;
    for (uint64_t i = 0, state = 1; i < COUNT_OF(factors); i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        factors[i] = (state ^ state >> 31) | 1;
    }
    if (pthread_key_create(&exit_key, drop_walker) != 0) fatal("no thread-specific key is left");
}

// Asking for the stack's bounds calls malloc, which a signal handler must not.
SLOW_PATH static Walker *make_walker(void) {
    KEEP_ERRNO;
    Walker *walker = first_signal_frame ? NULL : system_map(walker_size(), getpagesize());
    if (!walker) return NULL;
    walker->stack = this_mutator ? this_mutator->whole_stack : own_stack();
    pthread_setspecific(exit_key, walker);
    return this_walker = walker;
}

static void remember(WordMap *map, uint64_t key, uint64_t value) {
    lock(&chains_lock);
    if (key && word_map_count(map) < MOST_SIGHTINGS) word_map_add(map, key, value);
    unlock(&chains_lock);
}

SLOW_PATH static FrameRule learn_rule(uintptr_t return_address) {
    KEEP_ERRNO;
    FrameRule rule = frame_rule_at(return_address);
    remember(&rules, return_address, rule.whole);
    return rule;
}

// A coroutine's stack, or a signal's, has bounds that only its maker knows.
SLOW_PATH static bool may_read_elsewhere(Walk *walk, uintptr_t place) {
    uintptr_t page = place & -(uintptr_t)getpagesize();
    walk->has_shape = false;
    if (place % WORD || !page) return false;
    if (page != walk->readable_page && !system_is_readable((const void *)place)) return false;
    walk->readable_page = page;
    return true;
}

FAST_PATH bool is_near(const Walk *walk, uintptr_t place) {
    return LIKELY(place - (uintptr_t)walk->start < walk->room && place % WORD == 0);
}

FAST_PATH bool may_read(Walk *walk, uintptr_t place) {
    return is_near(walk, place) || may_read_elsewhere(walk, place);
}

FAST_PATH Distance distance_to(const Walk *walk, uintptr_t place) {
    return (place - (uintptr_t)walk->start) / WORD;
}

// Replaces a place with the address that it holds.
FAST_PATH bool follow_link(Walk *walk, uintptr_t *place) {
    if (!may_read(walk, *place)) return false;
    uintptr_t target = *(const uintptr_t *)*place;
    Shape *shape = walk->shape;
    if (is_near(walk, target) && shape->link_count < COUNT_OF(shape->links))
        shape->links[shape->link_count++] =
            (Link){distance_to(walk, *place), distance_to(walk, target)};
    else
        walk->has_shape = false;
    *place = target;
    return true;
}

FAST_PATH bool is_in_runtime(uintptr_t address) {
    return address - (uintptr_t)__ehdr_start < (uintptr_t)(_etext - __ehdr_start);
}

// The frame pointer is known by its place, and is read only if a frame needs it.
FAST_PATH size_t take_steps(Walk *walk, const FrameRecord *record, uintptr_t *addresses) {
    uintptr_t top = (uintptr_t)(record + 1), frame_pointer = (uintptr_t)&record->frame_pointer;
    uintptr_t place = (uintptr_t)&record->return_address;
    size_t count = 0, steps = 0;
    for (FrameRule rule = {0}; may_read(walk, place);) {
        // Adding one makes the address of an interruption read like that of a return.
        uintptr_t address =
            cpu_without_signature(*(const uintptr_t *)place) + !!(rule.flags & RULE_IS_SIGNAL);
        walk->shape->returns[steps++] = distance_to(walk, place);
        addresses[count] = address;
        count += address && !is_in_runtime(address);
        if (count == wanted_depth || steps == MOST_STEPS || !address) break;
        rule.whole = word_map_get(&rules, address);
        if (UNLIKELY(!rule.whole)) rule = learn_rule(address);
        if (UNLIKELY(!(rule.flags & RULE_STEPS))) break;
        uintptr_t base = top;
        if (rule.flags & RULE_FROM_FRAME_POINTER &&
            !follow_link(walk, (base = frame_pointer, &base)))
            break;
        top = base + rule.top;
        if (UNLIKELY(rule.flags & RULE_LOADS_TOP) && !follow_link(walk, &top)) break;
        if (rule.flags & RULE_SAVES_FRAME_POINTER)
            frame_pointer = (rule.flags & RULE_FRAME_POINTER_BY_BASE ? base : top) +
                            rule.frame_pointer_word * WORD;
        place = (rule.flags & RULE_RETURN_BY_BASE ? base : top) + rule.return_word * WORD;
    }
    walk->shape->return_count = steps;
    return count;
}

static uint64_t hash_shape(const Shape *shape) {
    uint64_t hash = shape->return_count;
    for (size_t i = 0; i < shape->return_count; i++) hash += shape->returns[i] * factors[i];
    for (size_t i = 0; i < shape->link_count; i++)
        hash += ((uint64_t)shape->links[i].place << 16 | shape->links[i].target) *
                factors[MOST_STEPS + i];
    return (hash ^ hash >> 32) * factors[0];
}

FAST_PATH uint64_t hash_sighting(const Shape *shape) {
    uint64_t hash = shape->hash;
#pragma clang loop vectorize(disable) unroll_count(4)
    for (size_t i = 0; i < shape->return_count; i++)
        hash += shape->start[shape->returns[i]] * factors[i];
    return hash;
}

FAST_PATH bool has_first_words(const Shape *shape) {
#pragma clang loop unroll(disable)
    for (size_t i = 0; i < shape->return_count; i++)
        if (shape->start[shape->returns[i]] != shape->first_words[i]) return false;
    return true;
}

FAST_PATH bool links_hold(const Shape *shape) {
#pragma clang loop unroll(disable)
    for (const Link *link = shape->links; link < shape->links + shape->link_count; link++)
        if (shape->start[link->place] != (uintptr_t)&shape->start[link->target]) return false;
    return true;
}

SLOW_PATH static uint32_t walk_anew(const Walker *walker, const FrameRecord *record, Shape *shape) {
    size_t room = stack_holds(walker->stack, record) ? walker->stack.top - (const char *)record : 0;
    Walk walk = {(const uintptr_t *)record, smaller(room, (UINT16_MAX + 1) * WORD), 0, true, shape};
    uintptr_t addresses[LONGEST_CHAIN];
    shape->link_count = 0;
    size_t count = take_steps(&walk, record, addresses);
    shape->start = walk.has_shape ? walk.start : NULL;
    if (!walk.has_shape) return chain_intern(addresses, count);
    shape->hash = hash_shape(shape);
    uint64_t sighting = hash_sighting(shape);
    uint32_t chain = word_map_get(&sightings, sighting);
    if (!chain && (chain = chain_intern(addresses, count))) remember(&sightings, sighting, chain);
    for (size_t i = 0; i < shape->return_count; i++)
        shape->first_words[i] = shape->start[shape->returns[i]];
    return shape->sole_chain = chain;
}

FAST_PATH void set_busy(Walker *walker, bool is_busy) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    walker->is_busy = is_busy;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

// The walker is busy, and is not afterwards.
SLOW_PATH static uint32_t find_chain(Walker *walker, const FrameRecord *record, Shape *shape,
                                     bool shape_fits) {
    shape->sole_chain = 0;
    uint32_t chain = LIKELY(shape_fits) ? word_map_get(&sightings, hash_sighting(shape)) : 0;
    if (UNLIKELY(!chain)) chain = walk_anew(walker, record, shape);
    set_busy(walker, false);
    return chain;
}

SLOW_PATH static uint32_t first_backtrace(const FrameRecord *record, uintptr_t hint) {
    return make_walker() ? backtrace_from(record, hint) : 0;
}

// It makes only tail calls, and so saves no register.
SLOW_PATH uint32_t backtrace_from(const FrameRecord *record, uintptr_t hint) {
    Walker *walker = this_walker;
    if (UNLIKELY(!walker)) return first_backtrace(record, hint);
    if (UNLIKELY(walker->is_busy)) return 0;
    set_busy(walker, true);
    Shape *shape = &walker->shapes[hash_address((uintptr_t)record ^ hint) % SHAPE_COUNT];
    bool shape_fits = shape->start == (const uintptr_t *)record && links_hold(shape);
    uint32_t chain = shape->sole_chain;
    if (!shape_fits || !chain || !has_first_words(shape))
        return find_chain(walker, record, shape, shape_fits);
    set_busy(walker, false);
    return chain;
}

#if CPU_IS_AARCH64
SLOW_PATH __attribute__((disable_tail_calls)) uint32_t backtrace_from_bare_frame(uintptr_t hint) {
    return backtrace_from(__builtin_frame_address(0), hint);
}
#endif
