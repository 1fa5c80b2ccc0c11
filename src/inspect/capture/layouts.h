// What each word of an object is: its name, and how it holds what it points to.
#pragma once

#include "inspect/capture/containers.h"
#include "inspect/capture/draft.h"
#include "runtime/class.h"

typedef struct {
    Name ivar; // Zero if it has no name.
    Strength strength;
} Field;

typedef struct {
    uint32_t type;
    const Describer *describer; // NULL for a class whose contents are not known.
    size_t word_count;
    Field fields[];
} Layout;

void layouts_start(void);
// Whether any word is a class that can have instances.
bool is_known_class(const void *word);
// For an object of a known class.
const Layout *layout_of(id object);
// NULL for the type of what is no object.
const Layout *layout_of_type(uint32_t type);
