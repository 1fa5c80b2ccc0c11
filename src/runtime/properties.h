// Chains of property lists, which classes and protocols share.
#pragma once

#include "runtime/class.h"

objc_property_t *properties_copy(PropertyList *const *chain, unsigned *count);

// These two are called under the runtime lock. `index` is the chain's own.
objc_property_t properties_find(const PropertyList *chain, NameIndex *index, HashedName name);
// The memory lasts as long as `owner`.
void properties_add(Class owner, PropertyList **chain, const char *name,
                    const objc_property_attribute_t *attributes, unsigned count);
