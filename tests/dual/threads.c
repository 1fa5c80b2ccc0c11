// Threads, their results and their own values work in both modes.
#include "support/modes.h"

#include <semaphore.h>
#include <threads.h>

static _Thread_local void *own_value;
static pthread_key_t key;
static tss_t c11_key;
static sem_t destroyed;

static void *new_pattern(unsigned seed) {
    return write_pattern(new_block(SAMPLE_SIZE), SAMPLE_SIZE, seed);
}

static void destroy(void *value) {
    CHECK(is_intact(value, 2));
    sem_post(&destroyed);
}

static void set_values(void) {
    own_value = new_pattern(1);
    CHECK(pthread_setspecific(key, new_pattern(2)) == 0);
    CHECK(tss_set(c11_key, new_pattern(3)) == thrd_success);
}

static void *use_values(void *argument) {
    run_and_wipe(set_values);
    collect_if_collected();
    CHECK(is_intact(own_value, 1) && is_intact(tss_get(c11_key), 3) && is_intact(argument, 4));
    pthread_exit(new_pattern(5));
}

static int check_argument(void *argument) { return is_intact(argument, 6); }

static void start_and_end_threads(void) {
    CHECK(is_intact(join_thread(start_thread(use_values, new_pattern(4))), 5));
    CHECK(sem_trywait(&destroyed) == 0);

    void *result;
    pthread_t thread = start_thread(use_values, new_pattern(4));
    while (pthread_tryjoin_np(thread, &result) != 0) usleep(1000);
    CHECK(is_intact(result, 5) && sem_trywait(&destroyed) == 0);

    CHECK(pthread_detach(start_thread(use_values, new_pattern(4))) == 0);
    CHECK(sem_wait(&destroyed) == 0);

    thrd_t c11_thread;
    int was_intact;
    CHECK(thrd_create(&c11_thread, check_argument, new_pattern(6)) == thrd_success);
    CHECK(thrd_join(c11_thread, &was_intact) == thrd_success && was_intact);
}

int main(void) {
    CHECK(pthread_key_create(&key, destroy) == 0 && tss_create(&c11_key, NULL) == thrd_success);
    CHECK(sem_init(&destroyed, false, 0) == 0);
    run_on_two_threads(start_and_end_threads);
}
