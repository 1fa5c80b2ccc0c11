// Describes the types in an encoding for whoever has to call a function that has them.
#include "runtime/convention.h"

#include <autumn/foundation.h>

size_t autumn_read_types(const char *encoding, autumn_type *types, size_t room,
                         const char **fault) {
    Signature signature = signature_of(encoding);
    size_t count = 0;
    for (; signature_next(&signature); count++) {
        if (count >= room) continue;
        const Shape *shape = &signature.shape;
        types[count] = (autumn_type){signature.start, signature.end,      shape->size,
                                     shape->align,    !shape->is_partial, ""};
        describe_passing(&signature, types[count].passed_as);
    }
    *fault = signature.reader.fault ? signature.reader.fault : count ? NULL : "it is empty";
    return *fault ? 0 : count;
}
