#include "collector/settings.h"

#include "os/memory_limit.h"
#include "os/report.h"
#include "os/system.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

Settings settings = {.heap_limit = SIZE_MAX, .growth_percent = DEFAULT_GROWTH_PERCENT};

static bool read_flag(const char *name, bool otherwise) {
    static const char *const spellings[] = {"0", "no", "false", "1", "yes", "true", ""};
    const char *text = secure_getenv(name);
    if (!text) return otherwise;
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strcasecmp(text, spellings[i]) == 0) return i >= 3;
    fatal("%s is '%s'; it must be 1, yes, true, 0, no or false", name, text);
}

static size_t read_number(const char *name, size_t otherwise) {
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

static size_t read_markers(unsigned cores) {
    enum { MOST_BY_DEFAULT = 8 };
    size_t markers = read_number("AUTUMN_GC_MARKERS", smaller(greater(cores, 1), MOST_BY_DEFAULT));
    if (markers < 1 || markers > MOST_MARKERS)
        fatal("AUTUMN_GC_MARKERS is %zu; it must be from 1 to %d", markers, MOST_MARKERS);
    return markers;
}

static size_t read_memory_limit(void) {
    const char *folder = secure_getenv("AUTUMN_GC_CGROUP");
    size_t limit = 0;
    if (folder && !memory_limit_in(folder, &limit))
        fatal("AUTUMN_GC_CGROUP is '%s', which has no readable memory.max", folder);
    return read_number("AUTUMN_GC_LIMIT", folder ? limit : memory_limit_of_process());
}

void settings_read(void) {
    settings.collects_locally = read_flag("AUTO_USE_TLC", true);
    settings.is_generational = !read_flag("AUTO_DISABLE_GENERATIONAL", false);
    settings.logs = read_flag("AUTO_LOG_COLLECTIONS", read_flag("AUTO_LOG_ALL", false));
    settings.verifies = read_flag("AUTUMN_GC_VERIFY", false);
    settings.scribbles = read_flag("AUTO_DIRTY_ALL_DELETED", read_flag("MallocScribble", false)) ||
                         settings.verifies;
    settings.threshold = read_number("AUTO_COLLECTION_THRESHOLD", 0);
    settings.ratio = read_number("AUTO_COLLECTION_RATIO", 0);
    settings.exhaustive_rounds = read_number("AUTO_EXHAUSTIVE_COLLECTION_LIMIT", 8);
    settings.every = read_number("AUTUMN_GC_EVERY", 0);
    unsigned cores = system_core_count();
    settings.markers = read_markers(cores - 1);
    settings.markers_for_program = read_markers(cores);
    settings.memory_limit = read_memory_limit();
    settings.allocates_one_by_one =
        !settings.collects_locally || settings.scribbles || settings.every;
}
