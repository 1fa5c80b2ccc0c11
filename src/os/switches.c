#include "os/switches.h"

#include "os/report.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool switch_flag(const char *name, bool otherwise) {
    static const char *const spellings[] = {"0", "no", "false", "1", "yes", "true", ""};
    const char *text = secure_getenv(name);
    if (!text) return otherwise;
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strcasecmp(text, spellings[i]) == 0) return i >= 3;
    fatal("%s is '%s'; it must be 1, yes, true, 0, no or false", name, text);
}

size_t switch_number(const char *name, size_t otherwise) {
    static const char suffixes[] = "KMG";
    const char *text = secure_getenv(name);
    if (!text) return otherwise;
    char *end;
    errno = 0;
    size_t number = strtoull(text, &end, 10);
    const char *suffix = *end ? strchr(suffixes, toupper((unsigned char)*end)) : NULL;
    size_t scale = suffix ? (size_t)1 << 10 * (suffix - suffixes + 1) : 1;
    if (!isdigit((unsigned char)*text) || end[suffix != NULL] || errno ||
        __builtin_mul_overflow(number, scale, &number))
        fatal("%s is '%s'; it must be a whole number, which may end in K, M or G", name, text);
    return number;
}
