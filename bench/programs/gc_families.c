// Each family of functions in gc.h. Usage: gc_families ROW SCALE.
// A row does its job at SCALE times its usual size, again and again, and prints the nanoseconds for
// one unit of that size. So it pays for the collections that it causes.
#include "clock.h"
#include "workload.h"

#define OPAQUE __attribute__((noinline))

enum { KIB = 1024, PAGE = 4 * KIB, SMALL = 32, STEP = 64, RUN_NANOSECONDS = 400 * 1000 * 1000 };

typedef struct Cell {
    struct Cell *left, *right;
} Cell;

// What a row prepares before it is timed.
static void **blocks;
static Cell *volatile tree;
static void *volatile latest;
static long finalized;

static void *checked(void *block) {
    if (!block) fail("out of memory");
    return block;
}

static void make_table(long size) { blocks = checked(GC_MALLOC(size * sizeof *blocks)); }

static void clear_table(long size) { memset((void *)blocks, 0, size * sizeof *blocks); }

static void fill_table(long size) {
    make_table(size);
    for (long i = 0; i < size; i++) blocks[i] = checked(GC_MALLOC(SMALL + i % 200));
}

static Cell *new_tree(long size) {
    if (!size) return NULL;
    Cell *cell = checked(GC_NEW(Cell));
    cell->left = new_tree(size / 2);
    cell->right = new_tree((size - 1) / 2);
    return cell;
}

static void make_tree(long size) { tree = new_tree(size); }

static void count_death(void *block, void *data) {
    (void)block, (void)data;
    finalized++;
}

static OPAQUE void add_finalizable(long size) {
    for (long i = 0; i < size; i++) {
        blocks[i] = checked(GC_MALLOC(SMALL));
        GC_REGISTER_FINALIZER(blocks[i], count_death, NULL, NULL, NULL);
    }
}

static void finalizers(long size) {
    finalized = 0;
    add_finalizable(size);
    clear_table(size);
    GC_gcollect();
    GC_invoke_finalizers();
    if (finalized < size * 9 / 10) fail("finalizers did not run");
}

static void finalizers_removed(long size) {
    add_finalizable(size);
    for (long i = 0; i < size; i++) GC_REGISTER_FINALIZER(blocks[i], NULL, NULL, NULL, NULL);
}

static OPAQUE void **new_links(long size) {
    void **links = checked(GC_MALLOC_ATOMIC(size * sizeof *links));
    for (long i = 0; i < size; i++) {
        links[i] = blocks[i] = checked(GC_MALLOC(SMALL));
        if (GC_GENERAL_REGISTER_DISAPPEARING_LINK(&links[i], links[i]) != GC_SUCCESS)
            fail("a link was refused");
    }
    return links;
}

static void links(long size) {
    void **links = new_links(size);
    clear_table(size);
    GC_gcollect();
    long left = 0;
    for (long i = 0; i < size; i++) left += links[i] && GC_unregister_disappearing_link(&links[i]);
    if (left > size / 10) fail("links were not cleared");
}

static void links_removed(long size) {
    void **links = new_links(size);
    for (long i = 0; i < size; i++)
        if (!GC_unregister_disappearing_link(&links[i])) fail("a link was lost");
}

static void large_scanned(long size) {
    void **block = latest = checked(GC_MALLOC(size * KIB));
    for (size_t i = 0; i < size * KIB / sizeof *block; i += PAGE / sizeof *block) block[i] = block;
}

static void large_unscanned(long size) {
    latest = memset(checked(GC_MALLOC_ATOMIC(size * KIB)), 1, size * KIB);
}

static void realloc_doubling(long size) {
    void **array = NULL;
    for (long i = 0, capacity = 0; i < size; i++) {
        if (i == capacity)
            array = checked(GC_REALLOC((void *)array, (capacity = 2 * i + 4) * sizeof *array));
        array[i] = tree;
    }
    latest = (void *)array;
}

static void realloc_in_steps(long size) {
    char *text = checked(GC_MALLOC_ATOMIC(STEP));
    for (long i = 0; i < size; i++) {
        text = checked(GC_REALLOC(text, (i + 1) * STEP));
        memset(text + i * STEP, 1, STEP);
    }
    latest = text;
}

static void uncollectable(long size) {
    for (long i = 0; i < size; i++) blocks[i] = checked(GC_MALLOC_UNCOLLECTABLE(SMALL));
    for (long i = 0; i < size; i++) GC_FREE(blocks[i]);
    clear_table(size);
}

static void explicit_free(long size) {
    for (long i = 0; i < size; i++) blocks[i] = checked(GC_MALLOC(SMALL));
    for (long i = 0; i < size; i++) GC_FREE(blocks[i]);
    clear_table(size);
}

static void strings(long size) {
    static const char text[] = "Each copy starts at another letter of this short sentence.";
    for (long i = 0; i < size; i++) blocks[i] = checked(GC_STRDUP(text + i % sizeof text));
}

static void base_and_size(long size) {
    for (long i = 0; i < size; i++) {
        void *base = GC_base((char *)blocks[i] + i % SMALL);
        if (base != blocks[i] || GC_size(base) < SMALL) fail("a block was not found");
    }
}

// The ranges have gaps between them, or Boehm's collector would join them.
static void roots(long size) {
    enum { WORDS = 8 };
    void **memory = checked(calloc(2 * size * WORDS, sizeof *memory));
    for (long i = 0; i < size; i++)
        GC_add_roots((void *)&memory[2 * i * WORDS], (void *)&memory[(2 * i + 1) * WORDS]);
    for (long i = 0; i < size; i++)
        GC_remove_roots((void *)&memory[2 * i * WORDS], (void *)&memory[(2 * i + 1) * WORDS]);
    free((void *)memory);
}

static void collection(long size) {
    (void)size;
    GC_gcollect();
}

int main(int argc, char **argv) {
#define ROW(name, size, unit, prepare) {#name, size, name, prepare}
    static const struct {
        const char *name;
        long size;
        void (*run)(long), (*prepare)(long);
    } rows[] = {
        ROW(finalizers, 20000, "blocks", make_table),
        ROW(finalizers_removed, 20000, "blocks", make_table),
        ROW(links, 20000, "links", make_table),
        ROW(links_removed, 20000, "links", make_table),
        ROW(large_scanned, 100, "KiB", NULL),
        ROW(large_unscanned, 100, "KiB", NULL),
        ROW(realloc_doubling, 20000, "pointers", make_tree),
        ROW(realloc_in_steps, 1000, "steps", NULL),
        ROW(uncollectable, 20000, "blocks", make_table),
        ROW(explicit_free, 20000, "blocks", make_table),
        ROW(strings, 20000, "strings", make_table),
        ROW(base_and_size, 20000, "blocks", fill_table),
        ROW(roots, 100, "ranges", NULL),
        ROW(collection, 100000, "live blocks", make_tree),
    };
    size_t r = 0;
    while (argc == 3 && r < COUNT(rows) && strcmp(argv[1], rows[r].name) != 0) r++;
    if (argc != 3 || r == COUNT(rows)) fail("usage: gc_families ROW SCALE");
    long size = rows[r].size * strtol(argv[2], NULL, 10), units = 0;
    start_collector();
    if (rows[r].prepare) rows[r].prepare(size);
    long long start = nanoseconds(CLOCK_MONOTONIC), taken;
    do {
        rows[r].run(size);
        units += size;
    } while ((taken = nanoseconds(CLOCK_MONOTONIC) - start) < RUN_NANOSECONDS);
    printf("each %.3f\n", (double)taken / (double)units);
}
