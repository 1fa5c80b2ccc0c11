#include "core/core.h"

#include "core/invoking.h"
#include "core/plain/contents.h"

#include <autumn/foundation.h>
#include <objc/objc-auto.h>
#include <pthread.h>
#include <unistd.h>

enum { SHALLOW_NESTING = 8, DEEPEST_NESTING = 1000, STACK_FOR_RAISING = 8 << 10 };

bool collecting;
static _Thread_local unsigned nesting;

void core_start(void) {
    collecting = objc_collectingEnabled();
    autumn_plain_choose_secret();
    objc_setEnumerationMutationHandler(raise_mutation);
    autumn_set_forwarder(forwarding_function);
    autumn_describe_classes(class_descriptions);
}

FAST_PATH size_t total_size(size_t count, size_t size) {
    static const size_t LARGEST = (size_t)1 << 39;
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total >= LARGEST)
        raise_out_of_memory(count, size);
    return total ? total : 1;
}

void *memory_take(size_t count, size_t size, Contents contents) {
    size_t total = total_size(count, size);
    void *buffer = !collecting            ? malloc(total)
                   : contents == POINTERS ? autumn_gc_allocate(total)
                                          : autumn_gc_allocate_unscanned(total);
    if (!buffer) raise_out_of_memory(count, size);
    return buffer;
}

void *memory_take_blank(size_t size) {
    void *buffer = collecting ? autumn_gc_allocate_uninitialized(total_size(size, 1)) : NULL;
    if (collecting && !buffer) raise_out_of_memory(size, 1);
    return buffer ?: memory_take(size, 1, BYTES);
}

void *memory_resize(void *old, size_t used, size_t count, size_t size, Contents contents) {
    if (!collecting) {
        void *buffer = realloc(old, total_size(count, size));
        if (!buffer) raise_out_of_memory(count, size);
        return buffer;
    }
    void *buffer = memory_take(count, size, contents);
    if (contents == BYTES)
        autumn_plain_move(buffer, old, used);
    else if (used)
        memcpy(buffer, old, used);
    return buffer;
}

id cluster_create(const Cluster *cluster, Class cls) {
    if (cls == cluster->abstract) cls = cluster->concrete;
    return class_createInstance(cls == cluster->abstract_mutable ? cluster->concrete_mutable : cls,
                                0);
}

id cluster_init(const Cluster *cluster, id self, size_t capacity) {
    SEL sized = @selector(initWithCapacity:);
    bool inherits_it = !cluster_has_mutable(cluster, self) &&
                       class_getMethodImplementation(object_getClass(self), sized) ==
                           class_getMethodImplementation(cluster->abstract_mutable, sized);
    return inherits_it ? [self init] : [(NSMutableData *)self initWithCapacity:capacity];
}

bool descends_from(Class cls, Class ancestor) {
    while (cls && cls != ancestor) cls = class_getSuperclass(cls);
    return cls != Nil;
}

bool cluster_has_descendant(const Cluster *cluster, id object) {
    Class cls = object_getClass(object);
    return descends_from(cls, cluster->concrete) || descends_from(cls, cluster->concrete_mutable);
}

// Zero for the first thread, whose stack grows.
static uintptr_t stack_bottom(void) {
    static _Thread_local bool has_asked;
    static _Thread_local uintptr_t bottom;
    if (has_asked) return bottom;
    has_asked = true;
    pthread_attr_t attributes;
    if (gettid() == getpid() || pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
    void *start;
    pthread_attr_getstack(&attributes, &start, &(size_t){0});
    pthread_attr_destroy(&attributes);
    return bottom = (uintptr_t)start;
}

// A frame on a coroutine's stack is nowhere near the thread's own bottom.
SLOW_PATH static void check_nesting(const char *where) {
    if (nesting == DEEPEST_NESTING)
        raise_error(NSInvalidArgumentException, where,
                    "a container holds itself, or containers are nested more than %d deep",
                    DEEPEST_NESTING);
    if ((uintptr_t)__builtin_frame_address(0) - stack_bottom() < STACK_FOR_RAISING)
        raise_error(NSInvalidArgumentException, where,
                    "a container holds itself, or the thread's stack is too small for containers "
                    "that are nested %u deep",
                    nesting);
}

unsigned nesting_enter(const char *where) {
    if (UNLIKELY(nesting >= SHALLOW_NESTING)) check_nesting(where);
    return nesting++;
}

void nesting_leave(const unsigned *outer) { nesting = *outer; }

// Brent's method: a cycle is found when a container is the ancestor at the last power-of-two depth.
typedef struct {
    uintptr_t ancestor; // Its complement, which keeps nothing alive.
    size_t depth;
} Descent;
static _Thread_local Descent descent;
static _Thread_local bool has_met_cycle;

static void ascend(const Descent *outer) {
    descent = *outer;
    if (!outer->depth) has_met_cycle = false;
}

NSUInteger container_hash(id container, NSUInteger (*hash_contents)(id)) {
    NESTED;
    AT_SCOPE_END(ascend) Descent outer = descent;
    has_met_cycle |= outer.ancestor == ~(uintptr_t)container;
    descent.depth++;
    if (!(descent.depth & outer.depth)) descent.ancestor = ~(uintptr_t)container;
    NSUInteger hash = has_met_cycle ? 0 : hash_contents(container);
    return has_met_cycle ? [container count] : hash;
}
