#include "collector/handshake.h"

#include "collector/barrier.h"
#include "os/cpu.h"
#include "os/system.h"

// A thread that makes short foreign calls soon answers by itself, and then waits for nobody.
enum { GRACE_NANOSECONDS = 20 * 1000 };
static const uint32_t ASKER_SLEEPS = UINT32_C(1) << 31;

static View current_view = {STATE_YOUNG, false};
static Meeting *current_meeting;
static uint32_t unanswered;

View handshake_view(void) { return current_view; }

void handshake_reset_after_fork(View view) {
    this_mutator->view = current_view = view;
    autumn_gc_status.is_asked = false;
}

static void meet(Mutator *mutator) {
    if (!mutator->view.is_marking) remembered_hand_over(mutator);
    mutator->view = current_view;
    current_meeting(mutator);
    store_relaxed(&mutator->status->is_asked, false);
}

static void count_answer(void) {
    if (fetch_sub(&unanswered, 1) == (ASKER_SLEEPS | 1)) futex_wake(&unanswered, 1);
}

void handshake_answer(Mutator *me) {
    meet(me);
    count_answer();
}

// The thread may have answered just before it left.
static void answer_if_away(Mutator *mutator) {
    lock(&threads_lock);
    ThreadStatus *status = mutator->status;
    bool is_seized = status && load_relaxed(&status->is_asked) && mutator_try_to_seize(mutator);
    unlock(&threads_lock);
    if (!is_seized) return;
    PROBE("collector: has seized a thread");
    bool is_asked = load_relaxed(&status->is_asked);
    if (is_asked) meet(mutator);
    mutator_release(mutator);
    if (is_asked) count_answer();
}

static bool spin_for_answers(void) {
    uint64_t start = system_nanoseconds();
    while (load_acquire(&unanswered) & ~ASKER_SLEEPS) {
        if (system_nanoseconds() - start > GRACE_NANOSECONDS) return false;
        cpu_relax();
    }
    return true;
}

void handshake(View view, Meeting *meeting) {
    lock(&threads_lock);
    current_view = view;
    current_meeting = meeting;
    store_relaxed(&unanswered, mutator_count());
    Mutator *asked = all_mutators;
    for (Mutator *each = asked; each; each = each->next)
        if (each->status) store_release(&each->status->is_asked, true);
    unlock(&threads_lock);

    if (this_mutator) answer_if_away(this_mutator);
    while (!spin_for_answers()) {
        for (Mutator *each = asked; each; each = each->next) answer_if_away(each);
        // The limit is for a thread that left just as it was asked.
        uint32_t left = fetch_or(&unanswered, ASKER_SLEEPS) | ASKER_SLEEPS;
        if (left != ASKER_SLEEPS) futex_wait(&unanswered, left, 1);
    }
}
