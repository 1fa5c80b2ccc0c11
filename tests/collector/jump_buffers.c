// A pointer that lives only in the registers that `setjmp` saved is good after the jump, and a jump
// out of a callback of foreign code leaves the thread in order.
#include "support/workload.h"

#include <search.h>
#include <setjmp.h>

static jmp_buf *target;

NOINLINE static void collect_and_jump(void) {
    collect_and_overwrite();
    longjmp(*target, 1);
}

static int compare_and_jump(const void *left, const void *right) {
    CHECK(left != right);
    collect_and_jump();
    return 0;
}

NOINLINE static void jump_out_of_qsort(void) {
    Cell **cells = new_forest(64 * KB);
    qsort(cells, 4, sizeof *cells, compare_and_jump);
}

NOINLINE static void jump_out_of_lfind(void) {
    size_t count = 1;
    CHECK(lfind(new_sample(1), new_sample(2), &count, 8, compare_and_jump) == &count);
}

NOINLINE static void hold_across(void (*jump)(void)) {
    void *a = new_sample(1), *b = new_sample(2), *c = new_sample(3), *d = new_sample(4);
    if (setjmp(*target) == 0) {
        jump();
        CHECK(false);
    }
    collect_and_overwrite();
    CHECK(is_intact(a, 1) && is_intact(b, 2) && is_intact(c, 3) && is_intact(d, 4));
}

int main(void) {
    jmp_buf on_stack;
    jmp_buf *in_malloc_memory = malloc(sizeof *in_malloc_memory);
    pthread_t collector = start_collecting();
    for (int i = 0; i < 2; i++) {
        target = i ? &on_stack : in_malloc_memory;
        hold_across(collect_and_jump);
        hold_across(jump_out_of_qsort);
        hold_across(jump_out_of_lfind);
    }
    stop_collecting(collector);
    target = NULL;
    free(in_malloc_memory);
}
