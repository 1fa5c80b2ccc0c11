#include "objects/early_end.h"

#include "objects/arc.h"
#include "objects/weak.h"
#include "runtime/methods.h"

#include <objc/objc-arc.h>
#include <pthread.h>

static struct objc_class ended_class;

typedef struct Ending {
    id object;
    struct Ending *outer;
} Ending;
static _Thread_local Ending *endings;

static void do_nothing(void) {}

static void define_ended_class(void) {
    static struct objc_class meta;
    static struct {
        struct objc_selector selector;
        void *function;
    } methods[] = {
        {{(uintptr_t)"_ARCCompliantRetainRelease", "v16@0:8"}, (void *)do_nothing},
        {{(uintptr_t)"retain", "@16@0:8"}, (void *)objc_retain_fast_np},
        {{(uintptr_t)"release", "Vv16@0:8"}, (void *)objc_release_fast_np},
        {{(uintptr_t)"autorelease", "@16@0:8"}, (void *)objc_autorelease_fast_np},
        {{(uintptr_t)"dealloc", "v16@0:8"}, (void *)object_dispose},
    };
    LOCK_RUNTIME_FOR_SCOPE;
    class_define(&ended_class, &meta, Nil, "deallocated member of a cycle",
                 CLASS_ANNOUNCED | CLASS_LOAD_QUEUED | CLASS_ANSWERS_AS_NIL);
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        method_add(&ended_class, &methods[i].selector, (IMP)methods[i].function);
}

bool early_end_keeps(id object) {
    const Ending *ending = endings;
    while (ending && ending->object != object) ending = ending->outer;
    if (!ending) return false;
    // Code that reads its ivars directly must find nothing that dangles.
    memset(object + 1, 0, heap_usable_size(span_at(object)) - sizeof *object);
    store_release(&object->isa, &ended_class);
    fetch_and(&header_of(object)->shared, ~(uint32_t)(SHARED_DEALLOCATING | SHARED_HAS_WEAK));
    return true;
}

static void finish(const Ending *ending) {
    endings = ending->outer;
    count_release(ending->object);
}

// A dying object's references must all be in the shared count. One more of them keeps its disposal
// off the fast path, even if -dealloc makes the others go.
void end_early(id object) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, define_ended_class);
    bias_remove(object);
    count_retain_shared(object);
    fetch_or(&header_of(object)->shared, SHARED_DEALLOCATING);
    weak_clear(object);
    AT_SCOPE_END(finish) Ending ending = {object, endings};
    endings = &ending;
    deallocate(object);
}
