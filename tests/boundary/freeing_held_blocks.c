// `GC_free` and `GC_realloc` leave alone the count that holds a thread's argument or a key's value.
#include "collect.h"
#include "threading.h"

static void *free_argument(void *argument) {
    GC_free(argument);
    return NULL;
}

static void free_and_resize(void) {
    join_thread(start_thread(free_argument, new_sample(1)));

    pthread_key_t key;
    CHECK(pthread_key_create(&key, NULL) == 0);
    void *buffer = new_sample(2);
    CHECK(pthread_setspecific(key, buffer) == 0);
    void *larger = GC_realloc(buffer, KB);
    CHECK(is_intact(larger, 2));
    CHECK(pthread_setspecific(key, NULL) == 0);
    CHECK(autumn_gc_retain_count(buffer) == 0 && autumn_gc_retain_count(larger) == 0);
}

int main(void) {
    Outcome outcome = run_in_child(free_and_resize);
    fputs(outcome.errors, stderr);
    CHECK_TEXT(outcome.errors, "");
    CHECK(outcome.status == 0);
}
