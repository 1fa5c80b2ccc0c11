/* The collector's cycle (docs/collector.md): two threads, a global, and blocks of one slot each.
 * Young and full cycles follow each other without end. -DWEAK adds a weak reference and a
 * finalizer that may resurrect, and -DLINK a disappearing link. -DPASSAGE adds a word that is not
 * scanned, as in malloc memory, from which a thread or foreign code takes what the sender holds.
 *
 * Memory is sequentially consistent. A thread is met between two operations; meeting.pml shows how.
 * Publication is one step, as no other thread can see those blocks. So is an answer, during which
 * the activity word can only become busy.
 *
 * Checked: no reachable block is freed, no thread reaches another's local block, a weak load never
 * gives a block that was found dead, and a link to a reachable block is cleared only if a thread
 * has read it. Each NO_... macro removes one safeguard. */

/* Two or three. */
#ifndef BLOCKS
#define BLOCKS 2
#endif
/* The operations of both threads together. */
#ifndef STEPS
#define STEPS 6
#endif

/* A thread's number is added to LOCAL. The young and the old states each come in two colours that
 * take turns. Instead of changing which is white, a cycle swaps them wherever they are written,
 * which is the same with a quarter of the states. */
#define FREE 0
#define LOCAL 1
#define YOUNG 3
#define WHITE_YOUNG 4
#define OLD 5
#define WHITE_OLD 6
#define QUIET 0
#define BUSY 1
#define CLOSED 2

/* Blocks count from 1, and 0 is nil. A set of blocks, or of their slots, is a mask. */
#define only(block) ((1 << (block)) & ~1)
#define has(set, block) ((set & only(block)) != 0)
#define each(block) for (block : 1 .. BLOCKS)
#define when(condition, action) if :: condition -> action :: else fi

byte state[BLOCKS + 1], slot[BLOCKS + 1], global, weak, link, to_finalize, passage[2];
/* The collector. */
byte activity = CLOSED, shared_queue, handed_slots;
/* The threads. `holder`, `value` and `seen` are registers, which are empty between operations. */
bool is_shading[2], is_operating[2], generation_changed[2];
byte published_state[2] = YOUNG;
byte stack[2], holder[2], value[2], seen[2], queue[2], remembered[2];
/* Bookkeeping for the checks, and room for what one step works out. */
byte found_dead, steps;
bool link_was_read;
hidden byte b, pass, found, fresh;

#define is_young(block) (state[block] == YOUNG || state[block] == WHITE_YOUNG)
#define is_white(block) (state[block] == WHITE_YOUNG || state[block] == WHITE_OLD)
#define must_shade(t, block) (is_shading[t] && is_white(block))
#define held_by(t) (only(stack[t]) | only(holder[t]) | only(value[t]))
#define fixed_roots (only(global) | only(to_finalize))

/* Sets `found` to the roots and all that they reach through blocks `b` that meet the condition. */
inline follow(roots, condition) {
    found = roots;
    for (pass : 2 .. BLOCKS) {
        each(b) { when(has(found, b) && condition, found = found | only(slot[b])) }
    }
}

inline check_reach(t) {
    follow(fixed_roots | only(weak) | only(link) | held_by(t), true);
    each(b) { assert(!has(found, b) || (state[b] != FREE && state[b] != LOCAL + 1 - t)) }
}

/* Spin does not let a step end in a loop. */
inline check_heap() { check_reach(0); check_reach(1); skip }

inline free_block(block) {
    state[block] = FREE; slot[block] = 0; found_dead = found_dead & ~only(block)
}

inline mark(block, into) { state[block] = OLD; into = into | only(block) }

inline mark_if_white(block) { when(is_white(block), mark(block, shared_queue)) }

/* Only a weak load may find the word closed. */
inline shade_at_once(t, block) {
    assert(activity != CLOSED); activity = BUSY; mark(block, queue[t])
}

inline note_activity() { when(activity == QUIET, activity = BUSY) }

inline share(t) { shared_queue = shared_queue | queue[t]; queue[t] = 0 }

inline remember(t, from, target_state) {
#ifdef NO_REMEMBER
    skip
#else
    when(state[from] != target_state, remembered[t] = remembered[t] | only(from))
#endif
}

inline publish(t, root) {
    follow(only(root), state[b] == LOCAL + t);
    fresh = 0;
    each(b) {
        when(has(found, b) && state[b] == LOCAL + t,
             state[b] = published_state[t]; fresh = fresh | only(b);
             when(state[b] == OLD, mark(b, queue[t])))
    }
    each(b) {
        if
        :: has(fresh, b) && must_shade(t, slot[b]) -> shade_at_once(t, slot[b])
        :: has(fresh, b) && !must_shade(t, slot[b]) && is_young(slot[b]) ->
           remember(t, b, state[slot[b]])
        :: else
        fi
    }
}

inline collect_locally(t) {
    publish(t, stack[t]);
    each(b) { when(state[b] == LOCAL + t, free_block(b)) }
    check_heap()
}

/* The threads. */

inline begin_operation() { is_operating[me] = true; steps++ }

inline end_operation() {
    holder[me] = 0; value[me] = 0; seen[me] = 0; is_operating[me] = false;
    when(passage[me] != stack[me], passage[me] = 0)
}

/* If the word is closed, `value` becomes nil. */
inline shade() {
    seen[me] = activity;
    d_step {
        when(seen[me] == QUIET, seen[me] = activity; note_activity())
    }
    d_step {
        if
        :: seen[me] == CLOSED -> value[me] = 0
        :: else -> mark(value[me], queue[me])
        fi;
        seen[me] = 0
    }
}

/* The barrier for `value`, in a slot of `holder` or else outside the heap. */
inline barrier(shades) {
    d_step {
#ifndef NO_PUBLISH
        publish(me, value[me]);
#endif
        is_shaded = shades && must_shade(me, value[me]);
        when(!is_shaded && is_young(value[me]) && holder[me], seen[me] = state[value[me]])
    }
    if
    :: is_shaded -> is_shaded = false; shade(); assert(value[me])
    :: seen[me] -> d_step { remember(me, holder[me], seen[me]); seen[me] = 0 }
    :: else
    fi
}

inline load_weak() {
#ifndef NO_WEAK_SHADE
    when(must_shade(me, value[me]), shade());
#endif
    d_step {
#ifndef NO_GENERATION_CHECK
        when(generation_changed[me], value[me] = 0);
#endif
        assert(!value[me] || (state[value[me]] != FREE && !has(found_dead, value[me])));
        stack[me] = value[me]; generation_changed[me] = false;
        end_operation()
    }
}

#ifdef NO_SHADE
#define STORES_SHADE false
#else
#define STORES_SHADE true
#endif
#ifdef NO_LINK_SHADE
#define LINKS_SHADE false
#else
#define LINKS_SHADE true
#endif

/* The threads are alike, so the first may as well start. */
#define may_operate (steps < STEPS && (steps > 0 || me == 0))
#define operation(condition, action) \
    d_step { may_operate && condition -> begin_operation(); action; end_operation() }
#define start_store(condition, from, what) \
    d_step { may_operate && condition -> begin_operation(); holder[me] = from; value[me] = what }

active [2] proctype thread() {
    bit me = _pid;
    bool is_shaded;
end:
    do
    /* The new block points to what the stack held. */
    :: operation(state[(state[1] == FREE -> 1 : (state[2] == FREE -> 2 : BLOCKS))] == FREE,
           b = 1; do :: state[b] == FREE -> break :: else -> b++ od;
           state[b] = LOCAL + me; slot[b] = stack[me]; stack[me] = b)
    :: operation(stack[me] != global, stack[me] = global)
    :: operation(stack[me], stack[me] = slot[stack[me]])
    :: operation(stack[me], stack[me] = 0)
    :: operation(global, global = 0)
    :: operation(slot[stack[me]], slot[stack[me]] = 0)
    :: operation(true, collect_locally(me))
    :: operation(state[stack[me]] == LOCAL + me && global, slot[stack[me]] = global)
    :: if
       :: start_store(stack[me], 0, stack[me])
       :: start_store(stack[me] && global, global, stack[me])
       :: start_store(state[stack[me]] >= YOUNG && global, stack[me], global)
       fi;
       barrier(STORES_SHADE);
       d_step {
           if
           :: holder[me] -> slot[holder[me]] = value[me]
           :: else -> global = value[me]
           fi;
           end_operation(); check_heap()
       }
    /* Outside a meeting, as when the thread helps to mark, or ends. */
#ifdef NO_LATE_ACTIVITY
    :: d_step { may_operate && queue[me] -> begin_operation(); note_activity() }
       d_step { share(me); end_operation() }
#else
    :: d_step { may_operate && queue[me] -> begin_operation(); share(me) }
       d_step { note_activity(); end_operation() }
#endif
#ifdef PASSAGE
    :: start_store(stack[me] && !passage[me], 0, stack[me]);
       barrier(true);
       d_step { passage[me] = value[me]; end_operation() }
    :: operation(passage[1 - me], stack[me] = passage[1 - me]; passage[1 - me] = 0)
    /* Foreign code has no barrier. */
    :: operation(passage[me], global = passage[me]; passage[me] = 0)
#endif
#ifdef WEAK
    :: operation(stack[me] && !weak, publish(me, stack[me]); weak = stack[me])
    :: start_store(weak, 0, weak); load_weak()
    :: operation(to_finalize, stack[me] = to_finalize; to_finalize = 0; found_dead = 0)
#endif
#ifdef LINK
    :: start_store(stack[me] && !link, 0, stack[me]);
       barrier(LINKS_SHADE);
       d_step { link = value[me]; end_operation() }
    :: operation(link, stack[me] = link; link_was_read = true)
#endif
    od
}

/* The collector. */

/* The last sweep left nothing white. */
inline swap_colours() {
    each(b) { when(state[b] == YOUNG || (is_full && state[b] == OLD), state[b]++) }
    for (b : 0 .. 1) { published_state[b] = WHITE_YOUNG; when(seen[b] == YOUNG, seen[b]++) }
}

inline answer_begin(t) {
    is_shading[t] = true;
#ifdef NO_LATE_COLOUR
    published_state[t] = YOUNG;
#else
    published_state[t] = OLD;
#endif
    when(!is_full, handed_slots = handed_slots | remembered[t]);
    remembered[t] = 0
}

inline hand_over(t) { when(queue[t], share(t); note_activity()) }

inline answer_all_shade(t) { published_state[t] = YOUNG; hand_over(t) }

inline answer_round(t) {
    collect_locally(t);
    when(is_white(stack[t]), shade_at_once(t, stack[t]));
    hand_over(t)
}

inline answer_end(t) { assert(!queue[t]); is_shading[t] = false }

/* In either order. */
#define meet(answer) \
    if \
    :: d_step { !is_operating[0] -> next = 1; answer(0) } \
    :: d_step { !is_operating[1] -> answer(1) } \
    fi; \
    d_step { !is_operating[next] -> answer(next); next = 0 }

/* Reading a slot and marking its target are separate steps. */
inline scan(set) {
    do
    :: d_step {
           set -> b = 1; do :: has(set, b) -> break :: else -> b++ od;
           set = set & ~only(b); target = slot[b]
       }
       d_step { mark_if_white(target); target = 0 }
    :: !set -> break
    od
}

inline revive_for_finalizer(block) {
    follow(only(block), is_white(b));
    each(b) { when(has(found, b) && is_white(b), state[b] = YOUNG) }
    to_finalize = block
}

inline expect_quiet() {
    activity = QUIET;
#ifndef NO_LOOK_AT_QUEUE
    d_step { when(shared_queue, note_activity()) }
#endif
}

/* In the code, finding something skips the close without touching the word. */
inline scan_roots_again() {
#ifdef NO_SECOND_ROOT_SCAN
    skip
#else
    d_step { when(activity == QUIET && is_white(global), mark_if_white(global); activity = BUSY) }
#endif
}

inline clear_link() {
    follow(fixed_roots | held_by(0) | held_by(1), true);
    when(is_white(link),
         assert(link_was_read || !has(found, link)); link = 0; link_was_read = false)
}

active proctype collector() {
    bool is_full;
    bit next;
    byte target;
    do
    :: atomic {
           if :: is_full = true :: skip fi;
           d_step { swap_colours(); activity = BUSY }
       }
       meet(answer_begin);
       meet(answer_all_shade);
       d_step { mark_if_white(global); mark_if_white(to_finalize); is_full = false }
       scan(handed_slots);
       do
       :: scan(shared_queue);
          expect_quiet();
          meet(answer_round);
#ifdef NO_ROUNDS
          scan(shared_queue);
          activity = QUIET;
#endif
          scan_roots_again();
#ifdef LINK
#ifndef NO_ROUND_BEFORE_LINKS
          when(activity == QUIET && link, meet(answer_round));
#endif
          d_step { when(activity == QUIET, clear_link()) }
#endif
#if !defined(NO_LAST_ROUND) && !defined(NO_ROUNDS)
          when(activity == QUIET, meet(answer_round));
#endif
          if
          :: atomic { activity == QUIET -> activity = CLOSED; break }
          :: else
          fi
       od;
       scan(shared_queue);
#ifdef WEAK
       skip; /* Spin does not let a loop end at such a step. */
       d_step {
           each(b) { when(is_white(b), found_dead = found_dead | only(b)) }
           when(is_white(weak),
                for (b : 0 .. 1) { generation_changed[b] = value[b] == weak }; weak = 0)
       }
       /* The first block has a finalizer, or does not. */
       if
       :: d_step { is_white(1) && !to_finalize -> revive_for_finalizer(1) }
       :: true
       fi;
#endif
       meet(answer_end);
       d_step { each(b) { when(is_white(b), free_block(b)) }; check_heap() }
    od
}
