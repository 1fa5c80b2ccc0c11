#include "collector/crossing.h"

#include "collector/allocate.h"
#include "collector/barrier.h"
#include "collector/handshake.h"
#include "collector/statistics.h"
#include "os/system.h"

// How much of what an argument points to is protected while foreign code may move it.
enum { BLOCK_REACH = 4096, STACK_REACH = 256 };

SLOW_PATH static void wait_until_released(Mutator *me) {
    uint64_t start = system_nanoseconds();
    uint8_t away = PLACE_AWAY;
    for (unsigned attempt = 0; !compare_and_swap(&autumn_gc_status.place, &away, PLACE_RUNNING);
         attempt++, away = PLACE_AWAY)
        back_off(attempt);
    stall_add_wait(me, system_nanoseconds() - start);
}

void crossing_come_back(Mutator *me) {
    uint8_t place = PLACE_AWAY;
    if (!compare_and_swap(&autumn_gc_status.place, &place, PLACE_RUNNING) && place == PLACE_SEIZED)
        wait_until_released(me);
}

FAST_PATH void set_stack_bottom(Mutator *me, char *bottom) {
    if (UNLIKELY(me->elsewhere.top))
        me->elsewhere.bottom = bottom;
    else if (LIKELY(stack_holds(me->whole_stack, bottom)))
        me->home.bottom = bottom;
    else
        fatal("thread %d runs collected code at %p, on a stack that it did not enter by a call",
              me->thread_id, (void *)bottom);
}

SLOW_PATH static void call_below(void (*action)(Mutator *)) {
    set_stack_bottom(this_mutator, __builtin_frame_address(0));
    action(this_mutator);
}

SLOW_PATH void with_stack_bounds(void (*action)(Mutator *)) {
    __builtin_unwind_init(); // Puts every callee-saved register in this frame.
    call_below(action);
    __asm__ volatile(""); // A tail call would take them out again.
}

static void answer_and_time(Mutator *me) {
    KEEP_ERRNO;
    STALL_FOR_SCOPE(me);
    handshake_answer(me);
}

FAST_PATH bool must_answer(const Mutator *me) {
    return UNLIKELY(load_acquire(&autumn_gc_status.is_asked)) && !me->is_in_handler;
}

void autumn_gc_answer(void) {
    if (must_answer(this_mutator)) with_stack_bounds(answer_and_time);
}

bool autumn_gc_answer_at_entry(void) {
    if (load_relaxed(&autumn_gc_status.place) != PLACE_RUNNING) return true;
    if (must_answer(this_mutator)) with_stack_bounds(answer_and_time);
    return false;
}

// A stack other than the thread's own may be suspended now, and is shared memory from then on.
FAST_PATH void go_away(Mutator *me, char *bottom) {
    set_stack_bottom(me, bottom);
    if (must_answer(me)) answer_and_time(me);
    if (UNLIKELY(me->elsewhere.top)) autumn_gc_did_write(bottom, me->elsewhere.top - bottom);
    store_release(&autumn_gc_status.place, PLACE_AWAY);
}

void autumn_gc_note_place(Crossing *crossing) {
    crossing->stack_top = this_mutator->elsewhere.top;
    crossing->is_in_handler = this_mutator->is_in_handler;
}

void autumn_gc_resume(const Crossing *crossing) {
    Mutator *me = this_mutator ? this_mutator : mutator_register(); // A coroutine has moved.
    crossing_come_back(me);
    me->elsewhere.top = crossing->stack_top;
    me->is_in_handler = crossing->is_in_handler;
}

SLOW_PATH static void call_away(void (*action)(void *), void *context) {
    AT_SCOPE_END(autumn_gc_resume) Crossing crossing;
    autumn_gc_note_place(&crossing);
    go_away(this_mutator, __builtin_frame_address(0));
    action(context);
}

SLOW_PATH void while_away(void (*action)(void *), void *context) {
    if (load_relaxed(&autumn_gc_status.place) != PLACE_RUNNING || this_mutator->is_in_handler)
        return action(context);
    __builtin_unwind_init();
    call_away(action, context);
    __asm__ volatile("");
}

void *crossing_copy_pointers(const void *start, size_t size) {
    size_t count = 0;
    FOR_EACH_WORD(slot, start, size) count += is_in_window(load_relaxed(slot));
    if (!count) return NULL;
    // The first word is the caller's.
    uintptr_t *copy = allocate_or_stop((count + 1) * sizeof *copy, KIND_SCANNED), *next = copy + 1;
    FOR_EACH_WORD(slot, start, size) {
        uintptr_t word = load_relaxed(slot);
        if (is_in_window(word) && next <= copy + count) *next++ = word;
    }
    autumn_gc_did_write(copy + 1, count * sizeof *copy);
    return copy;
}

typedef struct {
    char *start;
    size_t size;
    uintptr_t larger_block; // Zero unless the reach covers only part of a block.
} Reach;

static Reach reach_of(const Mutator *me, uintptr_t argument) {
    char *start = (char *)argument;
    if (stack_holds(me->home, start)) {
        return (Reach){start, smaller(me->home.top - start, STACK_REACH), 0};
    }
    uintptr_t block = block_around(argument);
    if (!block || unit_of(block)->kind == KIND_UNSCANNED) return (Reach){0};
    size_t size = block_size(unit_of(block)), left = block + size - argument;
    if (size <= BLOCK_REACH) return (Reach){(char *)block, size, 0};
    return (Reach){start, smaller(left, BLOCK_REACH), block};
}

// An unscanned block keeps nothing alive, but it is no more private than the callee's own memory.
SLOW_PATH static void expose(Mutator *me, Crossing *crossing, size_t published) {
    for (size_t i = 0; i < published; i++) barrier_escape(me, crossing->arguments[i]);
    for (uint64_t left = crossing->rescanned; left; left &= left - 1) {
        set_stack_bottom(me, crossing->registers.stack_pointer);
        Reach reach = reach_of(me, crossing->arguments[__builtin_ctzl(left)]);
        void **copy = crossing_copy_pointers(reach.start, reach.size);
        if (!copy) continue;
        barrier_before_store(copy, (uintptr_t)crossing->copies);
        *copy = crossing->copies;
        crossing->copies = copy;
    }
}

// The rest of autumn_gc_leave, which has saved the registers.
void crossing_leave(Crossing *crossing, const uintptr_t *arguments, size_t published,
                    uint64_t rescanned);
void crossing_leave(Crossing *crossing, const uintptr_t *arguments, size_t published,
                    uint64_t rescanned) {
    Mutator *me = this_mutator;
    crossing->arguments = arguments;
    crossing->rescanned = me->is_in_handler ? 0 : rescanned;
    crossing->copies = NULL;
    crossing->results_before = me->results.count;
    autumn_gc_note_place(crossing);
    if (UNLIKELY(me->is_in_handler)) return;
    if (published) expose(me, crossing, published);
    go_away(me, crossing->registers.stack_pointer);
}

// The callee may also have stored what it was given in a global that is already scanned.
SLOW_PATH static void rescan(Mutator *me, const Crossing *crossing) {
    for (uint64_t left = crossing->rescanned; left; left &= left - 1) {
        uintptr_t argument = crossing->arguments[__builtin_ctzl(left)];
        Reach reach = window_holds(argument) ? reach_of(me, argument) : (Reach){0};
        barrier_escape(me, argument);
        if (!reach.larger_block)
            autumn_gc_did_write(reach.start, reach.size);
        else if (me->view.is_marking)
            autumn_gc_did_write((void *)reach.larger_block,
                                block_size(unit_of(reach.larger_block)));
        else
            mark_dirty(reach.larger_block);
    }
    for (void **copy = crossing->copies; copy && me->view.is_marking; copy = *copy)
        for (const uintptr_t *word = (const uintptr_t *)copy + 1; is_in_window(*word); word++)
            barrier_escape(me, *word);
}

void autumn_gc_return(Crossing *crossing) {
    autumn_gc_resume(crossing);
    // The foreign frames that could hold these are gone.
    Kept *results = &this_mutator->results;
    for (size_t left = COUNT_OF(results->words);
         UNLIKELY(results->count > crossing->results_before) && left; left--)
        results->words[--results->count % COUNT_OF(results->words)] = 0;
    if (crossing->rescanned && SAFEGUARD("rescan after a foreign call"))
        rescan(this_mutator, crossing);
}

void autumn_gc_arrive(Crossing *crossing) {
    Mutator *me = this_mutator ? this_mutator : mutator_register();
    crossing_come_back(me);
    crossing->outer_home = me->home;
    crossing->outer_elsewhere = me->elsewhere;
    // A stack that is an array in one of the thread's frames lies above the part in use.
    if (stack_holds((Stack){me->whole_stack.bottom, me->home.bottom}, crossing))
        me->elsewhere.top = NULL;
    else if (stack_holds(me->signal_stack, crossing))
        me->elsewhere.top = me->signal_stack.top;
    else
        me->elsewhere.top = (char *)(crossing + 1);
    crossing->stack_top = me->elsewhere.top;
}

void autumn_gc_depart(Crossing *crossing, uintptr_t result, uintptr_t second_result) {
    Mutator *me = this_mutator;
    uintptr_t results[] = {result, second_result};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (!window_holds(results[i])) continue;
        barrier_escape(me, results[i]);
        keep(&me->results, results[i]);
    }
    // A coroutine ends long after it began, and any other stack may be gone by now.
    if (!crossing->stack_top) me->home = crossing->outer_home;
    bool is_nested = crossing->stack_top && crossing->stack_top == crossing->outer_elsewhere.top &&
                     crossing->stack_top == me->signal_stack.top;
    me->elsewhere = is_nested ? crossing->outer_elsewhere : (Stack){0};
    if (UNLIKELY(me->is_exiting) && me->home.bottom == me->home.top && !me->elsewhere.top)
        return mutator_unregister(me);
    store_release(&autumn_gc_status.place, PLACE_AWAY);
}
