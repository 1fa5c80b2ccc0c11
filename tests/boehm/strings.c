// Copies of strings are collected blocks.
#include "support/boehm.h"

static Watch *copies[2];

static void check_copies(void) {
    const char *text = "leaves", unterminated[3] = {'o', 'a', 'k'};
    char *whole = GC_STRDUP(text), *part = GC_STRNDUP(text, 4);
    collect_several_times();
    CHECK(whole != text && GC_base(whole) == whole && GC_base(part) == part);
    CHECK_TEXT(whole, "leaves");
    CHECK_TEXT(part, "leav");
    CHECK_TEXT(GC_strdup(""), "");
    CHECK_TEXT(GC_strndup(text, 0), "");
    CHECK_TEXT(GC_strndup(text, SIZE_MAX), "leaves");
    CHECK_TEXT(GC_strndup(unterminated, 3), "oak");
    CHECK(GC_strdup(NULL) == NULL);
    copies[0] = watch(whole);
    copies[1] = watch(part);
}

int main(void) {
    GC_INIT();
    run_and_wipe(check_copies);
    CHECK(is_gone(copies[0]) && is_gone(copies[1]));
}
