// A malformed, endless or oversized encoding stops the program with a message that quotes it.
#include "threading.h"
#include <limits.h>
#include <objc/encoding.h>
#include <sys/param.h>

static const char *type;

static void measure(void) { objc_sizeof_type(type); }

static void lay_out(void) {
    struct objc_struct_layout layout;
    objc_layout_structure(type, &layout);
}

static void check_refused(void (*use)(void), const char *encoding, const char *words) {
    type = encoding;
    check_stops(use, words);
}

static char *pointers_to_int(size_t depth) {
    char *text = calloc(depth + 2, 1);
    memset(text, '^', depth);
    text[depth] = 'i';
    return text;
}

static void *measure_deep_types(void *unused) {
    static char text[2048];
    for (size_t depth = 1; depth <= 256; depth++) {
        char *end = text;
        for (size_t i = 0; i < depth; i++) end = stpcpy(end, "{?=c");
        memset(end, '}', depth);
        end[depth] = '\0';
        CHECK(objc_sizeof_type(text) == depth);
    }
    return unused;
}

static void check_nesting_fits_the_smallest_stack(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    CHECK(pthread_attr_setstacksize(&attributes, MAX(PTHREAD_STACK_MIN, 16 << 10)) == 0);
    CHECK(pthread_create(&thread, &attributes, measure_deep_types, NULL) == 0);
    join_thread(thread);
}

static void check_long_struct_is_read_in_linear_time(void) {
    enum { MEMBERS = 300000 };
    static char text[2 * MEMBERS + 4] = "{";
    memset(text + 1, 'N', MEMBERS);
    text[MEMBERS + 1] = '=';
    memset(text + MEMBERS + 2, 's', MEMBERS);
    text[2 * MEMBERS + 2] = '}';
    alarm(20);
    struct objc_struct_layout layout;
    objc_layout_structure(text, &layout);
    while (objc_layout_structure_next_member(&layout)) continue;
    CHECK(layout.record_size == MEMBERS * sizeof(short));
}

int main(void) {
    const char *malformed[] = {
        "{Point=ii", "{Point=ii)", "{Point=3}", "{List<int=i}", "[i]",      "[3i", "[3ii]",
        "@\"Text",   "@?<v@?",     "b3",        "b0f3",         "![16,3f]", "x",   "}"};
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++)
        check_refused(measure, malformed[i], malformed[i]);

    check_refused(measure, "[99999999999999999999c]", "too large");
    check_refused(measure, "[4294967296[4294967296c]]", "too large");
    check_refused(measure, "{?=[9223372036854775807c]c}", "too large");
    check_refused(measure, "{?=s[9223372036854775805c]}", "too large");
    check_refused(lay_out, "{?=[4294967296c]}", "too large");
    check_refused(lay_out, "i", "not a struct");

    CHECK(objc_sizeof_type(pointers_to_int(256)) == sizeof(void *));
    check_refused(measure, pointers_to_int(257), "nested too deeply");
    check_refused(measure, pointers_to_int(1000000), "nested too deeply");
    check_nesting_fits_the_smallest_stack();
    check_long_struct_is_read_in_linear_time();
}
