#include "objects/foundation.h"

#include "objects/side.h"
#include "runtime/loader.h"
#include "runtime/methods.h"
#include "runtime/selector.h"

#include <dlfcn.h>

static Class foundation_class; // Any class of gnustep-base, once it is loaded.
static void (*mutation_handler)(id collection);

static size_t size_of_instance(id self) {
    if (is_tagged(self)) return 0;
    const Span *span = span_at(self);
    return span ? span->stride : class_getInstanceSize(object_getClass(self));
}

// These classes' -sizeOfInstance gives the object to malloc_usable_size, but malloc never made it.
void foundation_adapt(void) {
    static const char *const names[] = {"GSCInlineString", "GSUInlineString", "NSObject"};
    if (foundation_is_loaded()) return;
    Class found = objc_lookUpClass("GSCInlineString");
    if (!found) return;
    store_release(&foundation_class, found);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Class cls = objc_lookUpClass(names[i]);
        LOCK_RUNTIME_FOR_SCOPE;
        Method method = cls ? method_of_class(cls, SELECTOR("sizeOfInstance")) : NULL;
        if (method) method_replace(cls, method, (IMP)(void *)size_of_instance);
    }
}

bool foundation_is_loaded(void) { return load_acquire(&foundation_class); }

bool foundation_contains(const void *address) {
    Class cls = load_acquire(&foundation_class);
    return cls && image_path_of(address) == image_path_of(cls);
}

void objc_setEnumerationMutationHandler(void (*handler)(id collection)) {
    store_release(&mutation_handler, handler);
}

// Foundation's function of this name must win, even if its library comes later in the link order.
void objc_enumerationMutation(id collection) {
    void (*handler)(id) = load_acquire(&mutation_handler);
    if (!handler) handler = (void (*)(id))dlsym(RTLD_NEXT, "objc_enumerationMutation");
    if (handler) return handler(collection);
    fatal("the %s at %p was changed while it was being enumerated", object_getClassName(collection),
          (void *)collection);
}
