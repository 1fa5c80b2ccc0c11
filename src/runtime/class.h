// Classes: their flags, their tree, and the lock under which both change.
#pragma once

#include "os/checker.h"
#include "os/list.h"
#include "os/lock.h"
#include "os/table.h"
#include "runtime/abi.h"
#include "runtime/name_index.h"

// Guards class, method and protocol tables, and writes to caches. Sends do not take it.
INTERNAL Lock runtime_lock;

// In a collected process. It is set before any class of the program is loaded.
INTERNAL bool counts_are_ignored;

static inline void unlock_runtime(const int *scope) {
    (void)scope;
    unlock(&runtime_lock);
    own_work_end();
}
#define LOCK_RUNTIME_FOR_SCOPE                                                                     \
    AT_SCOPE_END(unlock_runtime) int scope_ = (own_work_begin(), lock(&runtime_lock), 0)

#define CLASS_FLAG(bit) (UINT64_C(1) << (bit))
#define CLASS_META CLASS_FLAG(0) // Set by the compiler.

// Traits follow from a class's methods and ivars. traits.c works them out and forgets them.
#define CLASS_TRAITS_KNOWN CLASS_FLAG(1)
#define CLASS_DIRECT_COUNTS CLASS_FLAG(2) // Instances have headers, and counting sends no message.
#define CLASS_OWN_COUNTS CLASS_FLAG(3)    // Counting must send -retain and -release.
#define CLASS_PLAIN_WEAK CLASS_FLAG(4)    // Weak references send no message either.
#define CLASS_SIMPLE_CREATE CLASS_FLAG(5) // An instance is a zeroed block of a small size class.
#define CLASS_SKIPS_ALLOC CLASS_FLAG(6)   // +alloc would only call class_createInstance.
#define CLASS_SKIPS_INIT CLASS_FLAG(7)    // -init would only return self.
#define CLASS_OWN_AUTORELEASE CLASS_FLAG(8)
#define CLASS_FINALIZES CLASS_FLAG(26) // Under the collector: it has -finalize or a destructor.
#define CLASS_SIMPLE_COLLECTED CLASS_FLAG(28) // It has none of those, and no constructor either.
#define CLASS_DIRECT_WITHHELD CLASS_FLAG(31)  // It would count directly, but is observed.
#define CLASS_SIMPLE_WITHHELD CLASS_FLAG(33)  // The same for CLASS_SIMPLE_CREATE.
#define CLASS_PLAIN_COUNTS (CLASS_DIRECT_COUNTS | CLASS_DIRECT_WITHHELD)
#define CLASS_ALL_TRAITS                                                                           \
    (CLASS_FLAG(9) - CLASS_TRAITS_KNOWN + CLASS_FINALIZES + CLASS_SIMPLE_COLLECTED +               \
     CLASS_DIRECT_WITHHELD + CLASS_SIMPLE_WITHHELD)

// Instances.
#define CLASS_UNCOUNTED CLASS_FLAG(9)   // They live for ever, or as long as a stack frame.
#define CLASS_HEADERLESS CLASS_FLAG(10) // Some are outside the heap, and have no count.
#define CLASS_UNBIASED CLASS_FLAG(11)   // They keep moving between threads; see objects/bias.c.
#define CLASS_TAGGED CLASS_FLAG(12)
#define CLASS_BLOCK CLASS_FLAG(13)
#define CLASS_ANSWERS_AS_NIL CLASS_FLAG(40) // To every message for which it has no method.
// History sets these two when a class is linked. They keep instances off the fast paths.
#define CLASS_OBSERVED_BIRTHS CLASS_FLAG(29)
#define CLASS_OBSERVED_COUNTS CLASS_FLAG(30)
#define CLASS_ZOMBIE CLASS_FLAG(32) // They are freed objects, which history keeps.

// Progress. A class and its metaclass have the first two together.
#define CLASS_LINKED CLASS_FLAG(14)      // It has its layout and its place in the tree.
#define CLASS_INITIALIZED CLASS_FLAG(15) // Sends need not wait for any +initialize.
#define CLASS_INITIALIZE_STARTED CLASS_FLAG(16)
#define CLASS_INITIALIZE_RETURNED CLASS_FLAG(17)
#define CLASS_ANNOUNCED CLASS_FLAG(18) // Its image is loaded, or its pair is registered.
#define CLASS_LOAD_QUEUED CLASS_FLAG(19)

#define CLASS_DYNAMIC CLASS_FLAG(20) // Made at run time.
#define CLASS_HIDDEN CLASS_FLAG(21)  // Holds the methods of one object; object_getClass skips it.
#define CLASS_CACHES_BELOW CLASS_FLAG(22) // It or a subclass has cached a method or a trait.
#define CLASS_ALLOC_REPLACED CLASS_FLAG(23)
#define CLASS_DESTRUCTOR_REPLACED CLASS_FLAG(24)
#define CLASS_HAS_CLASS_METHODS CLASS_FLAG(25) // As compiled, before any category.
#define CLASS_FINALIZES_ON_MAIN CLASS_FLAG(27)

// Two bytes of the flags describe an instance's block, so that allocation needs one load.
enum { CLASS_SIZE_CLASS_SHIFT = 56, CLASS_ALIGNMENT_SHIFT = 48 };

FAST_PATH uint64_t class_flags(Class cls) { return load_acquire(&cls->flags); }

FAST_PATH bool class_is(Class cls, uint64_t flag) { return class_flags(cls) & flag; }

static inline void class_mark(Class cls, uint64_t flags) { fetch_or(&cls->flags, flags); }

static inline size_t class_alignment(Class cls) {
    return (size_t)1 << (uint8_t)(class_flags(cls) >> CLASS_ALIGNMENT_SHIFT);
}

static inline size_t class_instance_size(Class cls) {
    return round_up(cls->instance_size, sizeof(id));
}

// What few classes need.
typedef struct ClassState {
    uint32_t skipped_words;    // For src/objects, and read in line.
    Table methods_by_name;     // Only in a class with many methods.
    List owned_memory;         // What a dynamic class frees when it is disposed of.
    const uint8_t *layouts[2]; // The strong and the weak ivar layout.
    // For src/objects.
    void *side;
    uint32_t revocations;
    uint32_t borrowers; // Of a hidden class: clones, and their own hidden classes.
    uint64_t last_revocation;
    Class zombie; // For src/inspect: what its freed instances become.
    // For reflection.
    NameIndex ivars_by_name, properties_by_name, protocols_by_name;
    const MethodList *methods_with_owner; // These lists have had their owner noted.
} ClassState;

ClassState *class_state(Class cls);
// Zeroed memory that lasts as long as the class. Under the runtime lock.
void *class_allocate(Class cls, size_t size);
const char *class_copy_text(Class cls, const char *text);

typedef Class TaggedClasses[OBJC_SMALL_OBJECT_MASK + 1];
INLINED(TaggedClasses, dispatch_tagged_classes);

FAST_PATH bool is_tagged(id object) { return (uintptr_t)object & OBJC_SMALL_OBJECT_MASK; }

// Whether the pointer leads to memory: it is neither nil nor tagged.
FAST_PATH bool is_in_memory(id object) {
    if (UNLIKELY(is_tagged(object))) return false;
    __asm__(""); // Two branches that are not taken cost less than the merged test.
    return object;
}

FAST_PATH bool is_class(id object) {
    return is_in_memory(object) && class_is(object->isa, CLASS_META);
}

// The class itself, or the one that a metaclass describes.
static inline Class class_instance_side(Class cls) {
    return class_is(cls, CLASS_META) ? cls->sole_instance : cls;
}

// What a program sees in place of a class that may be hidden.
FAST_PATH Class class_visible(Class cls) {
    while (cls && UNLIKELY(class_is(cls, CLASS_HIDDEN))) cls = cls->superclass;
    return cls;
}

// The class that receives a non-nil object's messages, which may be hidden. Nil for an unknown tag.
FAST_PATH Class class_of(id object) {
    if (UNLIKELY(is_tagged(object)))
        return load_acquire(&dispatch_tagged_classes[(uintptr_t)object & OBJC_SMALL_OBJECT_MASK]);
    return load_relaxed(&object->isa);
}

// Under the runtime lock. Links the superclasses too, even if their images are not yet loaded.
void class_link(Class cls);
void class_set_parent(Class cls, Class superclass);
void class_leave_tree(Class cls);
// A root class's own metaclass does not count.
bool class_has_subclass(Class cls);
void class_raise_alignment(Class cls, unsigned shift);
void class_note_caching(Class cls);
// Walks `top` and its subclasses that have caches. The first call passes Nil for `cls`.
Class class_next_caching(Class top, Class cls);
// The same, with or without caches. With Nil for `top`, it walks every class.
Class class_next(Class top, Class cls);

static inline void class_ensure_linked(Class cls) {
    if (LIKELY(class_is(cls, CLASS_LINKED))) return;
    LOCK_RUNTIME_FOR_SCOPE;
    class_link(cls);
}

// Sets up a root class, or a subclass, in static or zeroed memory. Under the runtime lock.
void class_define(Class cls, Class meta, Class superclass, const char *name, uint64_t flags);
bool class_descends_from(Class cls, Class ancestor);
bool class_descends_from_name(Class cls, const char *ancestor);
