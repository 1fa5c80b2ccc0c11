// What harness/generated.py writes for each class of a large program.
#ifndef AUTUMN_BENCH_GENERATED_H
#define AUTUMN_BENCH_GENERATED_H

#include "root.h"
#include <stdbool.h>

typedef struct {
    id (*create)(void);
    // Sends the class's first method, or all of them. Each answers 1; returns the sum.
    long (*send)(id object, bool all);
} GeneratedClass;

extern const GeneratedClass *const generated_classes[];
extern const long generated_class_count;

#endif
