// External counts nest, take interior pointers, and stay exact on several threads.
#include "support/subject.h"
#include "threading.h"

enum { MANY = 70000 };

static void *retain_and_release(void *block) {
    for (int i = 0; i < MANY; i++) autumn_gc_retain(block);
    for (int i = 0; i < MANY; i++) autumn_gc_release((char *)block + i % SAMPLE_SIZE);
    return NULL;
}

static void retain_twice(void) {
    char *block = new_subject();
    CHECK(autumn_gc_retain_count(block) == 0);
    autumn_gc_retain(block);
    autumn_gc_retain(block + SAMPLE_SIZE - 1);
    pthread_t other = start_thread(retain_and_release, block);
    retain_and_release(block);
    join_thread(other);
    CHECK(autumn_gc_retain_count(block + 1) == 2);
}

static void release(void) { autumn_gc_release(reveal(subject)); }

static void hold_through_counted_block(void) {
    static Hidden holder;
    if (holder) return autumn_gc_release(reveal(holder));
    void **block = autumn_gc_allocate(MB);
    autumn_gc_retain(block + 20000);
    block[30000] = new_subject();
    holder = hide(block);
}

int main(void) {
    run_and_wipe(retain_twice);
    check_subject_lives();
    run_and_wipe(release);
    check_subject_lives();
    run_and_wipe(release);
    check_subject_dies();

    check_holder(hold_through_counted_block, hold_through_counted_block);

    void *const outside[] = {NULL, &subject, (void *)main, (void *)1};
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++) {
        autumn_gc_retain(outside[i]);
        CHECK(autumn_gc_retain_count(outside[i]) == 0);
        autumn_gc_release(outside[i]);
    }
}
