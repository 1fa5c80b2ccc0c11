#include "runtime/traits.h"

#include "heap/size_class.h"
#include "runtime/methods.h"
#include "runtime/selector.h"

#include <string.h>

#define SIZE_CLASS_BITS (UINT64_C(0xFF) << CLASS_SIZE_CLASS_SHIFT)

// The methods that traits rest on, with the flag that records a replacement of one.
static const struct {
    const char *name;
    uint64_t if_replaced;
} deciding_methods[] = {
    {"alloc", CLASS_ALLOC_REPLACED},
    {"allocWithZone:", CLASS_ALLOC_REPLACED},
    {"init", CLASS_ALLOC_REPLACED},
    {".cxx_destruct", CLASS_DESTRUCTOR_REPLACED},
    {".cxx_construct", 0},
    {"dealloc", 0},
    {"finalize", 0},
    {"retain", 0},
    {"release", 0},
    {"autorelease", 0},
    {"allowsWeakReference", 0},
    {"retainWeakReference", 0},
    {"_ARCCompliantRetainRelease", 0},
    {"_TrivialAllocInit", 0},
};

static int find_deciding_method(const char *name) {
    for (int i = 0; i < (int)COUNT_OF(deciding_methods); i++)
        if (name[0] == deciding_methods[i].name[0] && strcmp(name, deciding_methods[i].name) == 0)
            return i;
    return -1;
}

bool traits_depend_on(const char *method_name) { return find_deciding_method(method_name) >= 0; }

void traits_note_replacement(Class owner, const char *method_name) {
    int index = find_deciding_method(method_name);
    if (index >= 0 && !class_is(owner, CLASS_DYNAMIC))
        class_mark(class_instance_side(owner), deciding_methods[index].if_replaced);
}

void traits_forget(Class cls) {
    ASSERT(load_relaxed(&runtime_lock.held));
    fetch_and(&class_instance_side(cls)->flags, ~CLASS_ALL_TRAITS);
}

void traits_add_instance_flag(Class cls, uint64_t flag) {
    if (class_is(cls, flag)) return;
    LOCK_RUNTIME_FOR_SCOPE;
    class_mark(cls, flag);
    traits_forget(cls);
}

// A class vouches for its own counting methods by also having the marker method.
static bool is_vouched_for(Class cls, SEL selector) {
    Class owner = method_owner(cls, selector);
    return !owner || method_of_class(owner, SELECTOR("_ARCCompliantRetainRelease"));
}

static uint64_t counting_traits(Class cls) {
    if (class_is(cls, CLASS_UNCOUNTED)) return 0;
    if (method_of_class(cls, SELECTOR("_livesForEver"))) return CLASS_UNCOUNTED;
    if (!class_is(cls, CLASS_BLOCK)) {
        if (!is_vouched_for(cls, SELECTOR("autorelease")))
            return CLASS_OWN_COUNTS | CLASS_OWN_AUTORELEASE;
        if (!is_vouched_for(cls, SELECTOR("retain")) || !is_vouched_for(cls, SELECTOR("release")))
            return CLASS_OWN_COUNTS;
    }
    if (class_is(cls, CLASS_HEADERLESS) || !method_owner(cls, SELECTOR("dealloc"))) return 0;
    if (class_is(cls, CLASS_OBSERVED_COUNTS)) return CLASS_DIRECT_WITHHELD;
    // Here the marker is not enough: a subclass may have both it and a refusal of its own.
    Class allows = method_owner(cls, SELECTOR("allowsWeakReference"));
    Class retains = method_owner(cls, SELECTOR("retainWeakReference"));
    bool is_plain =
        (!allows && !retains) ||
        (allows == retains && method_of_class(allows, SELECTOR("_plainWeakReferences")));
    return CLASS_DIRECT_COUNTS | (is_plain ? CLASS_PLAIN_WEAK : 0);
}

static bool comes_from(Class cls, SEL selector, Class owner) {
    Class found = method_owner(cls, selector);
    return !found || found == owner;
}

static uint64_t allocation_traits(Class cls) {
    Class marked = method_owner(cls->isa, SELECTOR("_TrivialAllocInit"));
    if (!marked || class_is(class_instance_side(marked), CLASS_ALLOC_REPLACED)) return 0;
    bool plain_alloc = comes_from(cls->isa, SELECTOR("alloc"), marked) &&
                       comes_from(cls->isa, SELECTOR("allocWithZone:"), marked);
    bool plain_init = comes_from(cls, SELECTOR("init"), class_instance_side(marked));
    return (plain_alloc ? CLASS_SKIPS_ALLOC : 0) | (plain_init ? CLASS_SKIPS_INIT : 0);
}

static bool owns_object(const struct objc_ivar *ivar) {
    return ivar->ownership == OWNS_STRONG || ivar->ownership == OWNS_WEAK;
}

// Arrays, structs and C++ members hide what their destruction involves.
static bool destructor_only_lets_go(Class cls) {
    if (class_is(cls, CLASS_DESTRUCTOR_REPLACED | CLASS_DYNAMIC)) return false;
    FOR_EACH_ENTRY(ivar, cls->ivars) {
        if (!ivar->type[0] || !strchr("@#:^*bBcCsSiIlLqQfdD", ivar->type[0])) return false;
        if (owns_object(ivar) && ivar->type[0] != '@') return false;
    }
    return true;
}

static IMP own_imp(Class cls, SEL selector) {
    Method method = method_of_class(cls, selector);
    return method ? method->imp : NULL;
}

static const Lifecycle *describe_lifecycle(Class cls, const Lifecycle *inherited) {
    Lifecycle wanted = {inherited, own_imp(cls, SELECTOR(".cxx_construct")),
                        own_imp(cls, SELECTOR(".cxx_destruct")), 0};
    if (!wanted.construct && !wanted.destruct) return inherited;
    if (wanted.destruct && destructor_only_lets_go(cls)) {
        wanted.destruct = NULL;
        FOR_EACH_ENTRY(ivar, cls->ivars) wanted.slot_count += owns_object(ivar);
    }
    // Threads may be using the present one, so it cannot be freed. Keep it if it is still right.
    const Lifecycle *present = cls->lifecycle;
    if (present && present->inherited == inherited && present->construct == wanted.construct &&
        present->destruct == wanted.destruct && present->slot_count == wanted.slot_count)
        return present;
    Lifecycle *lifecycle =
        class_allocate(cls, sizeof wanted + (wanted.slot_count + 1) * sizeof *wanted.slots);
    *lifecycle = wanted;
    lifecycle->slots[wanted.slot_count].offset = 0; // The copy's padding may have covered it.
    // In the order of the compiled destructor: the last ivar first.
    unsigned left = wanted.slot_count;
    FOR_EACH_ENTRY(ivar, cls->ivars) {
        if (!left || !owns_object(ivar)) continue;
        lifecycle->slots[--left].offset = *ivar->offset;
        lifecycle->slots[left].is_weak = ivar->ownership == OWNS_WEAK;
    }
    return lifecycle;
}

static uint64_t creation_traits(Class cls) {
    for (const Lifecycle *part = cls->lifecycle; part; part = part->inherited)
        if (part->construct) return 0;
    uint64_t size_class = size_class_for(class_instance_size(cls), class_alignment(cls));
    if (!size_class || class_is(cls, CLASS_TAGGED)) return 0;
    return (class_is(cls, CLASS_OBSERVED_BIRTHS) ? CLASS_SIMPLE_WITHHELD : CLASS_SIMPLE_CREATE) |
           size_class << CLASS_SIZE_CLASS_SHIFT;
}

// A root class marks its -finalize as doing nothing by giving the same function another name.
static uint64_t collected_traits(Class cls) {
    Method finalize = method_search(cls, SELECTOR("finalize")).method;
    Method trivial = method_search(cls, SELECTOR("_trivialFinalize")).method;
    bool finalizes = finalize && (!trivial || trivial->imp != finalize->imp);
    for (const Lifecycle *part = cls->lifecycle; part; part = part->inherited)
        finalizes |= part->destruct != NULL;
    bool is_simple = creation_traits(cls) && class_alignment(cls) <= HEAP_GRANULE;
    return CLASS_UNCOUNTED | (finalizes ? CLASS_FINALIZES : is_simple ? CLASS_SIMPLE_COLLECTED : 0);
}

static void work_out_locked(Class cls) {
    if (class_is(cls, CLASS_TRAITS_KNOWN)) return;
    uint64_t traits = CLASS_TRAITS_KNOWN;
    if (!class_is(cls, CLASS_META)) {
        class_link(cls);
        Class superclass = cls->superclass;
        if (superclass) work_out_locked(superclass);
        store_release(&cls->lifecycle,
                      describe_lifecycle(cls, superclass ? superclass->lifecycle : NULL));
        traits |= allocation_traits(cls) |
                  (counts_are_ignored ? collected_traits(cls)
                                      : counting_traits(cls) | creation_traits(cls));
        class_note_caching(cls);
        class_note_caching(cls->isa);
    }
    uint64_t flags = class_flags(cls);
    while (!compare_and_swap(&cls->flags, &flags, (flags & ~SIZE_CLASS_BITS) | traits)) continue;
}

uint64_t traits_work_out(Class cls) {
    LOCK_RUNTIME_FOR_SCOPE;
    work_out_locked(cls);
    return class_flags(cls);
}

void traits_refresh(void) {
    LOCK_RUNTIME_FOR_SCOPE;
    for (Class cls = Nil; (cls = class_next(Nil, cls));)
        if (class_is(cls, CLASS_CACHES_BELOW)) work_out_locked(cls);
}
