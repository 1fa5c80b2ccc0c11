// The functions that move or keep pointers, and every kind of store, work in both modes.
#include "support/modes.h"

#include "heap/window.h"

#include <errno.h>
#include <stdarg.h>

enum { COUNT = 40 };

static int compare(const void *first, const void *second) {
    return **(int *const *)first - **(int *const *)second;
}

static int compare_with_sign(const void *first, const void *second, void *sign) {
    return *(int *)sign * compare(first, second);
}

static void sort_and_copy(void) {
    static void *(*volatile move)(void *, const void *, size_t) = memmove;
    static volatile size_t size = COUNT * sizeof(int *);
    int **items = new_block(size), **copy = new_block(size + 1), sign = -1;
    for (int i = 0; i < COUNT; i++) *(items[i] = new_block(sizeof(int))) = i * 7 % COUNT;
    qsort((void *)items, COUNT, sizeof *items, compare);
    CHECK(mempcpy((void *)copy, (void *)items, size) == copy + COUNT);
    qsort_r((void *)items, COUNT, sizeof *items, compare_with_sign, &sign);
    collect_if_collected();
    for (int i = 0; i < COUNT; i++) CHECK(*copy[i] == i && *items[i] == COUNT - 1 - i);

    CHECK(move((char *)copy + 1, (void *)items, size) == (char *)copy + 1);
    bcopy((char *)copy + 1, (void *)copy, size); // NOLINT(bugprone-unsafe-functions)
    CHECK(memcmp((void *)copy, (void *)items, size) == 0);
}

// Such a word leads every barrier to its slow path.
static void store_what_looks_collected(void) {
    static volatile uintptr_t word = WINDOW_START + 64, global;
    struct Words {
        uintptr_t of[3];
    } *words = new_block(2 * sizeof *words);
    global = words->of[0] = words->of[2] = word;
    *(volatile struct Words *)&words[1] = words[0];
    *(volatile char *)&words[1].of[2] = 65;
    __atomic_store_n(&words[1].of[1], word, __ATOMIC_SEQ_CST);
    __asm__ volatile("nop" : "+m"(words[1]) : "r"(words) : "memory");
    CHECK(global == word && words[1].of[0] == word && words[1].of[1] == word);
    CHECK(words[1].of[2] == word + 1);
}

static char *format(const char *text, ...) {
    char *result = new_block(32);
    va_list values;
    va_start(values, text);
    vsnprintf(result, 32, text, values);
    va_end(values);
    return result;
}

static void parse(void) {
    char **end = new_block(sizeof *end), *text = format("%d %.1f!", -12, 2.5);
    errno = 0;
    CHECK(strtol(text, end, 10) == -12 && strtod(*end, end) == 2.5 && **end == '!' && !errno);
    CHECK(strtoull("99999999999999999999", NULL, 10) == UINT64_MAX && errno == ERANGE);
}

static void use_streams(void) {
    char *text = new_block(16);
    FILE *stream = fmemopen(text, 16, "w");
    CHECK(stream && setvbuf(stream, new_block(256), _IOFBF, 256) == 0);
    fputs("buffered", stream);
    collect_if_collected();
    CHECK(!*text && fclose(stream) == 0);
    CHECK_TEXT(text, "buffered");

    CHECK(putenv(format("DUAL=%s", "kept")) == 0);
    collect_if_collected();
    CHECK_TEXT(getenv("DUAL"), "kept");
}

int main(void) {
    run_on_two_threads(sort_and_copy);
    run_on_two_threads(store_what_looks_collected);
    run_on_two_threads(parse);
    run_on_two_threads(use_streams);
}
