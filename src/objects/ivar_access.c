// Reading and writing ivars by reflection, with the ownership that ARC gave them.
#include "objects/collected.h"
#include "runtime/class.h"

#include <objc/encoding.h>
#include <objc/objc-arc.h>
#include <string.h>

static id *address_of(id object, Ivar ivar) { return (id *)((char *)object + *ivar->offset); }

// Only as much as the ivar has room for. The value is in the low bytes of the word.
static size_t width_of(Ivar ivar) { return smaller(ivar->size, sizeof(id)); }

static bool holds_object(Ivar ivar) { return *objc_skip_type_qualifiers(ivar->type) == _C_ID; }

id object_getIvar(id object, Ivar ivar) {
    if (!is_in_memory(object) || !ivar) return nil;
    if (ivar->ownership == OWNS_WEAK) return objc_loadWeak(address_of(object, ivar));
    id value = nil;
    if (LIKELY(ivar->size >= sizeof(id)))
        memcpy((void *)&value, (void *)address_of(object, ivar), sizeof(id));
    else
        memcpy((void *)&value, (void *)address_of(object, ivar), ivar->size);
    return value;
}

FAST_PATH void set_ivar(id object, Ivar ivar, id value, Ownership if_unstated) {
    if (!is_in_memory(object) || !ivar) return;
    Ownership ownership = ivar->ownership;
    if (ownership == OWNS_UNSTATED && if_unstated != OWNS_UNRETAINED && holds_object(ivar))
        ownership = if_unstated;
    if (ownership == OWNS_STRONG)
        objc_storeStrong(address_of(object, ivar), value);
    else if (ownership == OWNS_WEAK)
        objc_storeWeak(address_of(object, ivar), value);
    else if (ivar->size >= sizeof(id) && !collector_is_on())
        memcpy((void *)address_of(object, ivar), (void *)&value, sizeof(id));
    else
        move_bytes((void *)address_of(object, ivar), (void *)&value, width_of(ivar));
}

void object_setIvar(id object, Ivar ivar, id value) {
    set_ivar(object, ivar, value, OWNS_UNRETAINED);
}

void object_setIvarWithStrongDefault(id object, Ivar ivar, id value) {
    set_ivar(object, ivar, value, OWNS_STRONG);
}

static Ivar find_ivar(id object, const char *name) {
    return is_in_memory(object) ? class_getInstanceVariable(object_getClass(object), name) : NULL;
}

Ivar object_getInstanceVariable(id object, const char *name, void **address) {
    Ivar ivar = find_ivar(object, name);
    if (address) *address = ivar ? (void *)address_of(object, ivar) : NULL;
    return ivar;
}

Ivar object_setInstanceVariable(id object, const char *name, void *source) {
    Ivar ivar = find_ivar(object, name);
    if (!ivar || !source) return ivar;
    if (holds_object(ivar))
        object_setIvar(object, ivar, *(id *)source);
    else
        move_bytes((void *)address_of(object, ivar), source, ivar->size);
    return ivar;
}

Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name, void *value) {
    Ivar ivar = find_ivar(object, name);
    object_setIvarWithStrongDefault(object, ivar, value);
    return ivar;
}
