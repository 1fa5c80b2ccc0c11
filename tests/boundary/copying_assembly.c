// Assembly may copy a pointer from a lone thread's frame, where it is unpublished, to a global.
#include "../collector/support/subject.h"

static void *global[2];

static void copy_from_frame(void) {
    autumn_gc_collect(AUTUMN_GC_LOCAL); // Solitude begins here.
    void *variables[2] = {new_subject()}, *from = variables, *to = global;
#ifdef __x86_64__
    size_t count = 2;
    __asm__ volatile("rep movsq" : "+D"(to), "+S"(from), "+c"(count) : : "memory");
#else
    __asm__ volatile("ldr q0, [%1]; str q0, [%0]" : : "r"(to), "r"(from) : "v0", "memory");
#endif
}

static void clear(void) { global[0] = NULL; }

int main(void) { check_holder(copy_from_frame, clear); }
