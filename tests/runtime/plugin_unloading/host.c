#include "threading.h"
#include <dlfcn.h>

static pthread_barrier_t step;

static void *use_and_linger(void *plugin) {
    CHECK(((int (*)(void))dlsym(plugin, "use_plugin"))() == 1);
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
    return NULL;
}

int main(int count, char **arguments) {
    CHECK(!dlsym(RTLD_DEFAULT, "objc_msgSend"));
    pthread_barrier_init(&step, NULL, 2);
    for (int round = 0; round < 100; round++) {
        void *plugin = dlopen(arguments[1], RTLD_NOW);
        if (!plugin) fprintf(stderr, "%s\n", dlerror());
        CHECK(plugin != NULL);
        pthread_t thread = start_thread(use_and_linger, plugin);
        pthread_barrier_wait(&step);
        CHECK(dlclose(plugin) == 0);
        pthread_barrier_wait(&step);
        join_thread(thread);
    }
}
