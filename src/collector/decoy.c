// This does not include compiled.h, to which the mask is a constant.
#include "collector/decoy.h"

#include "heap/window.h"
#include "os/report.h"
#include "os/system.h"

#include <objc/objc-visibility.h>

OBJC_PUBLIC uintptr_t autumn_gc_word_mask = -sizeof(uintptr_t);

void decoy_set_up(uintptr_t address) {
    if (!system_map_at((void *)address, sizeof address))
        fatal("under valgrind the collector needs the page at %p", (void *)address);
    *(uintptr_t *)address = WINDOW_START;
    autumn_gc_word_mask = 0;
}
