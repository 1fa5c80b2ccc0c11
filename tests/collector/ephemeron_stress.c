// Threads insert, remove, read and grow shared tables at random, while another collects without a
// pause. A value that is read must be the one that was stored for its key.
#include "ephemerons.h"
#include "threading.h"

enum { THREADS = 3, TABLES = 4, HELD = 256, SMALLEST = 16, LARGEST = 4096 };

typedef struct {
    unsigned number;
} Key;

typedef struct {
    pthread_mutex_t mutex;
    Pairs pairs;
    size_t used;
} Table;

static Table tables[TABLES];
static char removed;
static _Atomic bool is_over;
static _Atomic long live_reads, dead_reads;

// Its keys are found only when its stack is scanned, so their values have to wait.
typedef struct {
    unsigned seed;
    Key *volatile *held;
} Worker;

static size_t below(Worker *me, size_t limit) { return rand_r(&me->seed) % limit; }

static Key *new_key(Worker *me) {
    Key *key =
        below(me, 2) ? autumn_gc_allocate(sizeof *key) : autumn_gc_allocate_unscanned(sizeof *key);
    key->number = rand_r(&me->seed);
    return key;
}

// NULL unless the entry is alive.
static Key *read_entry(Pairs pairs, size_t index, Value **value) {
    *value = *value_slot(pairs, index);
    Key *key = key_at(pairs, index);
    if (key == (Key *)&removed) return NULL;
    if (!key) return dead_reads++, NULL;
    CHECK(is_value(*value, key->number));
    live_reads++;
    return key;
}

// The largest table keeps only some of its entries.
static void grow(Table *table) {
    Pairs old = table->pairs, new = new_pairs(old.count == LARGEST ? SMALLEST : 2 * old.count);
    size_t used = 0;
    for (size_t i = 0; i < table->used && used < new.count / 2; i++) {
        Value *value;
        if (!read_entry(old, i, &value)) continue;
        new.slots[used] = old.slots[i];
        *value_slot(new, used++) = value;
    }
    table->pairs = new;
    table->used = used;
}

// It may take the place of any entry, dead or alive.
static void insert(Worker *me, Table *table, Key *key, void *referent) {
    if (table->used == table->pairs.count) grow(table);
    size_t index = table->used && below(me, 4) == 0 ? below(me, table->used) : table->used++;
    set_pair(table->pairs, index, key, new_value(key->number, referent));
}

static void step(Worker *me, Table *table) {
    Key *volatile *held = &me->held[below(me, HELD)];
    size_t choice = table->used ? below(me, 10) : 0, index = below(me, table->used + !table->used);
    if (choice < 2) {
        Key *key = *held = new_key(me);
        insert(me, table, key, choice ? key : (void *)table->pairs.slots);
    } else if (choice < 4 && *held) {
        Key *next = new_key(me); // Lives only through another entry.
        insert(me, table, next, *held);
        insert(me, table, *held, next);
    } else if (choice == 4) {
        *value_slot(table->pairs, index) = NULL;
        table->pairs.slots[index] = &removed;
    } else {
        Value *value;
        Key *key = read_entry(table->pairs, index, &value);
        if (choice == 5) *held = key;
    }
}

static uint64_t cycles(void) {
    autumn_gc_statistics figures = autumn_gc_get_statistics();
    return figures.young_collections + figures.full_collections;
}

// It keeps pace with the cycles, so that entries are left alone for some of them.
static void *work(void *seed) {
    enum { STEPS_IN_CYCLE = 200 };
    Worker me = {(uintptr_t)seed, autumn_gc_allocate(HELD * sizeof(Key *))};
    for (long round = scaled(200, 20000); round--;) {
        uint64_t before = cycles();
        for (int i = 0; i < STEPS_IN_CYCLE; i++) {
            Table *table = &tables[below(&me, TABLES)];
            pthread_mutex_lock(&table->mutex);
            step(&me, table);
            pthread_mutex_unlock(&table->mutex);
        }
        while (cycles() == before) usleep(100);
    }
    return NULL;
}

static void *collect(void *unused) {
    for (unsigned i = 0; !is_over; i++) autumn_gc_collect(i % 3 ? AUTUMN_GC_YOUNG : AUTUMN_GC_FULL);
    return NULL;
}

int main(int count, char **arguments) {
    uintptr_t seed = count > 1 ? strtoul(arguments[1], NULL, 10) : 1;
    for (int i = 0; i < TABLES; i++)
        tables[i] = (Table){PTHREAD_MUTEX_INITIALIZER, new_pairs(SMALLEST), 0};
    pthread_t collector = start_thread(collect, NULL), workers[THREADS];
    for (int i = 0; i < THREADS; i++) workers[i] = start_thread(work, (void *)(seed * THREADS + i));
    for (int i = 0; i < THREADS; i++) join_thread(workers[i]);
    is_over = true;
    join_thread(collector);
    CHECK(live_reads > 1000 / LIGHTENING && dead_reads > 1000 / LIGHTENING);
}
