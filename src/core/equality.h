// -hash and -isEqual:, without the message where the answer is plain to see.
#pragma once

#include "core/numbers.h"
#include "core/strings.h"

FAST_PATH NSUInteger object_hash(id object) {
    if (is_tiny(object)) return tiny_hash(object);
    if (tag_of(object) == TAG_INTEGER) return tagged_integer(object);
    uint32_t known = class_in_memory(object) == strings.concrete
                         ? load_relaxed(&FIELDS(String, object)->hash)
                         : 0;
    return known ? known : [object hash];
}

FAST_PATH bool objects_are_equal(id first, id second) {
    if (first == second) return true;
    if (is_tiny(first) && is_tiny(second)) return tiny_value(first) == tiny_value(second);
    if (tag_of(first) == TAG_INTEGER && tag_of(second) == TAG_INTEGER)
        return tagged_integer(first) == tagged_integer(second);
    return [first isEqual:second];
}
