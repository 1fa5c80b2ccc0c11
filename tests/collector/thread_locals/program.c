#include "../support/subject.h"
#include "../support/workload.h"

#include <dlfcn.h>

void keep_in_scalar(void *block), keep_in_record(void *block);
static void (*keep)(void *block);
static atomic_int stage;

static void hold(void) { keep(new_subject()); }
static void drop(void) { keep(NULL); }

static void *hold_until_the_end(void *unused) {
    wait_until(&stage, 1);
    run_and_wipe(hold);
    stage = 2;
    wait_until(&stage, 3);
    return unused;
}

// The thread is older than the library, the first time.
static void check_variable(void (*linked)(void *), const char *name) {
    stage = 0;
    pthread_t thread = start_thread(hold_until_the_end, NULL);
    keep = linked ? linked : (void (*)(void *))dlsym(dlopen("./libplugin.so", RTLD_NOW), name);
    CHECK(keep != NULL);
    stage = 1;
    wait_until(&stage, 2);
    check_subject_lives();
    stage = 3;
    join_thread(thread);
    check_subject_dies();
    check_holder(hold, drop);
}

int main(void) {
    check_variable(keep_in_scalar, NULL);
    check_variable(keep_in_record, NULL);
    check_variable(NULL, "keep_in_scalar");
    check_variable(NULL, "keep_in_record");
}
