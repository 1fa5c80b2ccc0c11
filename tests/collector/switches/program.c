// Does the work that the argument names, and prints figures as NAME=VALUE.
#include "../support/workload.h"

#include <dirent.h>

static void local(void) {
    printf("is_local=%d ", autumn_gc_is_local(autumn_gc_allocate(8)));
    make_local_garbage(64 * MB, 100);
}

// The pauses let the collector's threads keep up on a busy machine.
static void shared(void) {
    for (int i = 0; i < 256; i++) {
        make_shared_garbage(256 * KB);
        usleep(500);
    }
}

static int finalized;
static void count_finalized(void *block, void *data) { finalized++; }

static void make_chain(void) {
    for (Cell *cell = new_list(20 * CELL_STRIDE); cell; cell = cell->next)
        GC_register_finalizer(cell, count_finalized, NULL, NULL, NULL);
}

static void chain(void) {
    run_and_wipe(make_chain);
    autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE);
    GC_invoke_finalizers();
    printf("finalized=%d ", finalized);
}

static Hidden victims[3];

static void make_victims(void) {
    victims[0] = hide(new_sample(1));
    victims[1] = hide(make_shared(new_sample(1)));
    victims[2] = hide(write_pattern(autumn_gc_allocate(100 * KB), 100 * KB, 1));
}

static void freed(void) {
    // A neighbour keeps the memory from being given back.
    autumn_gc_retain(new_sample(1));
    run_and_wipe(make_victims);
    autumn_gc_collect(AUTUMN_GC_FULL);
    int scribbled = 0;
    for (int i = 0; i < 3; i++)
        scribbled += memcmp(reveal(victims[i]), "UUUUUUUUUUUUUUUU", 16) == 0;
    printf("scribbled=%d ", scribbled);
}

static void *allocate_few(void *unused) {
    check_list(new_list(1000 * CELL_STRIDE), 1000 * CELL_STRIDE);
    return unused;
}

static void few(void) {
    allocate_few(NULL);
    join_thread(start_thread(allocate_few, NULL));
}

static void kinds(void) {
    for (int i = 0; i < 5; i++) autumn_gc_collect(i % 2 ? AUTUMN_GC_FULL : AUTUMN_GC_YOUNG);
    autumn_gc_collect(AUTUMN_GC_LOCAL);
}

// The threads that have each had a fair part of the processor time.
static int count_busy_threads(void) {
    double times[64], total = 0;
    int count = 0, busy = 0;
    DIR *tasks = opendir("/proc/self/task");
    CHECK(tasks != NULL);
    for (struct dirent *task; count < 64 && (task = readdir(tasks));) {
        long id = strtol(task->d_name, NULL, 10);
        if (id == 0) continue;
        char path[64], text[64] = "";
        snprintf(path, sizeof path, "/proc/self/task/%ld/stat", id);
        FILE *file = fopen(path, "r");
        CHECK(file &&
              fscanf(file, "%*[^)]) %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %63s", text));
        fclose(file);
        total += times[count++] = strtod(text, NULL);
    }
    closedir(tasks);
    for (int i = 0; i < count; i++) busy += times[i] > total / 10;
    return busy;
}

static void marking(void) {
    autumn_gc_disable();
    Cell **forest = new_forest(64 * MB);
    autumn_gc_enable();
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC;)
        autumn_gc_collect(AUTUMN_GC_FULL);
    check_forest(forest, 64 * MB);
    printf("markers=%d ", count_busy_threads());
}

int main(int count, char **arguments) {
    const struct {
        const char *name;
        void (*run)(void);
    } works[] = {{"local", local}, {"shared", shared}, {"chain", chain},    {"freed", freed},
                 {"few", few},     {"kinds", kinds},   {"marking", marking}};
    CHECK(count == 2);
    for (size_t i = 0; i < sizeof works / sizeof *works; i++)
        if (strcmp(arguments[1], works[i].name) == 0) works[i].run();
    autumn_gc_statistics now = statistics();
    printf("local=%lu young=%lu full=%lu\n", (unsigned long)now.local_collections,
           (unsigned long)now.young_collections, (unsigned long)now.full_collections);
}
