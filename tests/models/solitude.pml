/* Solitude (docs/collector.md): a lone thread stores local blocks in its frame without publishing
 * them. Two newcomers arrive, read the frame and end. The collector seizes the thread at any time.
 *
 * Memory is sequentially consistent, and what happens under the threads lock is one step.
 * Checked: neither a newcomer nor foreign code finds a local block, and the thread's state has one
 * user at a time. A newcomer that waits for ever shows as an invalid end state. Each NO_... macro
 * removes one safeguard. */

mtype = { RUNNING, AWAY, SEIZED };
mtype place = RUNNING;
bool is_solitary, has_company, frame_holds_local;
byte threads = 1;
/* Bookkeeping for the checks. */
byte users;

#define when(condition, action) if :: condition -> action :: else fi

inline set_frame(holds_local) {
    atomic { users++; assert(users == 1) }
    atomic { frame_holds_local = holds_local; users-- }
}

inline publish_frame() { set_frame(false) }

inline announce_end() { atomic { has_company = false; is_solitary = false } }

inline end_solitude() {
#ifdef NO_PUBLISH_FIRST
    when(is_solitary, announce_end(); publish_frame())
#else
    when(is_solitary, publish_frame(); announce_end())
#endif
}

inline begin_solitude() {
#ifdef NO_COUNT_UNDER_LOCK
    when(threads == 1, is_solitary = true)
#else
    atomic { when(threads == 1, is_solitary = true) }
#endif
}

inline come_back() { atomic { place == AWAY -> place = RUNNING } }

active proctype lone_thread() {
    bool is_private;
    do
    :: publish_frame(); begin_solitude()
    :: is_private = is_solitary; set_frame(is_private); is_private = false
    /* A loop that does nothing but poll, for good. */
    :: true ->
end_polling:
       do
       :: has_company -> end_solitude()
       od
    :: has_company -> end_solitude()
    /* A call that only borrows its arguments, and may never return. */
    :: place = AWAY;
       if
       :: true -> break
       :: true -> come_back()
       fi
    /* A call of unknown foreign code. */
    :: true ->
#ifndef NO_END_FOR_FOREIGN_CODE
       end_solitude();
#endif
       place = AWAY; assert(!frame_holds_local); come_back()
    od
}

active [2] proctype newcomer() {
    threads++;
    do
    :: !is_solitary -> break
#ifndef NO_ASK
    :: atomic { is_solitary && !has_company -> has_company = true }
#endif
#if defined(NO_SWAP_TO_SEIZE)
    :: is_solitary && place == AWAY -> end_solitude()
#elif !defined(NO_SEIZE)
    :: atomic { is_solitary && place == AWAY -> place = SEIZED }
       end_solitude();
       place = AWAY
#endif
    od;
    assert(!frame_holds_local);
    threads--
}

/* Its local collection does not end solitude. */
active proctype collector() {
    byte rounds;
end:
    do
    :: atomic { rounds < 2 && place == AWAY -> place = SEIZED; rounds++ }
       publish_frame();
       place = AWAY
    od
}
