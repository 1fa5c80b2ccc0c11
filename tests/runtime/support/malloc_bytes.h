// How much the process has from malloc. Only glibc tells; elsewhere its written pages stand in.
#pragma once

#include "../../objects/support/memory.h"

#include <malloc.h>

static inline size_t malloc_bytes(void) {
#ifdef __GLIBC__
    return mallinfo2().uordblks;
#else
    return resident_bytes();
#endif
}
