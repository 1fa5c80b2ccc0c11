// Usage: collector_stalls MIB FRAMES. Builds that much live data and replaces it piece by piece,
// all beneath that many stack frames. It never asks for a collection. The figures include the
// build-up.
#include "clock.h"
#include "workload.h"
#include <stdbool.h>

#ifdef __OBJC_GC__
#include <autumn/gc.h>

static uint64_t full_cycles(void) { return autumn_gc_get_statistics().full_collections; }

static void print_stalls(void) {
    autumn_gc_statistics all = autumn_gc_get_statistics();
    printf("stalls %lu\nmedian_ns %lu\np999_ns %lu\nlongest_ns %lu\n", all.stalls,
           all.median_stall_ns, all.stall_999_ns, all.longest_stall_ns);
}
#else
// Boehm's collections are all full, and it keeps no record of stalls.
static uint64_t full_cycles(void) { return GC_get_gc_no(); }
static void print_stalls(void) {}
#endif

// Both collectors round a node up to NODE_BYTES.
enum { NODE_BYTES = 32, DEPTH = 5, NODES = (2 << DEPTH) - 1 };
enum { FRAME_WORDS = 16, STEPS_BETWEEN_LOOKS = 4096 };
enum { LEAST_SECONDS = 2, MOST_SECONDS = 35, SECOND = 1000000000 };

typedef struct Node {
    struct Node *left, *right;
    long value;
} Node;

static long long last_step, longest_gap;

static Node *tree(int depth, long value) {
    Node *node = GC_NEW(Node);
    if (!node) fail("out of memory");
    node->value = value;
    if (depth > 0) {
        node->left = tree(depth - 1, value);
        node->right = tree(depth - 1, value);
    }
    return node;
}

static long sum(const Node *node) {
    return node ? node->value + sum(node->left) + sum(node->right) : 0;
}

static void replace(Node **table, long index) {
    if (table[index] && sum(table[index]) != NODES * index) fail("a live tree has changed");
    table[index] = tree(DEPTH, index);
    if (sum(tree(DEPTH, 1)) != NODES) fail("a new tree has changed");
    long long now = nanoseconds(CLOCK_MONOTONIC);
    if (now - last_step > longest_gap) longest_gap = now - last_step;
    last_step = now;
}

// Two full cycles are required. One of them should see the whole heap, if time allows.
static bool is_done(long long elapsed, uint64_t cycles_in_build_up) {
    uint64_t cycles = full_cycles();
    if (cycles < 2 || elapsed < (long long)LEAST_SECONDS * SECOND) return false;
    return cycles > cycles_in_build_up || elapsed > (long long)MOST_SECONDS * SECOND;
}

static void build_and_churn(long mebibytes) {
    long long started = last_step = nanoseconds(CLOCK_MONOTONIC);
    long entries = (mebibytes << 20) / (NODES * NODE_BYTES);
    Node **table = GC_MALLOC(entries * sizeof(Node *));
    if (!table) fail("out of memory");
    for (long i = 0; i < entries; i++) replace(table, i);

    uint64_t seed = 1, cycles_in_build_up = full_cycles();
    while (!is_done(last_step - started, cycles_in_build_up))
        for (int i = 0; i < STEPS_BETWEEN_LOOKS; i++) replace(table, random_below(&seed, entries));
    print_stalls();
    uint64_t cycles = full_cycles();
    printf("gap_ns %lld\ncycles %lu\ncycles_when_built %lu\n", longest_gap, cycles,
           cycles - cycles_in_build_up);
}

// Each frame is full of pointers to blocks that nothing else holds.
__attribute__((noinline)) static void descend(long frames, long mebibytes, uintptr_t top) {
    Node *volatile held[FRAME_WORDS];
    for (int i = 0; i < FRAME_WORDS; i++) held[i] = tree(0, frames);
    if (frames > 1) {
        descend(frames - 1, mebibytes, top);
    } else {
        printf("stack_bytes %lu\n", top - (uintptr_t)__builtin_frame_address(0));
        build_and_churn(mebibytes);
    }
    for (int i = 0; i < FRAME_WORDS; i++)
        if (held[i]->value != frames) fail("a block on the stack has changed");
}

int main(int argc, char **argv) {
    long mebibytes = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    if (mebibytes < 1) fail("usage: collector_stalls MIB FRAMES");
    start_collector();
    descend(strtol(argv[2], NULL, 10), mebibytes, (uintptr_t)__builtin_frame_address(0));
}
