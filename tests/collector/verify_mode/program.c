// Loses a pointer in the way that the argument names, and prints the addresses involved.
#include "../support/subject.h"
#include "../support/workload.h"

#include <setjmp.h>
#include <ucontext.h>

void write_deep(void ***outer, void *value);
void remember_slot(void **slot);
void write_hidden_later(Hidden hidden);

static void **volatile holder, **slot;

static void make_holder(void *(*allocate)(size_t), size_t slots) {
    holder = make_old(allocate(slots * sizeof *holder));
    slot = holder + slots - 1;
}

static void lose_in_block(size_t slots) {
    make_holder(autumn_gc_allocate, slots);
    void ***outer = autumn_gc_allocate(sizeof *outer);
    *outer = slot;
    write_deep(outer, new_subject());
}

static void young(void) { lose_in_block(4); }
static void large(void) { lose_in_block(100000); }

static void local(void) {
    make_holder(autumn_gc_allocate, 4);
    remember_slot(slot);
    new_subject();
    write_hidden_later(subject);
}

static void unscanned(void) {
    make_holder(autumn_gc_allocate_unscanned, 4);
    *slot = new_subject();
}

// Garbage may point to garbage, and an unscanned block to what something else holds.
static void correct(void) {
    Cell **forest = new_forest(MB);
    *(void **)autumn_gc_allocate_unscanned(8) = new_sample(1);
    make_holder(autumn_gc_allocate_unscanned, 4);
    *slot = forest;
    churn_forest(forest, MB, 16 * MB);
    make_shared_garbage(8 * MB);
    collect_and_overwrite();
    check_forest(forest, MB);
    exit(0);
}

// The C library saves registers in these, and what they point to may then die.
static void save_registers(void) {
    static jmp_buf buffer;
    void *first = new_sample(1), *second = new_sample(2);
#ifdef __GLIBC__ // musl has no getcontext.
    static ucontext_t context;
    CHECK(getcontext(&context) == 0);
#endif
    CHECK(is_intact(first, 1));
    if (setjmp(buffer) == 0) CHECK(is_intact(second, 2));
}

static void saved_registers(void) {
    run_and_wipe(save_registers);
    collect_and_overwrite();
    exit(0);
}

int main(int count, char **arguments) {
    const struct {
        const char *name;
        void (*lose)(void);
    } cases[] = {{"young", young},         {"large", large},     {"local", local},
                 {"unscanned", unscanned}, {"correct", correct}, {"registers", saved_registers}};
    CHECK(count == 2);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (strcmp(arguments[1], cases[i].name) == 0) run_and_wipe(cases[i].lose);
    collect_and_overwrite();
    CHECK(is_intact(*slot, SUBJECT_SEED));
    printf("%p %p %p\n", (void *)slot, (void *)holder, *slot);
}
