// A very long list is marked in bounded extra memory, on whichever side of the link its payload is,
// and so is a very wide array. Each has a process of its own, for the sake of the peak.
#include "support/workload.h"

// Three words and the collector's extra byte make 32 bytes, and one word makes 16.
enum { PAYLOAD_STRIDE = 16 };
static size_t nodes, link_index, payload_index;
static void **volatile root;

// A payload points to something, so that a marker has to come back to it.
static void *new_payload(void) {
    void **payload = autumn_gc_allocate(sizeof *payload);
    CHECK(payload != NULL);
    return *payload = payload;
}

static size_t build_list(void) {
    bool has_payload = payload_index != link_index;
    for (size_t i = 0; i < nodes; i++) {
        void **node = autumn_gc_allocate((1 + has_payload) * sizeof *node);
        CHECK(node != NULL);
        if (has_payload) node[payload_index] = new_payload();
        node[link_index] = root;
        root = node;
    }
    return nodes * (has_payload ? 3 : 1) * PAYLOAD_STRIDE;
}

static size_t build_array(void) {
    CHECK((root = autumn_gc_allocate(nodes * sizeof *root)) != NULL);
    for (size_t i = 0; i < nodes; i++) root[i] = new_payload();
    return nodes * (sizeof *root + PAYLOAD_STRIDE);
}

static void check_marking(size_t (*build)(void)) {
    // No marking may come before the first measurement.
    autumn_gc_disable();
    size_t bytes = build(), peak = peak_memory();
    autumn_gc_enable();
    autumn_gc_collect(AUTUMN_GC_FULL);
    uint64_t marked = statistics().marked_bytes;
    autumn_gc_collect(AUTUMN_GC_FULL);
    CHECK(statistics().marked_bytes - marked >= bytes && statistics().shared_bytes >= bytes);
    fprintf(stderr, "%zu KB more for %zu MB\n", (peak_memory() - peak) / KB, bytes / MB);
    CHECK(peak_memory() - peak < 16 * MB);
}

static void check_a_list(void) {
    check_marking(build_list);
    size_t count = 0;
    for (void **node = root; node; node = node[link_index], count++)
        CHECK(payload_index == link_index || *(void **)node[payload_index] == node[payload_index]);
    CHECK(count == nodes);
}

static void check_an_array(void) {
    check_marking(build_array);
    for (size_t i = 0; i < nodes; i++) CHECK(*(void **)root[i] == root[i]);
}

static void run(void (*body)(void), size_t link, size_t payload) {
    link_index = link;
    payload_index = payload;
    Outcome outcome = run_in_child(body);
    fputs(outcome.errors, stderr);
    CHECK(outcome.status == 0);
}

int main(void) {
    nodes = scaled(10, 100) * 1000000;
    run(check_a_list, 0, 0);
    // A word of a queue for each node would still be twice the bound.
    nodes = scaled(4, 30) * 1000000;
    run(check_a_list, 0, 1);
    run(check_a_list, 1, 0);
    run(check_an_array, 0, 0);
}
