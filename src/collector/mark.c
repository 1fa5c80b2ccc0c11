#include "collector/mark.h"

#include "collector/ephemerons.h"
#include "collector/mutator.h"
#include "collector/settings.h"
#include "collector/worker.h"
#include "os/system.h"

enum {
    // Beyond this the queue overflows into the table of dirty units, which bounds its memory.
    MOST_QUEUED = 2048,
    SLICE_WORDS = 256,
    WORDS_BETWEEN_LOOKS = 4096,
    BATCH_WORDS = 384,
    IS_OBJECT = 1, // In an entry that has a count of words.
};

enum { BUSY, QUIET, CLOSED };
static _Alignas(CACHE_LINE) uint32_t activity = CLOSED;
static uint8_t marked_state;

// Under the packet lock.
static _Alignas(CACHE_LINE) Packets queue;
static unsigned busy_markers;
static bool is_open;
static size_t total_marked;

static void help(void);
static Worker helpers[MOST_MARKERS - 1];

// False if marking is closed.
static bool note_activity(void) {
    uint32_t seen = load_acquire(&activity);
    return seen == BUSY || (seen == QUIET && compare_and_swap(&activity, &seen, BUSY)) ||
           seen == BUSY;
}

void mark_dirty(uintptr_t address) {
    uintptr_t block = block_around(address);
    if (block) store_release(dirty_flag_of(block), 1);
}

// Moves the oldest entries of the stack to the queue.
SLOW_PATH static void share(Packet *stack, size_t count) {
    if (!SAFEGUARD("note activity after sharing")) note_activity();
    PROBE("collector: sharing");
    if (load_relaxed(&queue.length) >= MOST_QUEUED) {
        PROBE("collector: queue overflows");
        for (size_t i = 0; i < count && SAFEGUARD("dirty on overflow"); i++)
            mark_dirty(entry_address(stack->words[i]));
    } else {
        Packet *packet = packet_new();
        memcpy(packet->words, stack->words, (packet->count = count) * sizeof *stack->words);
        lock(&packet_lock);
        packets_push(&queue, packet);
        unlock(&packet_lock);
    }
    // Either the collector finds the work once it expects quiet, or this finds it expecting.
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    if (SAFEGUARD("note activity after sharing")) note_activity();
    memmove(stack->words, stack->words + count, (stack->count -= count) * sizeof *stack->words);
}

// What marking needs at every word, copied so that it can stay in registers. Memory that the
// window gains meanwhile has no white block that a barrier or a round would not find.
typedef struct {
    WindowExtent window;
    Survivors kept;
    Packet *stack;
    size_t count, marked_bytes;
} Tracer;

FAST_PATH Tracer tracer_open(const Marker *marker) {
    return (Tracer){{window.start, load_acquire(&window.size)},
                    survivors,
                    marker->stack,
                    marker->stack->count,
                    0};
}

FAST_PATH void tracer_close(const Tracer *tracer, Marker *marker) {
    marker->stack->count = tracer->count;
    marker->marked_bytes += tracer->marked_bytes;
}

FAST_PATH void tracer_push(Tracer *tracer, uintptr_t entry) {
    if (UNLIKELY(tracer->count == PACKET_CAPACITY)) {
        tracer->stack->count = tracer->count;
        share(tracer->stack, PACKET_CAPACITY / 2);
        tracer->count = tracer->stack->count;
    }
    tracer->stack->words[tracer->count++] = entry;
}

FAST_PATH void trace(Tracer *tracer, uintptr_t block) {
    if (block - tracer->window.start >= tracer->window.size) return;
    uint8_t state = state_around(&block);
    if (!is_white_among(tracer->kept, state)) return;
    const Unit *unit = unit_of(block);
    if (!move_to_start(unit, &block) && !is_shared(load_acquire(state_of(block)))) return;
    size_t stride = unit->stride;
    tracer->marked_bytes += stride;
    bool is_plain = unit->size_class && !load_relaxed(&unit->records);
    if (LIKELY(is_plain && unit->kind != KIND_UNSCANNED && stride <= BATCH_WORDS * sizeof block)) {
        __builtin_prefetch((void *)block);
        tracer_push(tracer,
                    entry_with_words(block, stride) | (unit->kind == KIND_OBJECT ? IS_OBJECT : 0));
    } else if (!is_plain || unit->kind != KIND_UNSCANNED) {
        tracer_push(tracer, block);
    }
    state = marked_state | (state & STATE_DYING);
    block_set_state(unit, block, state);
    if (UNLIKELY(is_young(state))) store_relaxed(young_flag_of(block), tracer->kept.young);
}

// With no branch to mispredict. Returns the new count.
FAST_PATH size_t gather(uintptr_t *found, size_t count, const uintptr_t *slot,
                        const uintptr_t *end) {
#pragma clang loop unroll(disable)
    for (; slot != end; slot++) count += is_in_window(found[count] = load_scanned(slot));
    return count;
}

FAST_PATH void trace_gathered(Tracer *tracer, const uintptr_t *found, size_t count) {
    for (size_t i = 0; i < count; i++) __builtin_prefetch(state_of(found[i]));
    for (size_t i = 0; i < count; i++) trace(tracer, found[i]);
}

// Long stretches of data segments and large blocks hold no pointer. A word that changes meanwhile
// is one that a barrier or a later scan covers, so this need not read each in one piece.
RACES_BY_DESIGN bool line_may_point(const uintptr_t *line) {
    typedef uint8_t Bytes __attribute__((vector_size(16), aligned(8), may_alias));
    const volatile Bytes *part = (const volatile Bytes *)line;
    enum { TAG_BYTES = 0x0101 << WINDOW_TAG_BYTE };
    return TAG_BYTES & bits_of((part[0] == WINDOW_TAG) | (part[1] == WINDOW_TAG) |
                               (part[2] == WINDOW_TAG) | (part[3] == WINDOW_TAG));
}

static void mark_slots(Marker *marker, const uintptr_t *slot, const uintptr_t *end) {
    enum { LINE_WORDS = 8 };
    uintptr_t found[SLICE_WORDS + LINE_WORDS];
    Tracer tracer = tracer_open(marker);
    while (slot < end) {
        size_t count = 0;
        for (; end - slot >= LINE_WORDS && count < SLICE_WORDS; slot += LINE_WORDS)
            if (line_may_point(slot)) count = gather(found, count, slot, slot + LINE_WORDS);
        if (count < SLICE_WORDS) count = gather(found, count, slot, end), slot = end;
        trace_gathered(&tracer, found, count);
    }
    tracer_close(&tracer, marker);
}

void mark_word(Marker *marker, uintptr_t word) {
    Tracer tracer = tracer_open(marker);
    trace(&tracer, word);
    tracer_close(&tracer, marker);
}

void mark_range(Marker *marker, const void *start, size_t size) {
    mark_slots(marker, (const uintptr_t *)round_up((uintptr_t)start, sizeof(uintptr_t)),
               (const uintptr_t *)(((uintptr_t)start + size) & -sizeof(uintptr_t)));
}

void mark_children(Marker *marker, uintptr_t block, uintptr_t except) {
    const Unit *unit = unit_of(block);
    if (unit->kind == KIND_UNSCANNED) return;
    const Ephemerons *ephemerons = ephemerons_of(record_find(block));
    FOR_EACH_WORD(slot, block, block_size(unit) - 1) {
        if (ephemerons_condition(ephemerons, slot).is_dead) continue;
        if (!except || block_around(*slot) != except) mark_word(marker, *slot);
    }
}

// For an entry with no count of words: a block, or the place in a large one where scanning goes on.
// Returns the work done.
SLOW_PATH static size_t scan_slow(Marker *marker, uintptr_t entry) {
    const Unit *unit = unit_of(entry);
    uintptr_t block = entry;
    if (!unit->size_class) unit = unit_of(block = unit->first_block);
    Record *record = load_relaxed(&unit->records) ? record_find(block) : NULL;
    if (record && entry == block) {
        records_mark_dependents(marker, record);
        ephemerons_mark_waiting(marker, record);
    }
    if (unit->kind == KIND_UNSCANNED) return 1;
    const uintptr_t *slot = (const uintptr_t *)entry, *end = block_last_word(unit, block);
    Tracer tracer = tracer_open(marker);
    if (end - slot > SLICE_WORDS && !unit->size_class)
        tracer_push(&tracer, (uintptr_t)(end = slot + SLICE_WORDS));
    size_t work = end - slot;
    for (uint32_t skipped = entry == block ? block_skipped_words(unit, block) : 0;
         skipped && slot < end; skipped >>= 1, slot++)
        if (!(skipped & 1)) trace(&tracer, load_scanned(slot));
    tracer_close(&tracer, marker);
    const Ephemerons *ephemerons = ephemerons_of(record);
    if (UNLIKELY(ephemerons))
        ephemerons_mark(marker, ephemerons, slot, end);
    else
        mark_slots(marker, slot, end);
    return work;
}

// Small blocks are scanned in batches: first all their pointers are gathered, and then all are
// traced. Meanwhile the processor fetches what the next step needs.
static size_t scan_batch(Marker *marker) {
    uintptr_t found[BATCH_WORDS];
    Tracer tracer = tracer_open(marker);
    const uintptr_t *entries = tracer.stack->words;
    size_t top = tracer.count, count = 0, work = 0;
    for (size_t words; tracer.count && (words = entry_words(entries[tracer.count - 1])) &&
                       work + words <= BATCH_WORDS;
         work += words)
        __builtin_prefetch((void *)entry_address(entries[--tracer.count]));
    for (size_t i = tracer.count; i < top; i++) {
        const uintptr_t *slot =
            (const uintptr_t *)entry_address(entries[i] & ~(uintptr_t)IS_OBJECT);
        const uintptr_t *end = slot + entry_words(entries[i]);
        const ObjectTail *tail = (const ObjectTail *)end;
        for (uint32_t skipped = entries[i] & IS_OBJECT ? load_relaxed(&tail->skipped_words) : 0;
             skipped && slot != end; skipped >>= 1, slot++)
            count += is_in_window(found[count] = load_scanned(slot)) & ~skipped;
        count = gather(found, count, slot, end);
    }
    trace_gathered(&tracer, found, count);
    tracer_close(&tracer, marker);
    return work;
}

static void scan_a_while(Marker *marker) {
    Packet *stack = marker->stack;
    if (has_checker()) checker_look_away();
    for (size_t work = 0; stack->count && work < WORDS_BETWEEN_LOOKS;)
        work += entry_words(stack->words[stack->count - 1])
                    ? scan_batch(marker)
                    : scan_slow(marker, stack->words[--stack->count]);
    if (has_checker()) checker_look_back();
}

static void add_to_total(Marker *marker) {
    if (marker->marked_bytes) fetch_add(&total_marked, marker->marked_bytes);
    marker->marked_bytes = 0;
}

// Keeps something in the queue, so that a thread that runs out of memory can always help.
static bool scan_and_share(Marker *marker) {
    enum { REPORTED_BYTES = 64 << 10 };
    scan_a_while(marker);
    if (marker->marked_bytes >= REPORTED_BYTES) add_to_total(marker);
    Packet *stack = marker->stack;
    if (stack->count > 1 && !load_relaxed(&queue.length)) share(stack, stack->count / 2);
    return stack->count;
}

// The marker's stack is empty. Whoever joins must count itself out again.
static bool take_work(Marker *marker, bool joins) {
    if (!load_relaxed(&queue.length)) return false;
    lock(&packet_lock);
    Packet *packet = !joins || is_open ? packets_pop(&queue) : NULL;
    if (packet && joins) store_relaxed(&busy_markers, busy_markers + 1);
    unlock(&packet_lock);
    if (!packet) return false;
    packet_free(marker->stack);
    marker->stack = packet;
    return true;
}

static void count_out(void) {
    lock(&packet_lock);
    store_relaxed(&busy_markers, busy_markers - 1);
    unlock(&packet_lock);
}

void marker_open(Marker *marker) { *marker = (Marker){packet_new(), 0}; }

void marker_close(Marker *marker) {
    mark_hand_over(marker);
    packet_free(marker->stack);
}

bool mark_shade(Marker *marker, uintptr_t word) {
    if (!note_activity()) return false;
    PROBE("collector: shading");
    mark_word(marker, word);
    return true;
}

void mark_queue(Marker *marker, uintptr_t block) {
    Tracer tracer = tracer_open(marker);
    tracer_push(&tracer, block);
    tracer_close(&tracer, marker);
}

void mark_hand_over(Marker *marker) {
    add_to_total(marker);
    if (marker->stack->count) share(marker->stack, marker->stack->count);
}

bool mark_assist(Marker *marker, uint64_t nanoseconds) {
    mark_hand_over(marker);
    if (!take_work(marker, true)) return false;
    uint64_t start = system_nanoseconds();
    while ((scan_and_share(marker) || take_work(marker, false)) &&
           system_nanoseconds() - start < nanoseconds)
        continue;
    mark_hand_over(marker);
    count_out();
    return true;
}

static void help(void) {
    enum { TRIES = 100 };
    Marker marker;
    marker_open(&marker);
    for (unsigned attempt = 0; attempt < TRIES && load_relaxed(&is_open); attempt++)
        if (mark_assist(&marker, UINT64_MAX))
            attempt = 0;
        else
            back_off(attempt);
    marker_close(&marker);
}

static void drain(Marker *marker) {
    enum { TURNS_ALONE = 32, TURNS_BETWEEN_CALLS = 1024 };
    // A program thread that runs a cycle leaves its own core to it.
    size_t markers = this_mutator ? settings.markers_for_program : settings.markers;
    for (size_t turn = 0; scan_and_share(marker) || take_work(marker, false); turn++) {
        if (turn % TURNS_BETWEEN_CALLS != TURNS_ALONE || !is_open) continue;
        for (size_t i = 0; i + 1 < markers; i++) worker_wake(&helpers[i], help, "autumn marker");
    }
}

static void scan_again(void *marker, const Unit *unit, uintptr_t block, uint8_t state) {
    (void)unit;
    if (is_white(state)) return;
    mark_queue(marker, block);
    drain(marker);
}

static bool scan_dirty_units(Marker *marker) {
    uintptr_t start = units_next_flagged(dirty_flag_of, window.start);
    if (!start) return false;
    for (; start; start = units_next_flagged(dirty_flag_of, start + UNIT_SIZE))
        if (exchange(dirty_flag_of(start), 0)) unit_visit_shared(start, scan_again, marker);
    return true;
}

static bool others_are_done(void) {
    lock(&packet_lock);
    bool are_done = !busy_markers && !queue.length;
    unlock(&packet_lock);
    return are_done;
}

void marking_finish(Marker *marker) {
    do {
        for (unsigned attempt = 0; drain(marker), !others_are_done(); attempt++) back_off(attempt);
    } while (scan_dirty_units(marker));
    add_to_total(marker);
}

void marking_begin(void) {
    marked_state = survivors.old;
    store_relaxed(&total_marked, 0);
    store_release(&activity, BUSY);
}

static void set_open(bool opens) {
    lock(&packet_lock);
    store_relaxed(&is_open, opens);
    unlock(&packet_lock);
}

void marking_open(void) { set_open(true); }

void marking_expect_quiet(void) {
    (void)exchange(&activity, QUIET);
    fence_after_swap(); // Pairs with the one in share.
    // Work that was handed over just before would otherwise pass unnoticed.
    if (!others_are_done() || units_next_flagged(dirty_flag_of, window.start)) note_activity();
}

bool marking_was_quiet(void) { return load_acquire(&activity) == QUIET; }

bool marking_close(void) {
    uint32_t expected = QUIET;
    if (!SAFEGUARD("rounds until quiet")) expected = load_acquire(&activity);
    if (!compare_and_swap(&activity, &expected, CLOSED)) return false;
    set_open(false);
    return true;
}

void marking_revive_as(uint8_t flags) { marked_state = survivors.young | flags; }

size_t marked_bytes(void) { return load_relaxed(&total_marked); }

void marking_reset_after_fork(void) {
    for (Packet *packet; (packet = packets_pop(&queue));) packet_free(packet);
    memset(helpers, 0, sizeof helpers);
    busy_markers = 0;
    is_open = false;
    activity = CLOSED;
}
