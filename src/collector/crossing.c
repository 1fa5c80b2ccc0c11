#include "collector/crossing.h"

#include "collector/barrier.h"
#include "collector/handshake.h"
#include "collector/settings.h"
#include "collector/solitude.h"
#include "collector/statistics.h"
#include "os/signals.h"
#include "os/system.h"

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
        SAFEGUARD("wait while seized") ? wait_until_released(me)
                                       : (void)(autumn_gc_status.place = PLACE_RUNNING);
}

FAST_PATH void set_stack_bottom(Mutator *me, char *bottom) {
    if (UNLIKELY(me->elsewhere.top))
        me->elsewhere.bottom = bottom;
    else if (LIKELY(stack_holds(me->whole_stack, bottom)) || mutator_stack_has_grown(me, bottom))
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

// A handler may store or jump, since the code that it interrupts seems to do neither.
static void answer_and_time(Mutator *me) {
    KEEP_ERRNO;
    BLOCK_SIGNALS_FOR_SCOPE;
    STALL_FOR_SCOPE(me);
    if (load_relaxed(&autumn_gc_status.has_company)) solitude_end(me);
    if (load_acquire(&autumn_gc_status.is_asked)) handshake_answer(me);
}

FAST_PATH bool must_answer(const Mutator *me) {
    return UNLIKELY(load_relaxed(&autumn_gc_status.is_asked) |
                    load_relaxed(&autumn_gc_status.has_company)) &&
           !me->is_in_handler;
}

void autumn_gc_answer(void) {
    if (must_answer(this_mutator)) with_stack_bounds(answer_and_time);
}

bool autumn_gc_answer_at_entry(void) {
    if (load_relaxed(&autumn_gc_status.place) != PLACE_RUNNING) {
        if (!runs_counted()) return true;
        store_relaxed(&autumn_gc_status.needs_attention, 0);
    }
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

FAST_PATH void end_solitude_of_another(const Mutator *me) {
    const Mutator *solitary = load_acquire(&solitary_mutator);
    if (UNLIKELY(solitary && solitary != me)) solitude_break();
}

void crossing_note_place(Crossing *crossing) {
    const Mutator *me = this_mutator;
    crossing->exposures = crossing->outer_exposures = me->exposures;
    crossing->results_before = me->results.count;
    crossing->stack_top = me->elsewhere.top;
    crossing->is_in_handler = me->is_in_handler;
}

void autumn_gc_note_place(Crossing *crossing) {
    if (runs_counted()) return;
    crossing_note_place(crossing);
    // Dead registers that get saved in a global would look like a missed barrier.
    if (settings.verifies && !this_mutator->is_in_handler) with_stack_bounds(barrier_escape_roots);
}

// The foreign frames that could hold these are gone.
static void drop_results(Kept *results, unsigned count_before) {
    for (size_t left = COUNT_OF(results->words); results->count > count_before && left; left--)
        results->words[--results->count % COUNT_OF(results->words)] = 0;
    if (results->count > count_before) results->count = count_before;
}

// The thread's exposures are not the crossing's own after a longjmp, or a switch of coroutines.
SLOW_PATH static void end_exposures(Mutator *me, const Crossing *crossing) {
    exposures_end(me->exposures, crossing->outer_exposures);
    if (me->exposures != crossing->exposures)
        exposures_end(crossing->exposures, crossing->outer_exposures);
    me->exposures = crossing->outer_exposures;
}

void autumn_gc_resume(const Crossing *crossing) {
    if (runs_counted()) return;
    bool is_new = !this_mutator; // A coroutine has moved.
    Mutator *me = is_new ? mutator_register() : this_mutator;
    if (load_relaxed(&autumn_gc_status.place) != PLACE_RUNNING) crossing_come_back(me);
    me->elsewhere.top = crossing->stack_top;
    me->is_in_handler = crossing->is_in_handler;
    if (UNLIKELY(is_new)) end_solitude_of_another(me);
    if (UNLIKELY(me->results.count > crossing->results_before))
        drop_results(&me->results, crossing->results_before);
    if (me->exposures != crossing->outer_exposures || me->exposures != crossing->exposures)
        end_exposures(me, crossing);
}

void autumn_gc_return(Crossing *crossing) { autumn_gc_resume(crossing); }

void autumn_gc_return_pointer(Crossing *crossing, void *result) {
    (void)result;
    autumn_gc_resume(crossing);
}

SLOW_PATH static void call_away(void (*action)(void *), void *context) {
    AT_SCOPE_END(autumn_gc_resume) Crossing crossing;
    crossing_note_place(&crossing);
    go_away(this_mutator, __builtin_frame_address(0));
    action(context);
}

SLOW_PATH void while_away(void (*action)(void *), void *context) {
    if (runs_counted() || load_relaxed(&autumn_gc_status.place) != PLACE_RUNNING ||
        this_mutator->is_in_handler)
        return action(context);
    __builtin_unwind_init();
    call_away(action, context);
    __asm__ volatile("");
}

static void hand_to_foreign_code(Mutator *me, Crossing *crossing, const uintptr_t *arguments,
                                 size_t published, uint64_t rescanned) {
    for (size_t i = 0; i < published; i++) barrier_escape(me, arguments[i]);
    for (; rescanned; rescanned &= rescanned - 1) {
        set_stack_bottom(me, crossing->registers.stack_pointer);
        expose_argument(me, arguments[__builtin_ctzl(rescanned)]);
    }
    crossing->exposures = me->exposures;
    set_stack_bottom(me, crossing->registers.stack_pointer);
    solitude_end(me);
    if (UNLIKELY(settings.verifies))
        barrier_escape_range(me, &crossing->registers, sizeof crossing->registers);
}

// The rest of autumn_gc_leave, which has saved the registers.
void crossing_leave(Crossing *crossing, const uintptr_t *arguments, size_t published,
                    uint64_t rescanned) {
    if (runs_counted()) return;
    Mutator *me = this_mutator;
    crossing_note_place(crossing);
    if (UNLIKELY(me->is_in_handler)) return;
    if (published != ONLY_BORROWED)
        hand_to_foreign_code(me, crossing, arguments, published, rescanned);
    go_away(me, crossing->registers.stack_pointer);
}

void autumn_gc_arrive(Crossing *crossing) {
    Mutator *me = this_mutator ? this_mutator : mutator_register();
    crossing_come_back(me);
    crossing->outer_home = me->home;
    crossing->outer_elsewhere = me->elsewhere;
    if (UNLIKELY(!stack_holds(me->whole_stack, crossing))) mutator_stack_has_grown(me, crossing);
    // A stack that is an array in one of the thread's frames lies above the part in use.
    if (stack_holds((Stack){me->whole_stack.bottom, me->home.bottom}, crossing))
        me->elsewhere.top = NULL;
    else if (stack_holds(me->signal_stack, crossing))
        me->elsewhere.top = me->signal_stack.top;
    else
        me->elsewhere.top = (char *)(crossing + 1);
    crossing->stack_top = me->elsewhere.top;
    end_solitude_of_another(me);
}

void autumn_gc_depart(Crossing *crossing, uintptr_t result, uintptr_t second_result) {
    Mutator *me = this_mutator;
    uintptr_t results[] = {result, second_result};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (!window_holds(results[i])) continue;
        expose_for_life(me, results[i]);
        barrier_escape(me, results[i]);
        keep(&me->results, results[i]);
    }
    if (UNLIKELY(me == load_relaxed(&solitary_mutator))) with_stack_bounds(solitude_end);
    // A coroutine ends long after it began, and any other stack may be gone by now.
    if (!crossing->stack_top) me->home = crossing->outer_home;
    bool is_nested = crossing->stack_top && crossing->stack_top == crossing->outer_elsewhere.top &&
                     crossing->stack_top == me->signal_stack.top;
    me->elsewhere = is_nested ? crossing->outer_elsewhere : (Stack){0};
    if (UNLIKELY(me->is_exiting) && me->home.bottom == me->home.top && !me->elsewhere.top)
        return mutator_unregister(me);
    store_release(&autumn_gc_status.place, PLACE_AWAY);
}
