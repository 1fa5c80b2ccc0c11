// A name always gives an equal selector, however many there are and whichever thread asks.
#include "threading.h"
#include <objc/runtime.h>

static void *register_many(void *unused) {
    long count = scaled(20000, 500000);
    SEL *selectors = calloc(count, sizeof *selectors);
    for (long i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "name%ld:", i);
        selectors[i] = sel_registerName(name);
        CHECK_TEXT(sel_getName(selectors[i]), name);
    }
    return selectors;
}

int main(void) {
    char name[] = "with:and:";
    SEL selector = sel_registerName(name);
    name[0] = 'X';
    CHECK_TEXT(sel_getName(selector), "with:and:");
    CHECK(sel_isEqual(selector, @selector(with:and:)) && sel_getUid("with:and:") == selector);
    CHECK(!sel_isEqual(selector, @selector(with:)));
    CHECK(sel_isMapped(selector) && sel_isMapped(@selector(with:)) && !sel_isMapped(NULL));

    pthread_t other = start_thread(register_many, NULL);
    SEL *mine = register_many(NULL), *theirs = join_thread(other);
    CHECK(memcmp(mine, theirs, scaled(20000, 500000) * sizeof *mine) == 0);
}
