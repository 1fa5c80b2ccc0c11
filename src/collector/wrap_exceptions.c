// A C++ exception lies in malloc memory, and is a root for as long as it lasts. The barrier stage
// passes the compiler's calls through these, with the function itself in front.
#include "collector/compiled.h"
#include "collector/holds.h"
#include "os/own_memory.h"
#include "os/table.h"

#include <autumn/gc.h>
#include <stdlib.h>
#include <string.h>

typedef void Destructor(void *exception);
typedef void *Sealer(void *exception, void *type, Destructor *destructor);

typedef struct {
    size_t size;
    Destructor *destructor;
} Details;

static Table details_by_exception; // Under the holds lock.

static Details *find_details(const void *exception, bool removes) {
    if (runs_counted()) return NULL;
    lock(&holds_lock);
    TableEntry *entry = table_find(&details_by_exception, exception);
    Details *details = entry ? entry->value : NULL;
    if (entry && removes) table_remove(&details_by_exception, entry);
    unlock(&holds_lock);
    return details;
}

OBJC_PUBLIC void *autumn_gc_exception_allocate(void *(*function)(size_t), size_t size) {
    if (runs_counted()) return function(size);
    void *exception = memset(function(size), 0, size);
    if (size < sizeof(void *)) return exception;
    Details *details = must_allocate(sizeof *details);
    details->size = size;
    lock(&holds_lock);
    table_add(&details_by_exception, (uintptr_t)exception, details);
    unlock(&holds_lock);
    autumn_gc_add_roots(exception, size);
    return exception;
}

static void destroy(void *exception) {
    Details *details = find_details(exception, true);
    if (!details) return;
    if (details->destructor) details->destructor(exception);
    autumn_gc_remove_roots(exception, details->size);
    free(details);
}

// Its constructor has thrown.
OBJC_PUBLIC void autumn_gc_exception_free(void (*function)(void *), void *exception) {
    Details *details = find_details(exception, false);
    if (details) details->destructor = NULL;
    destroy(exception);
    function(exception);
}

// For __cxa_throw, and for what std::make_exception_ptr calls in its place.
OBJC_PUBLIC void *autumn_gc_exception_throw(Sealer *function, void *exception, void *type,
                                            Destructor *destructor) {
    Details *details = find_details(exception, false);
    if (details) details->destructor = destructor;
    return function(exception, type, details ? destroy : destructor);
}

OBJC_PUBLIC void *autumn_gc_exception_prepare(Sealer *function, void *exception, void *type,
                                              Destructor *destructor)
    __attribute__((alias("autumn_gc_exception_throw")));
