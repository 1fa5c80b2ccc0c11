// Row 37: a query names the root of a survivor, however long the path from there is.
#include "support/workload.h"

static Hidden sought;
static Cell *volatile global, *volatile *added;
static _Thread_local Cell *volatile thread_local_list;
static atomic_int stage, holder_id;

static Cell *new_path(void) {
    Cell *list = make_shared(new_list(64 * KB)), *last = list;
    while (last->next) last = last->next;
    sought = hide(last);
    return list;
}

static void in_global(void) { global = new_path(); }
static void in_thread_local(void) { thread_local_list = new_path(); }
static void in_count(void) { autumn_gc_retain(new_path()); }
static void in_added_range(void) { *added = new_path(); }
static void nowhere(void) { new_path(); }

static void *hold_on_stack(void *unused) {
    Cell *volatile list = new_path();
    holder_id = gettid();
    stage = 1;
    wait_until(&stage, 2);
    check_list(list, 64 * KB);
    return unused;
}

static void check_root(const char *words) {
    char name[200] = "";
    CHECK(autumn_gc_find_root(sought, name, sizeof name));
    puts(name);
    CHECK(strstr(name, words) != NULL);

    char short_name[] = "########";
    CHECK(autumn_gc_find_root(sought, short_name, 4));
    CHECK(strncmp(short_name, name, 3) == 0 && memcmp(short_name + 3, "\0####", 5) == 0);
}

int main(void) {
    added = calloc(1, sizeof *added);
    autumn_gc_add_roots((void *)added, sizeof *added);
    run_and_wipe(in_global);
    check_root("global");
    run_and_wipe(in_thread_local);
    check_root("thread-local");
    run_and_wipe(in_count);
    check_root("count");
    run_and_wipe(in_added_range);
    check_root("added range");

    char name[200];
    pthread_t holder = start_thread(hold_on_stack, NULL);
    wait_until(&stage, 1);
    snprintf(name, sizeof name, "the stack of thread %d", holder_id);
    check_root(name);
    stage = 2;
    join_thread(holder);

    run_and_wipe(nowhere);
    CHECK(!autumn_gc_find_root(sought, name, sizeof name));
    CHECK(!autumn_gc_find_root(hide(NULL), name, sizeof name));
}
