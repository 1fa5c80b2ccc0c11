// Tries every thrower with every two middle frames and every catcher, all in one process.
#include "languages.h"

int cleanups, living_exceptions;

enum { LANGUAGES = 3, MIDDLES = 2 * LANGUAGES };
static const Language *const languages[LANGUAGES] = {&objc, &objcxx, &cxx};

static void (*thrower)(void);
static int inner_middle, outer_middle;

static void pass_through(int middle, void (*inner)(void)) {
    const Language *language = languages[middle / 2];
    (middle % 2 ? language->rethrow : language->clean_up)(inner);
}

static void inner_frames(void) { pass_through(inner_middle, thrower); }
static void all_frames(void) { pass_through(outer_middle, inner_frames); }

static void (*thrower_of(const Language *language, Kind kind))(void) {
    return kind == OBJECT ? language->throw_object : language->throw_value;
}

static void check_ordering(const Language *source, Kind kind, const Language *catcher) {
    cleanups = 0;
    Kind caught = catcher->catch_from(all_frames),
         expected = thrower_of(catcher, kind) ? kind : ANYTHING;
    bool is_right = caught == expected && cleanups == 2 && living_exceptions == 0;
    if (!is_right)
        fprintf(stderr,
                "kind %d from %s through %d and %d to %s: handler %d, %d cleanups, %d alive\n",
                kind, source->name, inner_middle, outer_middle, catcher->name, caught, cleanups,
                living_exceptions);
    CHECK(is_right);
}

static void check_thrower(const Language *source, Kind kind) {
    thrower = thrower_of(source, kind);
    if (!thrower) return;
    for (inner_middle = 0; inner_middle < MIDDLES; inner_middle++)
        for (outer_middle = 0; outer_middle < MIDDLES; outer_middle++)
            for (int i = 0; i < LANGUAGES; i++) check_ordering(source, kind, languages[i]);
}

void check_every_ordering(void) {
    for (int i = 0; i < LANGUAGES; i++) {
        check_thrower(languages[i], OBJECT);
        check_thrower(languages[i], CXX_VALUE);
    }
}
