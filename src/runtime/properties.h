// Chains of property lists, which classes and protocols share.
#pragma once

#include "runtime/class.h"

objc_property_t properties_find(PropertyList *const *chain, const char *name);
objc_property_t *properties_copy(PropertyList *const *chain, unsigned *count);
// Under the runtime lock. The memory lasts as long as `owner`.
void properties_add(Class owner, PropertyList **chain, const char *name,
                    const objc_property_attribute_t *attributes, unsigned count);
