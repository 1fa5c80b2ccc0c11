// Weak stores, weak loads and counting on a thread's own objects write none of the runtime's global
// data, so they take no global lock and cannot slow other threads. That data is read-only here.
#include "support/tracked.h"
#include "support/weak_slots.h"
#include "support/workers.h"

#include <link.h>
#include <sys/mman.h>

enum { THREADS = 8 };
static pthread_barrier_t barrier;

// Returns how many segments it changed.
static int protect_if_runtime(struct dl_phdr_info *image, size_t size, void *protection) {
    int changed = 0;
    for (int i = 0; strstr(image->dlpi_name, "/libobjc.so") && i < image->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &image->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W)) continue;
        uintptr_t start = image->dlpi_addr + segment->p_vaddr, skew = start % getpagesize();
        CHECK(mprotect((void *)(start - skew), segment->p_memsz + skew, *(int *)protection) == 0);
        changed++;
    }
    return changed;
}

static void protect_together(int protection) {
    int role = pthread_barrier_wait(&barrier);
    if (role == PTHREAD_BARRIER_SERIAL_THREAD)
        CHECK(dl_iterate_phdr(protect_if_runtime, &protection) > 0);
    pthread_barrier_wait(&barrier);
}

static void use(id objects[2]) {
    id slot;
    objc_initWeak(&slot, objects[1]);
    for (int i = 0; i < 10000; i++) {
        id object = objc_retain(objects[i % 2]);
        objc_storeWeak(&slot, object);
        CHECK(refers_to(&slot, object));
        objc_release(object);
    }
    objc_destroyWeak(&slot);
}

int main(void) {
    pthread_barrier_init(&barrier, NULL, THREADS);
    in_parallel(THREADS, ^(int index) {
        id objects[] = {[Tracked new], [Tracked new]};
        use(objects); // First use may set things up.
        protect_together(PROT_READ);
        use(objects);
        protect_together(PROT_READ | PROT_WRITE);
        [objects[0] release];
        [objects[1] release];
    });
    CHECK(living == 0);
}
