#include "../support/subject.h"
#include "../support/workload.h"

#include <dlfcn.h>

static const char *const paths[] = {"./libcollected.so", "./libforeign.so"};
static const char *path;
static void *library;

static void load_and_keep(void) {
    CHECK((library = dlopen(path, RTLD_NOW)) != NULL);
    ((void (*)(void *))dlsym(library, "keep"))(new_subject());
}

static void check_kept(void) {
    CHECK(is_intact(((void *(*)(void))dlsym(library, "kept"))(), SUBJECT_SEED));
}

static void unload(void) {
    CHECK(dlclose(library) == 0);
    CHECK(dlopen(path, RTLD_NOW | RTLD_NOLOAD) == NULL);
}

int main(void) {
    alarm(200);
    for (int i = 0; i < 2; i++) {
        path = paths[i];
        check_holder(load_and_keep, unload);
    }
    pthread_t collector = start_collecting();
    for (long round = scaled(300, 4000); round > 0; round--) {
        path = paths[round % 2];
        run_and_wipe(load_and_keep);
        autumn_gc_collect(round % 7 ? AUTUMN_GC_LOCAL : AUTUMN_GC_FULL);
        run_and_wipe(check_kept);
        unload();
    }
    stop_collecting(collector);
}
