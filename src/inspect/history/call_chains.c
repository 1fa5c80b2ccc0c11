#include "inspect/history/call_chains.h"

#include "inspect/history/history.h"
#include "inspect/history/word_map.h"
#include "os/system.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum {
    FIRST_CAPACITY = 1 << 12,
    // Recursion can give each allocation a chain of its own, but not at so small a depth.
    FRAMES_WHEN_FULL = 1 << 22,
    DEPTH_WHEN_FULL = 4,
    MOST_FRAMES = 2 * FRAMES_WHEN_FULL,
};

Lock chains_lock;
// A frozen copy of the process reads these two, so the array is whole at every moment.
static Frame *frames;
static uint32_t frame_count, capacity;
static WordMap by_hash;

const Frame *history_frames(uint32_t *count) {
    *count = load_acquire(&frame_count);
    return *count ? load_acquire(&frames) : NULL;
}

// It stands for the chain, as two of a million would share one about once in 2^25 runs.
static uint64_t hash_chain(const uintptr_t *addresses, size_t count) {
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++)
        hash = __builtin_rotateleft64((hash ^ addresses[i]) * 0xD6E8FEB86659FD93U, 29);
    return hash ? hash : 1;
}

static bool grow(void) {
    size_t larger = greater(2 * capacity, FIRST_CAPACITY);
    Frame *old = frames;
    Frame *fresh = larger <= MOST_FRAMES ? system_map(larger * sizeof *fresh, getpagesize()) : NULL;
    if (!fresh) return false;
    if (old) memcpy(fresh, old, frame_count * sizeof *old);
    store_release(&frames, fresh);
    if (old) system_unmap(old, capacity * sizeof *old);
    capacity = larger;
    return true;
}

static uint32_t append(const uintptr_t *addresses, size_t count) {
    uint32_t next = greater(frame_count, 1), caller = 0;
    if (next + count > capacity && !grow()) return 0;
    for (; count--; caller = next++) frames[next] = (Frame){addresses[count], caller, 0};
    store_release(&frame_count, next);
    return caller;
}

uint32_t chain_intern(const uintptr_t *return_addresses, size_t count) {
    uint64_t hash = hash_chain(return_addresses, count);
    uint32_t chain = word_map_get(&by_hash, hash);
    if (chain || !count) return chain;
    if (count > DEPTH_WHEN_FULL && load_relaxed(&frame_count) > FRAMES_WHEN_FULL)
        return chain_intern(return_addresses, DEPTH_WHEN_FULL);
    lock(&chains_lock);
    chain = word_map_get(&by_hash, hash);
    if (!chain && (chain = append(return_addresses, count))) word_map_add(&by_hash, hash, chain);
    unlock(&chains_lock);
    return chain;
}

size_t chain_read(uint32_t chain, uintptr_t return_addresses[LONGEST_CHAIN]) {
    size_t count = 0;
    lock(&chains_lock);
    for (; chain; chain = frames[chain].caller)
        return_addresses[count++] = frames[chain].return_address;
    unlock(&chains_lock);
    return count;
}

static void before_fork(void) { lock(&chains_lock); }

static void after_fork(void) { unlock(&chains_lock); }

// Starting early puts this lock after the other layers' in a fork.
AT_START(LAYER_OS) void prepare_chains_for_fork(void) {
    pthread_atfork(before_fork, after_fork, after_fork);
}
