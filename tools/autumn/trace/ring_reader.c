#include "autumn/trace/ring_reader.h"

#include "autumn/trace/recording.h"
#include "autumn/trace/timeline.h"
#include "common/fail.h"
#include "common/text.h"
#include "os/base.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 20 * 1000, PAUSES_FOR_A_WRITER = 25 };

static TraceRing *ring;
static pthread_t thread;
static bool must_stop;
static uint64_t position, abandoned;

// A faulty program may have written anywhere in the ring.
static void take(TraceSlot slot) {
    slot.name[sizeof slot.name - 1] = '\0';
    if (slot.event.kind < TRACE_KIND_COUNT && slot.event.start <= slot.event.end)
        recording_add(&slot.event, slot.name);
}

// A writer that is killed leaves its slot unwritten. Returns whether one is still waited for.
static bool read_slots(bool gives_up) {
    uint64_t end = load_relaxed(&ring->next_position);
    for (size_t left = TRACE_SLOTS; left && position < end; left--, position++) {
        TraceSlot *slot = &ring->slots[position % TRACE_SLOTS];
        bool is_written = load_acquire(&slot->turn) == position + 1;
        if (!is_written && !gives_up) return true;
        is_written ? take(*slot) : (void)abandoned++;
        store_release(&slot->turn, position + TRACE_SLOTS);
    }
    return false;
}

static void *read_until_stopped(void *unused) {
    for (unsigned waits = 0; !load_acquire(&must_stop); usleep(PAUSE_MICROSECONDS)) {
        uint64_t before = position;
        waits = read_slots(waits >= PAUSES_FOR_A_WRITER) && position == before ? waits + 1 : 0;
        timeline_write_slices();
    }
    return unused;
}

// A path reaches the processes that a script starts, whatever files they have closed.
const char *ring_reader_start(void) {
    int file = memfd_create("autumn trace", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (file < 0 || ftruncate(file, sizeof *ring) != 0 ||
        fcntl(file, F_ADD_SEALS, F_SEAL_SHRINK) != 0 ||
        (ring = mmap(NULL, sizeof *ring, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)) ==
            MAP_FAILED)
        fail("cannot make the memory to share with the program: %s", strerror(errno));
    ring->magic = TRACE_MAGIC;
    for (size_t i = 0; i < TRACE_SLOTS; i++) ring->slots[i].turn = i;
    int error = pthread_create(&thread, NULL, read_until_stopped, NULL);
    if (error) fail("cannot start a thread: %s", strerror(error));
    return text_format(TRACE_VARIABLE "=/proc/%d/fd/%d", getpid(), file);
}

uint64_t ring_reader_stop(void) {
    store_release(&must_stop, true);
    pthread_join(thread, NULL);
    read_slots(true);
    timeline_write_slices();
    return load_relaxed(&ring->losses) + abandoned;
}
