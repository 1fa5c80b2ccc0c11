// Row 33: the value of a key is held until it is replaced or its thread ends. A destructor has it.
#include "support/subject.h"
#include "support/workload.h"

#include <threads.h>

// The C library keeps the values of later keys in `malloc` memory.
enum { KEYS = 40 };
static pthread_key_t keys[KEYS], key;
static tss_t c11_key;
static int destructions;

static void set_key(void) { CHECK(pthread_setspecific(key, new_subject()) == 0); }
static void replace_key(void) { CHECK(pthread_setspecific(key, new_sample(SUBJECT_SEED)) == 0); }
static void clear_key(void) { CHECK(pthread_setspecific(key, NULL) == 0); }
static void set_c11_key(void) { CHECK(tss_set(c11_key, new_subject()) == thrd_success); }
static void clear_c11_key(void) { CHECK(tss_set(c11_key, NULL) == thrd_success); }

static void destroy(void *value) {
    collect_and_overwrite();
    CHECK(is_intact(value, SUBJECT_SEED));
    destructions++;
}

static void set_every_key(void) {
    for (int i = 0; i < KEYS; i += 13) pthread_setspecific(keys[i], new_sample(SUBJECT_SEED));
}

static void *end_with_values(void *unused) {
    run_and_wipe(set_every_key);
    run_and_wipe(set_key);
    check_subject_lives();
    return unused;
}

int main(void) {
    for (int i = 0; i < KEYS; i++) CHECK(pthread_key_create(&keys[i], destroy) == 0);
    CHECK(tss_create(&c11_key, NULL) == thrd_success);
    for (int i = 0; i < KEYS; i += KEYS - 1) {
        key = keys[i];
        check_holder(set_key, replace_key);
        check_holder(set_key, clear_key);
        destructions = 0;
        join_thread(start_thread(end_with_values, NULL));
        CHECK(destructions == 4);
        check_subject_dies();
    }
    check_holder(set_c11_key, clear_c11_key);
}
