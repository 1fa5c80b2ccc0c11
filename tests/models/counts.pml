/* Biased counting (src/objects/counts.h, counts.c, bias.c), and with -DWEAK the loads that race
 * with the last release (weak.c). One object, its owner, and other threads.
 *
 * The owner's plain stores pass through a store buffer, so the fence has real work to do.
 * Checked: the object is freed once, only when no reference is left, and is not touched afterwards.
 * A leak shows as an invalid end state. Each NO_... macro removes one safeguard. */

#ifndef THREADS
#define THREADS 3
#endif
#ifndef STEPS
#define STEPS 4
#endif
#define OWNER 0
#define LOCAL_LIMIT 2

/* The header. */
bool biased = true, dying;
byte local_count, shared_count;
/* The owner's record. */
bool has_bias = true, busy, bias_lock;
/* The weak cell. */
bool cell_live = true, cell_has_token = true, cell_lock;
/* Bookkeeping for the checks. */
bool freed;
byte held[THREADS], references = 1, steps;

mtype = { BUSY, LOCAL };
chan buffer = [3] of { mtype, byte };
byte buffered_locals, newest_local;

#define drained (len(buffer) == 0)
/* A locked instruction first empties its own thread's buffer. */
#define in_order (me != OWNER || drained)
#define visible_count (me == OWNER && buffered_locals > 0 -> newest_local : local_count)
#define owner_is_biased (has_bias && (biased || buffered_locals > 0))

active proctype memory() {
    mtype field; byte value;
end:
    do
    :: atomic {
        buffer ? field, value;
        if
        :: field == BUSY -> busy = value
        :: field == LOCAL -> assert(!freed); biased = true; local_count = value; buffered_locals--
        fi;
        field = 0; value = 0
    }
    od
}

inline store_local(value) {
    atomic { buffer ! LOCAL, value; newest_local = value; buffered_locals++ }
}

inline lock(which) { atomic { !which && in_order -> which = true } }

inline revoke() {
    lock(bias_lock);
    if
    :: has_bias ->
        has_bias = false;
#ifndef NO_FENCE
        drained;
#endif
    :: else
    fi;
#ifndef NO_WAIT
    !busy;
#endif
    atomic {
        assert(!freed);
        shared_count = shared_count + local_count; local_count = 0; biased = false
    }
#ifndef NO_DISOWN
    cell_has_token = false;
#endif
    bias_lock = false
}

inline deallocate() {
#ifdef WEAK
    lock(cell_lock);
    cell_has_token = false; cell_live = false;
    cell_lock = false;
#endif
    atomic { in_order -> assert(!freed && references == 0); freed = true }
}

/* While busy. Sets `done`. */
inline retain_biased() {
    atomic { assert(!freed); count = visible_count; done = owner_is_biased && count < LOCAL_LIMIT }
    if
    :: done -> store_local(count + 1)
    :: else
    fi
}

inline retain() {
    if
    :: me == OWNER -> buffer ! BUSY, 1; retain_biased(); buffer ! BUSY, 0
    :: else
    fi;
    atomic {
        if
        :: !done && in_order -> assert(!freed); shared_count++
        :: done
        fi;
        references++; done = false; count = 0
    }
}

inline release_fast() {
    buffer ! BUSY, 1;
    atomic { assert(!freed); count = visible_count; seen_biased = owner_is_biased }
    if
    :: seen_biased && count > 0 -> store_local(count - 1); done = true
#ifndef WEAK
    :: seen_biased && count == 0 && shared_count == 0 -> dying = true; done = true; last = true
#endif
    :: else
    fi;
    buffer ! BUSY, 0
}

inline snapshot() {
#ifdef NO_SINGLE_READ
    seen_shared = shared_count;
    atomic { count = visible_count; seen_biased = biased }
#else
    atomic { assert(!freed); count = visible_count; seen_biased = biased; seen_shared = shared_count }
#endif
}

#define unchanged (local_count == count && biased == seen_biased && shared_count == seen_shared)
#if defined(WEAK) && !defined(NO_RACE_WITH_LOADS)
#define sole_reference false
#else
#define sole_reference (count == 0)
#endif
#ifdef NO_REVOKE_FOR_WEAK
#define must_revoke (seen_biased && me != OWNER && count > 0)
#else
#define must_revoke (seen_biased && me != OWNER)
#endif

inline release_slow() {
    snapshot();
    if
    :: seen_shared > 0 ->
        atomic {
            in_order -> assert(!freed);
            if :: shared_count == seen_shared -> shared_count--; done = true :: else fi
        }
    :: seen_shared == 0 && sole_reference -> dying = true; done = true; last = true
    :: seen_shared == 0 && !sole_reference && must_revoke -> revoke()
    :: else ->
        atomic {
            in_order -> assert(!freed);
            if
            :: unchanged && count > 0 -> local_count--; done = true
            :: unchanged && count == 0 -> biased = false; dying = true; done = true; last = true
            :: else
            fi
        }
    fi
}

inline release() {
    if
    :: me == OWNER -> release_fast()
    :: else
    fi;
    do
    :: done -> break
    :: else -> release_slow()
    od;
    if
    :: last -> deallocate()
    :: else
    fi;
    atomic { done = false; last = false; seen_biased = false; seen_shared = 0; count = 0 }
}

inline load_weak() {
    if
    :: me == OWNER ->
        buffer ! BUSY, 1;
        if
        :: cell_has_token && has_bias -> retain_biased()
        :: else
        fi;
        if
        :: done -> atomic { assert(!dying); references++; held[me]++ }
        :: else
        fi;
        buffer ! BUSY, 0
    :: else
    fi;
    if
    :: !done ->
        lock(cell_lock);
        if
        :: cell_live ->
            atomic {
                assert(!freed);
                if :: !dying -> shared_count++; references++; held[me]++ :: else fi
            }
        :: else
        fi;
        cell_lock = false
    :: else
    fi;
    atomic { done = false; count = 0 }
}

#define NEXT ((me + 1) % THREADS)
#define PREVIOUS ((me + THREADS - 1) % THREADS)

proctype thread(byte me) {
    bool done, last, seen_biased;
    byte count, seen_shared;
    do
    :: atomic { held[me] > 0 -> held[me]--; references-- } release()
    :: atomic { steps < STEPS && held[me] > 0 -> steps++; held[me]-- }
       retain();
       held[me] = held[me] + 2
    /* Handing a reference over needs synchronisation, which empties the buffer. */
    :: atomic { steps < STEPS && held[me] > 0 && in_order -> steps++; held[me]--; held[NEXT]++ }
    /* A thread may also retain on the strength of a reference that another keeps meanwhile. */
    :: atomic { steps < STEPS && held[PREVIOUS] > 0 && drained -> steps++; held[PREVIOUS]-- }
       retain();
       atomic { in_order -> held[PREVIOUS]++; held[me]++ }
#ifdef WEAK
    :: atomic { steps < STEPS -> steps++ } load_weak()
#endif
    :: atomic { steps < STEPS && me == OWNER && !has_bias && !bias_lock && drained -> steps++; has_bias = true }
    :: freed -> break
    od
}

init {
    byte each;
    atomic {
        held[OWNER] = 1;
        do
        :: each < THREADS -> run thread(each); each++
        :: else -> break
        od
    }
}
