#include "runtime/cxx.h"

#include "runtime/callbacks.h"
#include "runtime/class.h"
#include "runtime/loader.h"

#include <dlfcn.h>
#include <objc/objc-exception.h>

// std::type_info, and the virtual table of its subclasses. Both libraries ask whether a handler
// matches through the same slot.
typedef struct TypeInfo TypeInfo;
typedef struct {
    void (*destructors[2])(TypeInfo *);
    bool (*is_pointer)(const TypeInfo *);
    bool (*is_function)(const TypeInfo *);
    bool (*catches)(const TypeInfo *, const TypeInfo *thrown, void **value);
    bool (*upcasts)(const TypeInfo *);
} TypeInfoMethods;

typedef struct {
    ptrdiff_t offset_to_top;
    const void *own_type;
    TypeInfoMethods methods;
} TypeInfoVtable;

struct TypeInfo {
    const TypeInfoMethods *methods;
    const char *name;
};

// The end of __cxa_exception, as section 2.2.1 of the ABI gives it. The thrown value follows.
typedef struct {
    const TypeInfo *type;
    void (*destructor)(void *);
    void *unexpected_handler, *terminate_handler, *next_caught;
    int handler_count, handler_switch;
    const void *action, *language_data, *landing_pad;
    void *adjusted_value;
    Unwinding unwinding;
} Header;

typedef struct {
    char *caught;
    unsigned uncaught;
} Globals;

// An exception's class is a vendor, "C++", and a byte that is 1 if it only refers to another.
#define GNU_CLASS UINT64_C(0x474E5543432B2B00)
#define LLVM_CLASS UINT64_C(0x434C4E47432B2B00)
// libc++abi starts its header with two more words.
enum { REFERS_TO_ANOTHER = 1, LLVM_PREFIX = 2 * sizeof(void *) };

#define CXX_SYMBOLS(X)                                                                             \
    X(__gxx_personality_v0, _Unwind_Reason_Code,                                                   \
      (int, _Unwind_Action, uint64_t, Unwinding *, struct _Unwind_Context *))                      \
    X(__cxa_allocate_exception, void *, (size_t))                                                  \
    X(__cxa_init_primary_exception, void *, (void *, const TypeInfo *, void (*)(void *)))          \
    X(__cxa_increment_exception_refcount, void, (void *))                                          \
    X(__cxa_throw, void, (void *, const TypeInfo *, void (*)(void *)))                             \
    X(__cxa_rethrow, void, (void))                                                                 \
    X(__cxa_begin_catch, void *, (Unwinding *))                                                    \
    X(__cxa_end_catch, void, (void))                                                               \
    X(__cxa_get_globals, Globals *, (void))                                                        \
    X(_ZTISt9type_info, void,                                                                      \
      (void)) /* typeid(std::type_info), of which only the address is used. */

// Weak references find a library that is there from the start, even one linked statically.
#define DECLARE(name, result, parameters)                                                          \
    __attribute__((weak, visibility("default"))) result name parameters;
CXX_SYMBOLS(DECLARE)

#define FIELD(name, result, parameters) __typeof__(name) *(name);
typedef struct {
    CXX_SYMBOLS(FIELD)
} Library;

static const Library *library; // Set once.

static bool never(const TypeInfo *type) {
    (void)type;
    return false;
}

static bool catches(const TypeInfo *handler, const TypeInfo *thrown, void **value);

// Compiled code makes a TypeInfo with this table for each class that it throws or catches.
OBJC_PUBLIC
TypeInfoVtable class_type_vtable __asm__("_ZTVN7gnustep7libobjc22__objc_class_type_infoE") = {
    .methods = {.is_pointer = never, .is_function = never, .catches = catches, .upcasts = never}};
OBJC_PUBLIC TypeInfo __objc_id_type_info = {&class_type_vtable.methods, "@id"};

static bool is_object_type(const TypeInfo *type) {
    return type->methods == &class_type_vtable.methods;
}

// `*value` comes in as the address of the thrown pointer, and goes out as the pointer itself.
static bool catches(const TypeInfo *handler, const TypeInfo *thrown, void **value) {
    if (!is_object_type(thrown)) return false;
    id object = *(id *)*value;
    if (handler != &__objc_id_type_info &&
        !class_descends_from_name(object_getClass(object), handler->name))
        return false;
    *value = object;
    return true;
}

int objc_set_apple_compatible_objcxx_exceptions(int compatible) {
    static bool setting = true;
    return exchange(&setting, compatible != 0);
}

static void adopt(Library found) {
    if (!found.__gxx_personality_v0 || !found.__cxa_allocate_exception) return;
    static Library kept;
    LOCK_RUNTIME_FOR_SCOPE;
    if (library) return;
    kept = found;
    // Handlers for C++ types ask what kind of TypeInfo was thrown. Ours is of no kind they know.
    class_type_vtable.own_type = (const void *)found._ZTISt9type_info;
    store_release(&library, &kept);
}

#define LINKED(name, result, parameters) name,
AT_START(LAYER_RUNTIME) void adopt_linked_library(void) { adopt((Library){CXX_SYMBOLS(LINKED)}); }

#define LOOKED_UP(name, result, parameters) dlsym(handle, #name),
void cxx_look_in(void *handle) {
    if (load_acquire(&library)) return;
    if (dlsym(handle, "__gxx_personality_v0")) adopt((Library){CXX_SYMBOLS(LOOKED_UP)});
    dlerror(); // The program did not ask for the symbols that were missing.
}

static bool is_llvm(void) { return library->__cxa_increment_exception_refcount; }

static Header *header_of(const Unwinding *exception) { return (Header *)(exception + 1) - 1; }

static void release_object(void *value) { runtime_callbacks.release(*(id *)value); }

Unwinding *cxx_make_exception(id object) {
    if (!load_acquire(&library)) return NULL;
    id *value = library->__cxa_allocate_exception(sizeof object);
    *value = object;
    void (*destructor)(void *) =
        runtime_callbacks.retain_if_counted(object) ? release_object : NULL;
    // __cxa_throw would serve throughout, but it ends in std::terminate if nothing catches.
    if (!library->__cxa_init_primary_exception)
        library->__cxa_throw((void *)value, &__objc_id_type_info, destructor);
    int *gnu_count =
        library->__cxa_init_primary_exception((void *)value, &__objc_id_type_info, destructor);
    if (is_llvm())
        library->__cxa_increment_exception_refcount((void *)value);
    else
        *gnu_count = 1;
    cxx_adjust_uncaught_count(1);
    return (Unwinding *)value - 1;
}

bool cxx_owns(const Unwinding *exception) {
    return load_acquire(&library) && (exception->exception_class & ~(uint64_t)REFERS_TO_ANOTHER) ==
                                         (is_llvm() ? LLVM_CLASS : GNU_CLASS);
}

static void *value_of(const Unwinding *exception) {
    if (!(exception->exception_class & REFERS_TO_ANOTHER)) return (void *)(exception + 1);
    // std::rethrow_exception leaves the first value's address at the type's place, or just before.
    return ((void **)header_of(exception))[is_llvm() ? -1 : 0];
}

bool cxx_carried_object(const Unwinding *exception, id *object) {
    const void *value = value_of(exception);
    if (!is_object_type(((const Header *)value - 1)->type)) return false;
    *object = *(const id *)value;
    return true;
}

void cxx_begin_catch(Unwinding *exception) { library->__cxa_begin_catch(exception); }

void cxx_end_catch(void) { library->__cxa_end_catch(); }

void cxx_rethrow(void) {
    library->__cxa_rethrow();
    __builtin_unreachable();
}

void cxx_adjust_uncaught_count(int change) {
    if (load_acquire(&library)) library->__cxa_get_globals()->uncaught += change;
}

static Unwinding *unwinding_in(char *caught) {
    return caught ? &((Header *)(caught + (is_llvm() ? LLVM_PREFIX : 0)))->unwinding : NULL;
}

static Unwinding *innermost_caught(void) {
    return unwinding_in(library->__cxa_get_globals()->caught);
}

void cxx_forget(id object) {
    if (!load_acquire(&library)) return;
    for (Unwinding *each = innermost_caught(); each && cxx_owns(each);
         each = unwinding_in(header_of(each)->next_caught)) {
        id carried;
        if (cxx_carried_object(each, &carried) && carried == object) *(id *)value_of(each) = nil;
    }
}

id cxx_object_to_rethrow(id value) {
    const Unwinding *caught = load_acquire(&library) ? innermost_caught() : NULL;
    if (!caught || !cxx_owns(caught) || header_of(caught)->adjusted_value != value) return value;
    if (!cxx_carried_object(caught, &value)) cxx_rethrow();
    return value;
}

OBJC_PUBLIC Personality __gnustep_objcxx_personality_v0;
_Unwind_Reason_Code __gnustep_objcxx_personality_v0(int version, _Unwind_Action actions,
                                                    uint64_t kind, Unwinding *exception,
                                                    struct _Unwind_Context *context) {
    if (!load_acquire(&library))
        fatal("%s has Objective-C++ code, but exports no C++ library and uses no shared one",
              image_path_of((void *)_Unwind_GetIP(context)));
    // clang ends @finally by raising the exception again behind the C++ library's back, and the
    // library would then free it in flight. Start over, with a rethrow that the library sees.
    const Unwinding *caught = innermost_caught();
    if (caught && exception == caught &&
        (!cxx_owns(exception) || header_of(exception)->handler_count > 0)) {
        id object;
        if (cxx_owns(exception) && cxx_carried_object(exception, &object))
            objc_exception_throw(object);
        cxx_rethrow();
    }
    return library->__gxx_personality_v0(version, actions, kind, exception, context);
}
