// Collections finish while threads spin in collected code, spin in foreign code or block there.
#include "support/workload.h"

static atomic_int started;
static atomic_bool is_over;
static pthread_spinlock_t spin_lock;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static void spin_in_a_loop(void) {
    while (!is_over) continue;
}

static void spin_by_computed_goto(void) {
    static void *const targets[] = {&&again, &&done};
again:
    goto *targets[is_over];
done:;
}

// There is no loop here, and far too many calls to wait for.
NOINLINE static unsigned long recurse(int depth) {
    return depth == 0 || is_over ? 1 : recurse(depth - 1) ^ recurse(depth - 1) * 3;
}

static void spin_by_recursion(void) { CHECK(recurse(80) != 42 || is_over); }

static void spin_in_libc(void) {
    pthread_spin_lock(&spin_lock);
    pthread_spin_unlock(&spin_lock);
}

static void block_in_libc(void) {
    pthread_mutex_lock(&mutex);
    pthread_mutex_unlock(&mutex);
}

static void *hold_and_run(void *body) {
    Cell *list = new_list(4 * KB);
    started = 1;
    ((void (*)(void))body)();
    overwrite_freed_memory();
    check_list(list, 4 * KB);
    return NULL;
}

int main(void) {
    void (*const bodies[])(void) = {spin_in_a_loop, spin_by_computed_goto, spin_by_recursion,
                                    spin_in_libc, block_in_libc};
    alarm(60);
    pthread_spin_init(&spin_lock, PTHREAD_PROCESS_PRIVATE);
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        is_over = false;
        started = 0;
        pthread_spin_lock(&spin_lock);
        pthread_mutex_lock(&mutex);
        pthread_t thread = start_thread(hold_and_run, (void *)bodies[i]);
        wait_until(&started, 1);
        for (int round = 0; round < 3; round++) collect_and_overwrite();
        is_over = true;
        pthread_spin_unlock(&spin_lock);
        pthread_mutex_unlock(&mutex);
        join_thread(thread);
    }
}
