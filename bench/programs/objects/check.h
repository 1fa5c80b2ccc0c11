#ifndef AUTUMN_BENCH_OBJECTS_CHECK_H
#define AUTUMN_BENCH_OBJECTS_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : (fprintf(stderr, "failed: %s\n", #condition), exit(1)))

#endif
