// An object that no heap could hold stops the program with a message.
#include "support/nodes.h"

static size_t extra_bytes;

static void allocate(void) { class_createInstance([Node class], extra_bytes); }

int main(void) {
    const size_t sizes[] = {(size_t)1 << 40, SIZE_MAX - 8, SIZE_MAX};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        extra_bytes = sizes[i];
        check_stops(allocate, "impossible size");
    }
}
