#include "os/own_data.h"

// Only static/runtime.ld defines these.
__attribute__((weak)) INTERNAL char own_data_start[], own_data_end[], own_bss_start[],
    own_bss_end[];

void own_data_split(uintptr_t start, uintptr_t end, DataVisitor *visit, void *context) {
    static char own_variable;
    if (!own_data_start)
        return visit(context, start, end, (uintptr_t)&own_variable - start < end - start);
    const char *const edges[] = {own_data_start, own_data_end, own_bss_start, own_bss_end};
    for (size_t i = 0; i < COUNT_OF(edges); i += 2) {
        uintptr_t own_start = (uintptr_t)edges[i], own_end = (uintptr_t)edges[i + 1];
        if (own_start < start || own_end > end) continue;
        visit(context, start, own_start, false);
        visit(context, own_start, own_end, true);
        start = own_end;
    }
    visit(context, start, end, false);
}
