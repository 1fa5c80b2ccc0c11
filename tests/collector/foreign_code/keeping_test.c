// Foreign code may keep a pointer in its globals, or anywhere while the program holds it too.
#include "../support/subject.h"
#include "../support/workload.h"
#include "helpers.h"

static void keep(void) { foreign_keep(new_subject()); }
static void drop(void) { foreign_keep(NULL); }

static void *take_from_malloc_memory(void *unused) {
    Cell *list = foreign_kept_in_malloc_memory();
    CHECK(!autumn_gc_is_local(list));
    check_list(list, KB);
    (void)unused;
    return list->next;
}

static void lend(void) {
    Cell *list = new_list(KB);
    foreign_keep_in_malloc_memory(list);
    CHECK(!autumn_gc_is_local(list->next));
    Cell *tail = join_thread(start_thread(take_from_malloc_memory, NULL));
    CHECK(tail == list->next);
}

static void keep_list(void) { foreign_keep(new_list(KB)); }
static void check_kept_list(void) { check_list(foreign_kept(), KB); }

int main(void) {
    check_holder(keep, drop);
    lend();
    // The collector may have scanned the global already.
    pthread_t collector = start_collecting();
    for (int round = 0; round < 300; round++) {
        run_and_wipe(keep_list);
        usleep(200);
        run_and_wipe(check_kept_list);
    }
    stop_collecting(collector);
}
