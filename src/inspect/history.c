#include "inspect/history.h"

#include <stddef.h>

uint32_t history_birthplace(const void *block) {
    (void)block;
    return 0;
}

const Frame *history_frames(uint32_t *count) {
    *count = 0;
    return NULL;
}
