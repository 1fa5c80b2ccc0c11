// Aligned blocks are aligned, zeroed and kept by the pointer that was given out.
#include "support/boehm.h"

#include <errno.h>

enum { ALIGNMENTS = 10, SIZES = 4 };
static const size_t sizes[SIZES] = {1, 64, 1000, 70000};
static unsigned char *blocks[ALIGNMENTS][SIZES];

static void allocate_all(void) {
    for (int i = 0; i < ALIGNMENTS; i++)
        for (int j = 0; j < SIZES; j++) {
            size_t alignment = (size_t)8 << i;
            if ((i + j) % 2)
                blocks[i][j] = GC_memalign(alignment, sizes[j]);
            else
                CHECK(GC_posix_memalign((void **)&blocks[i][j], alignment, sizes[j]) == 0);
            CHECK(blocks[i][j] != NULL && (uintptr_t)blocks[i][j] % alignment == 0);
            for (size_t k = 0; k < sizes[j]; k++) CHECK(blocks[i][j][k] == 0);
            write_pattern(blocks[i][j], sizes[j], i);
        }
}

int main(void) {
    GC_INIT();
    run_and_wipe(allocate_all);
    collect_several_times();
    for (int i = 0; i < ALIGNMENTS; i++)
        for (int j = 0; j < SIZES; j++) CHECK(holds_pattern(blocks[i][j], sizes[j], i));

    void *untouched = &untouched;
    CHECK(GC_posix_memalign(&untouched, 24, 8) == EINVAL);
    CHECK(GC_posix_memalign(&untouched, 4, 8) == EINVAL && untouched == &untouched);
}
