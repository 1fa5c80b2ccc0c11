#include "objects/local.h"

#include "objects/bias.h"
#include "objects/pool.h"
#include "os/system.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { TOKEN_SHIFT = 16, TOKEN_COUNT = (NO_TOKEN - FIRST_TOKEN) >> TOKEN_SHIFT };

// Its token and identity differ, so that slow paths treat it as suspended and come here.
Local no_local = {.token = NO_TOKEN, .identity = 1};
_Thread_local Local *this_local = &no_local;

static Lock registry_lock; // Taken before any bias lock.
Local *all_locals;
static Local *by_number[TOKEN_COUNT], *parked;
static unsigned local_count;

static pthread_key_t exit_key;
static _Thread_local bool is_exiting;

Local *local_with_token(uint32_t token) {
    uint32_t number = (token - FIRST_TOKEN) >> TOKEN_SHIFT;
    return number < TOKEN_COUNT ? load_acquire(&by_number[number]) : NULL;
}

static Local *new_local(void) {
    Local *local = aligned_alloc(CACHE_LINE, sizeof *local);
    if (!local) fatal("out of memory: a new thread needs %zu bytes", sizeof *local);
    unsigned number = local_count++;
    *local = (Local){.token = NO_TOKEN, .identity = NO_TOKEN, .number = number, .next = all_locals};
    local->whole_number = number;
    if (races_need_telling()) {
        local->identity = no_local.identity;
    } else if (number < TOKEN_COUNT && system_has_fence()) {
        local->identity = local->birth_token = FIRST_TOKEN + (number << TOKEN_SHIFT);
        store_release(&by_number[number], local);
    }
    return all_locals = local;
}

Local *local_attach(void) {
    lock(&registry_lock);
    Local *local = parked ? parked : new_local();
    parked = local->next_parked;
    local->is_parked = false;
    unlock(&registry_lock);
    pthread_setspecific(exit_key, local);
    bias_resume(local);
    return this_local = local;
}

static void park(Local *local) {
    ASSERT(load_relaxed(&registry_lock.held) && local->token == NO_TOKEN);
    local->is_parked = true;
    local->next_parked = parked;
    parked = local;
}

static void thread_will_exit(void *value) {
    Local *local = value;
    // Foundation pops its own pools in a key destructor, so wait for the next round of them.
    if (!is_exiting) {
        is_exiting = true;
        pthread_setspecific(exit_key, local);
        return;
    }
    pool_drain_all(local);
    this_local = &no_local;
    lock(&registry_lock);
    lock(&local->bias_lock);
    store_relaxed(&local->token, NO_TOKEN);
    unlock(&local->bias_lock);
    park(local);
    unlock(&registry_lock);
}

AT_START(LAYER_OBJECTS) void watch_for_thread_exit(void) {
    exit_key = system_thread_key(thread_will_exit);
}

// This thread is left out, because it may be in a signal handler that interrupted its own work.
static void wait_until_others_are_idle(void) {
    for (const Local *local = all_locals; local; local = local->next)
        if (local != this_local) bias_wait_until_idle(local, ANY_OBJECT);
}

void locals_synchronise(void) {
    lock(&registry_lock);
    system_fence_all_threads();
    wait_until_others_are_idle();
    unlock(&registry_lock);
}

void locals_before_fork(void) {
    lock(&registry_lock);
    bool any_was_active = false;
    for (Local *local = all_locals; local; local = local->next) {
        lock(&local->bias_lock);
        if (local != this_local) any_was_active |= exchange(&local->token, NO_TOKEN) != NO_TOKEN;
    }
    if (any_was_active) system_fence_all_threads();
    wait_until_others_are_idle();
}

void locals_after_fork(bool in_child) {
    for (Local *local = all_locals; local; local = local->next) {
        // The other threads are gone from the child, and their lists may be half changed.
        if (in_child && local != this_local && !local->is_parked) {
            pool_abandon(local);
            local->spare_cells = NULL;
            local->spare_cell_count = 0;
            local->busy = nil;
            park(local);
        }
        unlock(&local->bias_lock);
    }
    unlock(&registry_lock);
}
