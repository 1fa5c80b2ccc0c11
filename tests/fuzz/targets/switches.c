// The values of switches, and a cgroup's limit.
#include "os/switches.h"
#include "os/memory_limit.h"
#include "target.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

static size_t number;

static void read_flag(const void *text) {
    REQUIRE(switch_flag("FUZZED", false) == (strchr("1yYtT", *(const char *)text) != NULL));
}

static void read_number(const void *name) { number = switch_number(name, 0); }

// Beyond SIZE_MAX if the text is no number.
static unsigned __int128 expected_number(const char *text) {
    unsigned __int128 value = isdigit((unsigned char)*text) ? 0 : (unsigned __int128)SIZE_MAX + 1;
    for (; isdigit((unsigned char)*text) && value <= SIZE_MAX; text++)
        value = 10 * value + (*text - '0');
    const char *const suffixes[] = {"", "k", "m", "g"};
    for (int i = 0; i < 4; i++)
        if (strcasecmp(text, suffixes[i]) == 0) return value << 10 * i;
    return -1;
}

void fuzz(char *input, size_t size) {
    static char text[4096] = "FUZZED=";
    // setenv would keep every value.
    *stpncpy(text + strlen("FUZZED="), input, sizeof text - sizeof "FUZZED=") = '\0';
    putenv(text);
    const char *value = getenv("FUZZED");
    attempt(read_flag, value);
    unsigned __int128 expected = expected_number(value);
    REQUIRE(attempt(read_number, "FUZZED") ? number == expected : expected > SIZE_MAX);
    (void)!symlink(file_with(input, size), "memory.max");
    memory_limit_in(".", &number);
}
