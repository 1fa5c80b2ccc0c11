#include "collector/settings.h"

#include "os/memory_limit.h"
#include "os/report.h"
#include "os/switches.h"
#include "os/system.h"

#include <stdlib.h>

Settings settings = {.heap_limit = SIZE_MAX, .growth_percent = DEFAULT_GROWTH_PERCENT};

static size_t read_markers(unsigned cores) {
    enum { MOST_BY_DEFAULT = 8 };
    size_t markers =
        switch_number("AUTUMN_GC_MARKERS", smaller(greater(cores, 1), MOST_BY_DEFAULT));
    if (markers < 1 || markers > MOST_MARKERS)
        fatal("AUTUMN_GC_MARKERS is %zu; it must be from 1 to %d", markers, MOST_MARKERS);
    return markers;
}

static size_t read_memory_limit(void) {
    const char *folder = secure_getenv("AUTUMN_GC_CGROUP");
    size_t limit = 0;
    if (folder && !memory_limit_in(folder, &limit))
        fatal("AUTUMN_GC_CGROUP is '%s', which has no readable memory.max", folder);
    return switch_number("AUTUMN_GC_LIMIT", folder ? limit : memory_limit_of_process());
}

void settings_read(void) {
    settings.collects_locally = switch_flag("AUTO_USE_TLC", true);
    settings.is_generational = !switch_flag("AUTO_DISABLE_GENERATIONAL", false);
    settings.logs = switch_flag("AUTO_LOG_COLLECTIONS", switch_flag("AUTO_LOG_ALL", false));
    settings.verifies = switch_flag("AUTUMN_GC_VERIFY", false);
    settings.scribbles =
        switch_flag("AUTO_DIRTY_ALL_DELETED", switch_flag("MallocScribble", false)) ||
        settings.verifies;
    settings.threshold = switch_number("AUTO_COLLECTION_THRESHOLD", 0);
    settings.ratio = switch_number("AUTO_COLLECTION_RATIO", 0);
    settings.exhaustive_rounds = switch_number("AUTO_EXHAUSTIVE_COLLECTION_LIMIT", 8);
    settings.every = switch_number("AUTUMN_GC_EVERY", 0);
    unsigned cores = system_core_count();
    settings.markers = read_markers(cores - 1);
    settings.markers_for_program = read_markers(cores);
    settings.memory_limit = read_memory_limit();
    settings.allocates_one_by_one =
        !settings.collects_locally || settings.scribbles || settings.every;
}
