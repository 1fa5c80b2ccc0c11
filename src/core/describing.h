// The -description of containers. Each result is autoreleased.
#pragma once

#include "core/policy.h"

// An array, a set or a dictionary, as an old-style property list.
NSString *container_description(id container);
// A container that has a Map, or one whose items need not be objects, with a line for each item.
NSString *table_description(id table);
NSString *items_description(id container, id<NSFastEnumeration> items, const Policy *policy);
