// Objects whose classes have no finalizer die unescaped, and start no thread to finalize them.
#include "support/nodes.h"

#include <dirent.h>

static int thread_count(void) {
    DIR *tasks = opendir("/proc/self/task");
    CHECK(tasks != NULL);
    int count = 0;
    for (struct dirent *entry; (entry = readdir(tasks));) count += entry->d_name[0] != '.';
    closedir(tasks);
    return count;
}

int main(void) {
    make_shared(new_sample(1));
    CHECK(deaths() == 0);
    int threads = thread_count();

    __block Watch *watched;
    wiping(^{
        Node *ring = new_ring([Node class], 1000);
        CHECK(autumn_gc_is_local(ring));
        ring->next = [^{
            return ring;
        } copy];
        watched = watch(ring);
    });
    CHECK(is_reclaimed(watched) && thread_count() == threads);

    wiping(^{
        new_mortal(1);
    });
    CHECK(deaths() == 1 && thread_count() == threads + 1);
}
