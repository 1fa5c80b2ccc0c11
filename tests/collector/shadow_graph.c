// Several threads change a graph at random while another forces collections. A shadow of the graph
// tells which nodes are live: none of those may be freed, and at the end none of the others kept.
// Usage: shadow_graph [SECONDS [SEED [THREADS [SAFEGUARD TO DROP]]]]
#include "shadow_graph/steps.h"
#include "threading.h"

#include <sched.h>
#include <time.h>

enum { TABLE_SLOTS = 256, ARRAY_SLOTS = 6000, ARRAYS = 4, HANDS = 1024, MOST_THREADS = 64 };
enum { STEPS_BETWEEN_AUDITS = 40000 / LIGHTENING, LAST_AUDIT = 0x7FFFFFFF };

// Only the checked library has these.
extern const char *autumn_test_dropped_safeguard __attribute__((weak));
extern void (*autumn_test_probe)(const char *point) __attribute__((weak));

typedef struct {
    Node node;
    Node *slots[TABLE_SLOTS];
} Table;

static Table globals, *added_roots;
static _Thread_local Table thread_locals;
static Node *arrays[ARRAYS];

static long seed = 1, thread_count = 3;
static double deadline;
static pthread_barrier_t everyone;
static atomic_bool is_over;
static Shadow *shadows_left[MOST_THREADS + 1];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void seed_thread(long number) {
    random_state = (uint64_t)seed * 1000003 + (uint64_t)number;
    last_serial = (uint64_t)(number + 1) << 48;
}

// A locked node, at the end of a short walk from a root, or NULL.
static Node *find_holder(Node *own_array, Node *held) {
    Node *node;
    switch (random_below(8)) {
    case 0: node = &globals.node; break;
    case 1: node = one_in(2) ? &thread_locals.node : &added_roots->node; break;
    case 2:
    case 3: node = own_array; break;
    case 4: node = held; break;
    default: node = arrays[random_below(ARRAYS)];
    }
    if (!node || !try_lock(node)) return NULL;
    while (one_in(2)) {
        Node *next = load_slot(node, random_slot(node));
        if (!next || !try_lock(next)) break;
        unlock(node);
        node = next;
    }
    return node;
}

static Node *take_step(Node *own_array, Node *held) {
    Node *first = find_holder(own_array, held);
    if (!first) return NULL;
    Node *second = find_holder(own_array, held);
    Step *step = steps[random_below(sizeof steps / sizeof *steps)];
    Node *result = step(first, second ? second : first);
    if (held && one_in(16)) store_slot(first, random_slot(first), held);
    unlock(first);
    if (second) unlock(second);
    return result;
}

static void audit_shared_roots(unsigned audit) {
    audit_from(globals.node.shadow, audit);
    audit_from(added_roots->node.shadow, audit);
    for (int i = 0; i < ARRAYS; i++) audit_from(arrays[i]->shadow, audit);
    for (int i = 0; i < COUNTED_NODES; i++) audit_from(counted[i], audit);
    audit_from(kept_by_libc, audit);
}

// Each thread checks what it holds, since no other may look at its local blocks.
static void audit_together(unsigned audit, Shadow *own_array, Shadow **hands) {
    // NOLINTNEXTLINE(bugprone-posix-return): the serial thread's result is negative.
    if (pthread_barrier_wait(&everyone) == PTHREAD_BARRIER_SERIAL_THREAD) {
        audit_shared_roots(audit);
        is_over = now() > deadline;
    }
    audit_from(own_array, audit);
    audit_from(thread_locals.node.shadow, audit);
    for (int i = 0; i < HANDS; i++) audit_from(hands[i], audit);
    pthread_barrier_wait(&everyone);
    for (int i = 0; i < LINKS; i++)
        if (links[i].node) visit(links[i].shadow, audit);
    pthread_barrier_wait(&everyone);
    sweep_shadows(&shadows_made, audit);
}

static void *mutate(void *number) {
    seed_thread((long)number);
    links = calloc(LINKS, sizeof *links);
    CHECK(links != NULL);
    give_shadow(&thread_locals.node, TABLE_SLOTS);
    // Only the stack holds these, so the marker comes to them late, and no barrier guards them.
    Node *own_array = new_filled_node(ARRAY_SLOTS), *hands[HANDS] = {0};
    Shadow *shadow_hands[HANDS] = {0}, *shadow_array = shadow_of(own_array);
    for (unsigned audit = 1; !is_over; audit++) {
        for (int step = 0; step < STEPS_BETWEEN_AUDITS; step++) {
            size_t i = random_below(HANDS);
            Node *result = take_step(own_array, verified(hands[i], shadow_hands[i]));
            if (result) shadow_hands[i] = shadow_of(hands[i] = result);
            if (one_in(4000)) autumn_gc_collect(AUTUMN_GC_LOCAL);
            if (one_in(500)) sched_yield();
        }
        audit_together(audit, shadow_array, shadow_hands);
    }
    for (int i = 0; i < HANDS; i++) verified(hands[i], shadow_hands[i]);
    verified(own_array, shadow_array);
    for (int i = 0; i < LINKS; i++) GC_unregister_disappearing_link((void **)&links[i].node);
    free(links);
    shadows_left[(long)number] = shadows_made;
    return NULL;
}

static void *force_collections(void *unused) {
    seed_thread(MOST_THREADS + 1);
    while (!is_over) {
        autumn_gc_collect(one_in(4) ? AUTUMN_GC_FULL : AUTUMN_GC_YOUNG);
        usleep(random_below(3000));
    }
    return unused;
}

static void make_roots(void) {
    seed_thread(MOST_THREADS);
    give_shadow(&globals.node, TABLE_SLOTS);
    added_roots = calloc(1, sizeof *added_roots);
    autumn_gc_add_roots(added_roots, sizeof *added_roots);
    give_shadow(&added_roots->node, TABLE_SLOTS);
    for (int i = 0; i < ARRAYS; i++) arrays[i] = new_filled_node(ARRAY_SLOTS);
    shadows_left[MOST_THREADS] = shadows_made;
}

static void check_no_garbage_is_kept(unsigned audit) {
    autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE);
    size_t kept = 0;
    for (int i = 0; i <= MOST_THREADS; i++) kept += sweep_shadows(&shadows_left[i], audit);
    if (kept) fprintf(stderr, "%zu watched blocks of garbage were kept\n", kept);
    CHECK(kept == 0);
}

static void audit_what_is_left(void) { audit_shared_roots(LAST_AUDIT); }

static void drop_roots(void) {
    static char nothing[] = "x";
    CHECK(strtok(nothing, ",") == nothing);
    memset(globals.slots, 0, sizeof globals.slots);
    memset(arrays, 0, sizeof arrays);
    autumn_gc_remove_roots(added_roots, sizeof *added_roots);
    for (int i = 0; i < COUNTED_NODES; i++) exchange_counted(i, NULL);
}

int main(int count, char **arguments) {
    double seconds = count > 1 ? strtod(arguments[1], NULL) : (double)scaled(1, 20);
    if (count > 2) seed = strtol(arguments[2], NULL, 10);
    if (count > 3) thread_count = strtol(arguments[3], NULL, 10);
    if (count > 4) autumn_test_dropped_safeguard = arguments[4];
    // With few cores, the windows between the collector's steps would seldom be open.
    if (&autumn_test_probe && seed % 2 == 0) autumn_test_probe = (void *)sched_yield;
    CHECK(thread_count > 0 && thread_count <= MOST_THREADS);

    run_and_wipe(make_roots);
    deadline = now() + seconds;
    pthread_barrier_init(&everyone, NULL, thread_count);
    pthread_t threads[MOST_THREADS], forcer = start_thread(force_collections, NULL);
    for (long i = 0; i < thread_count; i++) threads[i] = start_thread(mutate, (void *)i);
    for (long i = 0; i < thread_count; i++) join_thread(threads[i]);
    join_thread(forcer);

    autumn_gc_statistics during = autumn_gc_get_statistics();
    CHECK(during.young_collections + during.full_collections > 0);
    run_and_wipe(audit_what_is_left);
    check_no_garbage_is_kept(LAST_AUDIT);
    run_and_wipe(drop_roots);
    check_no_garbage_is_kept(LAST_AUDIT + 1U);
    CHECK(autumn_gc_get_statistics().shared_bytes == 0);
    printf("seed %ld: %lu local, %lu young and %lu full collections; %lu KB shared\n", seed,
           (unsigned long)during.local_collections, (unsigned long)during.young_collections,
           (unsigned long)during.full_collections, (unsigned long)(during.shared_bytes / KB));
}
