// Usage: collector_barriers KERNEL. The kernels allocate nothing while they are timed, so they show
// what barriers, polls and calls into foreign code cost by themselves.
#include "clock.h"
#include "workload.h"

enum { ITEMS = 1 << 15, TEXT_BYTES = 1 << 18, ORDER = 200 };

typedef struct Item {
    struct Item *next, *previous;
    char *name;
    unsigned key;
} Item;

static uint64_t seed = 1;
static Item **items;
static char *text, *scratch;
static double **matrices[3];

static void insert_after(Item *place, Item *item) {
    item->previous = place;
    item->next = place->next;
    place->next->previous = item;
    place->next = item;
}

static double **make_matrix(void) {
    double **rows = GC_MALLOC(ORDER * sizeof *rows);
    for (int i = 0; i < ORDER; i++) {
        rows[i] = GC_MALLOC_ATOMIC(ORDER * sizeof **rows);
        for (int j = 0; j < ORDER; j++) rows[i][j] = random_below(&seed, 64) / 8.0;
    }
    return rows;
}

// The items form one ring, in random order.
static void make_heap(void) {
    char word[WORD_CAPACITY];
    items = GC_MALLOC(ITEMS * sizeof(Item *));
    for (int i = 0; i < ITEMS; i++) {
        Item *item = items[i] = GC_NEW(Item);
        item->key = random_below(&seed, 1000000);
        item->name = GC_STRDUP(spell(item->key, word));
        item->next = item->previous = item;
        if (i > 0) insert_after(items[random_below(&seed, i)], item);
    }
    text = GC_MALLOC_ATOMIC(TEXT_BYTES);
    // Scanned, as in the many programs that use GC_MALLOC for everything.
    scratch = GC_MALLOC(2 * TEXT_BYTES);
    for (char *end = text; end < text + TEXT_BYTES - WORD_CAPACITY;)
        end = stpcpy(stpcpy(end, spell(random_below(&seed, 5000), word)), " ");
    for (size_t i = 0; i < COUNT(matrices); i++) matrices[i] = make_matrix();
    GC_gcollect();
}

static uint32_t chase(uint32_t checksum) {
    const Item *item = items[0];
    for (int i = 0; i < ITEMS; i++, item = item->next) checksum = mix(checksum, item->key);
    return checksum;
}

// Moves items to the front, as a cache does with the one last used.
static uint32_t relink(uint32_t checksum) {
    for (int i = 0; i < ITEMS; i++) {
        Item *item = items[1 + random_below(&seed, ITEMS - 1)];
        item->previous->next = item->next;
        item->next->previous = item->previous;
        insert_after(items[0], item);
    }
    return mix(checksum, items[0]->previous->key);
}

static void swap(Item **a, Item **b) {
    Item *held = *a;
    *a = *b;
    *b = held;
}

static void shuffle(void) {
    for (int i = ITEMS - 1; i > 0; i--) swap(&items[i], &items[random_below(&seed, i + 1)]);
}

static void quicksort(Item **low, Item **high) {
    while (low < high) {
        unsigned pivot = low[(high - low) / 2]->key;
        Item **left = low, **right = high;
        while (left <= right) {
            while ((*left)->key < pivot) left++;
            while ((*right)->key > pivot) right--;
            if (left <= right) swap(left++, right--);
        }
        quicksort(low, right);
        low = left;
    }
}

static uint32_t sort(uint32_t checksum) {
    shuffle();
    quicksort(items, items + ITEMS - 1);
    return mix(checksum, items[random_below(&seed, ITEMS)]->key);
}

static int by_key(const void *left, const void *right) {
    return (int)(*(Item *const *)left)->key - (int)(*(Item *const *)right)->key;
}

static uint32_t libc_sort(uint32_t checksum) {
    shuffle();
    qsort(items, ITEMS, sizeof(Item *), by_key);
    return mix(checksum, items[random_below(&seed, ITEMS)]->key);
}

// Escapes the text for a URL, then undoes that in place.
static uint32_t bytes(uint32_t checksum) {
    char *out = scratch;
    for (const char *in = text; *in; in++) {
        if (*in == ' ') {
            *out++ = '%';
            *out++ = (char)('0' + *in / 16);
            *out++ = (char)('0' + *in % 16);
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
    out = scratch;
    for (const char *in = scratch; *in; in += *in == '%' ? 3 : 1)
        *out++ = (char)(*in == '%' ? (in[1] - '0') * 16 + in[2] - '0' : *in);
    *out = '\0';
    return mix_text(checksum, scratch);
}

// Copies the text with each letter in capitals, in a loop that the compiler vectorises.
static uint32_t capitals(uint32_t checksum) {
    const char *in = text;
    char *out = scratch;
    for (int i = 0; i < TEXT_BYTES / 2; i++) out[i] = (char)(in[i] >= 'a' ? in[i] - 32 : in[i]);
    return mix(checksum, out[random_below(&seed, TEXT_BYTES / 2)]);
}

static uint32_t matrix(uint32_t checksum) {
    double **a = matrices[0], **b = matrices[1], **product = matrices[2];
    for (int i = 0; i < ORDER; i++)
        for (int k = 0; k < ORDER; k++)
            for (int j = 0; j < ORDER; j++) product[i][j] += a[i][k] * b[k][j];
    return mix(checksum, (uint64_t)product[random_below(&seed, ORDER)][0]);
}

static uint32_t libc_calls(uint32_t checksum) {
    for (int i = 1; i < ITEMS; i++) {
        const char *name = items[i]->name, *found = strchr(name, 'o');
        size_t length = strlen(name);
        memcpy(scratch, name, length + 1);
        checksum = mix(checksum, found ? (size_t)(found - name) : strspn(scratch, "abcde"));
        checksum = mix(checksum, strcmp(scratch, items[i - 1]->name) < 0);
    }
    return checksum;
}

#define KERNEL(name, repeats) {#name, name, repeats}

static const struct {
    const char *name;
    uint32_t (*run)(uint32_t checksum);
    int repeats;
} kernels[] = {
    KERNEL(chase, 1000), KERNEL(relink, 3000),     KERNEL(sort, 150),   KERNEL(libc_sort, 100),
    KERNEL(bytes, 250),  KERNEL(capitals, 100000), KERNEL(matrix, 250), KERNEL(libc_calls, 600),
};

int main(int argc, char **argv) {
    start_collector();
    make_heap();
    for (size_t i = 0; argc == 2 && i < COUNT(kernels); i++) {
        if (strcmp(argv[1], kernels[i].name) != 0) continue;
        uint32_t checksum = 0;
        long long started = nanoseconds(CLOCK_MONOTONIC);
        for (int left = kernels[i].repeats; left > 0; left--) checksum = kernels[i].run(checksum);
        printf("ms %.3f\n", (double)(nanoseconds(CLOCK_MONOTONIC) - started) / 1e6);
        print_checksum(checksum);
        return 0;
    }
    fail("usage: collector_barriers KERNEL");
}
