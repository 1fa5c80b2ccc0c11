/* How the collector meets a thread (docs/collector.md), which runs collected code, polls, and goes
 * away into foreign code, where it may stay for good.
 *
 * The thread's plain store of its place passes through a store buffer.
 * Checked: each request is answered exactly once, and never while the thread uses its state.
 * A request that is lost shows as an invalid end state. Each NO_... macro removes one safeguard. */

#define REQUESTS 3

mtype = { RUNNING, AWAY, SEIZED };
mtype place = RUNNING;
bool is_asked, away_is_buffered;
/* Bookkeeping for the checks. */
byte requests, answers, users;

active proctype memory() {
end:
    do
    :: atomic { away_is_buffered -> place = AWAY; away_is_buffered = false }
    od
}

inline use_state() {
    atomic { users++; assert(users == 1) }
    users--
}

inline answer() {
    use_state();
    atomic { answers++; assert(answers == requests) }
    is_asked = false
}

inline answer_if_asked() { if :: is_asked -> answer() :: else fi }

active proctype thread() {
    do
    :: use_state()
    :: answer_if_asked()
    :: away_is_buffered = true;
       if
       :: true -> break
       :: true
       fi;
       /* A locked instruction first empties the buffer. */
#ifdef NO_SWAP_TO_RETURN
       !away_is_buffered && place == AWAY;
       place = RUNNING;
#else
       atomic { !away_is_buffered && place == AWAY -> place = RUNNING }
#endif
       answer_if_asked()
    od
}

active proctype collector() {
    do
    :: requests == REQUESTS -> break
    :: requests < REQUESTS ->
       requests++;
       is_asked = true;
       if
       :: !is_asked
#ifdef NO_SEIZE
       :: place == AWAY -> answer_if_asked()
#else
       :: atomic { place == AWAY -> place = SEIZED }
#ifdef NO_SECOND_LOOK
          answer();
#else
          /* The thread may have answered on its way out. */
          answer_if_asked();
#endif
          place = AWAY
#endif
       fi;
       !is_asked;
       assert(answers == requests)
    od
}
