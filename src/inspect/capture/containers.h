// Classes whose contents are known: gnustep-base's containers and strings, and those that a
// Foundation has described.
#pragma once

#include "runtime/class.h"

#include <autumn/foundation.h>

typedef autumn_class_description Describer;

// NULL unless the class or one of its superclasses is known.
const Describer *describer_of(Class cls);
bool describer_is_of_strings(const Describer *describer);

typedef struct {
    autumn_contents stated;
    bool has_copied_columns;
    // Further buffers.
    void *const *chunks;
    size_t chunk_count;
} Contents;

// All that it points to is readable. False if the instance is in no state to be read. The result
// lasts until the next call.
bool contents_of(id object, const Describer *describer, Contents *contents);
