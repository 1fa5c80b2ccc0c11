// A selector that is sent often ends up in its home slot, where an index finds it with no search.
#include "check.h"
#include "runtime/cache.h"

enum { SELECTORS = 4000, SENT = 300, OFTEN = 10000 };

static long answer(void) { return 7; }

static long send(id object, SEL selector) {
    return ((long (*)(id, SEL))(void *)objc_msgSend)(object, selector);
}

static bool is_at_home(Class cls, SEL selector) {
    return cache_home(cls->sends, selector->key)->key == selector->key;
}

int main(void) {
    Class cls = objc_allocateClassPair(Nil, "Wide", 0);
    objc_registerClassPair(cls);
    static SEL selectors[SELECTORS];
    for (int i = 0; i < SELECTORS; i++) {
        char name[32];
        snprintf(name, sizeof name, "method%d", i);
        selectors[i] = sel_registerName(name);
        class_addMethod(cls, selectors[i], (IMP)(void *)answer, "q16@0:8");
    }
    id object = class_createInstance(cls, 0);
    SEL sent[SENT];
    unsigned seed = 1;
    for (int i = 0; i < SENT; i++)
        CHECK(send(object, sent[i] = selectors[rand_r(&seed) % SELECTORS]) == 7);
    // The cache follows what was sent, not what the class has.
    CHECK(cls->sends->used <= SENT && cls->sends->mask / sizeof(CacheEntry) < 4 * (size_t)SENT);

    SEL displaced = NULL;
    for (int i = 0; i < SENT; i++)
        if (!is_at_home(cls, sent[i])) displaced = sent[i];
    CHECK(displaced != NULL);
    for (int i = 0; i < OFTEN; i++) CHECK(send(object, displaced) == 7);
    CHECK(is_at_home(cls, displaced));
}
