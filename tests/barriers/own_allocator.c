// The runtime calls a program's own malloc and memset from places where no thread may be met.
// That malloc gives dirty memory, and comes with no malloc_usable_size.
#include "collect.h"

#include <pthread.h>
#include <sys/mman.h>

enum { HEADER = 16, SLOTS = 1000 };
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

NOINLINE static char *take(size_t size) {
    static char *next;
    pthread_mutex_lock(&mutex);
    if (!next)
        next = mmap(NULL, 256 * MB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *block = next;
    next += (size + HEADER + 15) / 16 * 16;
    pthread_mutex_unlock(&mutex);
    *(size_t *)block = size;
    return block + HEADER;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
void *malloc(size_t size) { return memset(take(size), 0xa5, size); }
void *calloc(size_t count, size_t size) { return take(count * size); }
void free(void *block) { (void)block; }

void *realloc(void *block, size_t size) {
    size_t old_size = block ? *(size_t *)((char *)block - HEADER) : 0;
    char *copy = take(size);
    return block ? memcpy(copy, block, old_size < size ? old_size : size) : copy;
}

void *memset(void *start, int byte, size_t size) {
    for (size_t i = 0; i < size; i++) ((volatile char *)start)[i] = (char)byte;
    return start;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void *churn(void *slots) {
    for (unsigned i = 0; i < 100 * SLOTS; i++) {
        void **slot = (void **)slots + i % SLOTS;
        CHECK(i < SLOTS || is_intact(*slot, i - SLOTS));
        *slot = new_sample(i);
        if (i % (20 * SLOTS) == 0) autumn_gc_collect(AUTUMN_GC_FULL);
    }
    return NULL;
}

int main(void) {
    alarm(60);
    static void *slots[2][SLOTS];
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, churn, slots[0]) == 0);
    churn(slots[1]);
    CHECK(pthread_join(thread, NULL) == 0);
    return 0;
}
