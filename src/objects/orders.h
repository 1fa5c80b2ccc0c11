// ThreadSanitizer knows an order by an address, and forgets it when that memory is freed. So an
// object's orders have addresses inside it. Releases use the header's.
#pragma once

#include "os/thread_sanitizer.h"

#include <objc/objc-types.h>

typedef enum { ORDER_OF_MONITOR, ORDER_OF_ASSOCIATIONS, ORDER_OF_WEAK_SLOTS } Order;

// Tagged pointers are no addresses, so they share one.
FAST_PATH const void *order_of(const void *object, Order order) {
    return (const char *)((uintptr_t)object % sizeof(id) ? NULL : object) + order;
}
