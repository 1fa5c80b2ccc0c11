// Creating, copying and destroying instances.
#include "objects/instances.h"

#include "collector/mutator.h"
#include "objects/alloc.h"
#include "objects/arc.h"
#include "objects/early_end.h"
#include "objects/weak.h"
#include "os/system.h"
#include "runtime/exceptions.h"
#include "runtime/initialize.h"
#include "runtime/traits.h"

#include <objc/objc-arc.h>

Observer observer;
struct objc_selector init_selector = {(uintptr_t)"init", NULL};

void (*before_slow_allocation)(void);

id instance_allocate_slow(Class cls, size_t size, size_t alignment) {
    if (UNLIKELY(before_slow_allocation)) before_slow_allocation();
    id object = collector_is_on() ? collected_allocate(cls, size) : heap_allocate(size, alignment);
    if (!object)
        fatal("out of memory: cannot allocate %zu bytes for an instance of %s", size, cls->name);
    if (!collector_is_on()) {
        header_of(object)->local = UNLIKELY(class_is(cls, CLASS_UNBIASED))
                                       ? bias_token_for_shared_class(cls)
                                       : local_get()->birth_token;
        object->isa = cls;
    }
    if (UNLIKELY(observer.was_made)) observer.was_made(object);
    return object;
}

SLOW_PATH static void release_apart(id *slot) {
    id value = *slot;
    *slot = nil;
    release(value);
}

SLOW_PATH static void call_destructor(id object, IMP destructor) {
    ((void (*)(id, SEL))(void *)destructor)(object, SELECTOR(".cxx_destruct"));
}

// Freeing a linked list recurses through here, so the frame is kept small: no call is inlined.
FAST_PATH void tear_down(id object, const Lifecycle *part) {
    for (; part; part = part->inherited) {
        if (UNLIKELY(part->destruct)) call_destructor(object, part->destruct);
        for (const OwnedSlot *owned = part->slots; owned->offset; owned++) {
            id *slot = (id *)((char *)object + owned->offset);
            if (LIKELY(!*slot)) continue;
            if (UNLIKELY(owned->is_weak))
                objc_destroyWeak(slot);
            else
                release_apart(slot);
        }
    }
}

void instance_tear_down(id object) { tear_down(object, class_lifecycle(object->isa)); }

typedef struct {
    id object;             // Nil once every constructor has returned.
    const Lifecycle *done; // The last part whose constructor returned.
    bool owns_memory;
} Construction;

static void undo_if_unfinished(const Construction *construction) {
    id object = construction->object;
    if (!object) return;
    tear_down(object, construction->done);
    side_destroy(object);
    if (construction->owns_memory) instance_free_observed(span_at(object), object);
}

static void construct_parts(Construction *construction, const Lifecycle *part) {
    if (!part) return;
    construct_parts(construction, part->inherited);
    if (part->construct)
        ((id(*)(id, SEL))(void *)part->construct)(construction->object, SELECTOR(".cxx_construct"));
    construction->done = part;
}

// A C++ constructor may throw.
static id construct(id object, bool owns_memory) {
    AT_SCOPE_END(undo_if_unfinished) Construction construction = {object, NULL, owns_memory};
    construct_parts(&construction, class_lifecycle(object->isa));
    construction.object = nil;
    return object;
}

static id tagged_instance(Class cls) {
    uintptr_t tag = OBJC_SMALL_OBJECT_MASK;
    while (tag && dispatch_tagged_classes[tag] != cls) tag--;
    return (id)tag;
}

static size_t size_with(Class cls, size_t extra_bytes) {
    size_t size;
    return __builtin_add_overflow(class_instance_size(cls), extra_bytes, &size) ? SIZE_MAX : size;
}

FAST_PATH id take_observed(Class cls, uint64_t traits) {
    if (traits & CLASS_SIMPLE_COLLECTED) {
        Mutator *me = this_mutator;
        return me ? collected_take_from(&me->runs, cls, class_instance_size(cls)) : nil;
    }
    if ((traits & (CLASS_SIMPLE_WITHHELD | CLASS_UNBIASED)) != CLASS_SIMPLE_WITHHELD) return nil;
    unsigned size_class = traits >> CLASS_SIZE_CLASS_SHIFT;
    id object = instance_take_cached(cls, size_class);
    if (object) heap_zero_after_first_word(object, size_class_stride(size_class) - HEAP_HEADER);
    return object;
}

// The fast paths once more, for a class that history keeps off them. Nil if they cannot serve.
FAST_PATH id create_observed(Class cls, uint64_t traits) {
    id object = take_observed(cls, traits);
    if (LIKELY(object)) observer.was_made(object);
    return object;
}

SLOW_PATH static id create_slow(Class cls, size_t extra_bytes) {
    uint64_t traits = class_traits(cls);
    id object = traits & CLASS_OBSERVED_BIRTHS && !extra_bytes ? create_observed(cls, traits) : nil;
    if (object) return object;
    if (traits & CLASS_META) fatal("cannot make an instance of the metaclass of %s", cls->name);
    if (traits & CLASS_TAGGED) return tagged_instance(cls);
    object = instance_allocate_slow(cls, size_with(cls, extra_bytes), class_alignment(cls));
    if (!(traits & (CLASS_SIMPLE_CREATE | CLASS_SIMPLE_WITHHELD)) && load_relaxed(&cls->lifecycle))
        construct(object, !collector_is_on());
    if (traits & CLASS_FINALIZES) collected_watch(object);
    return object;
}

// Foundation keeps short strings and arrays in the extra bytes.
SLOW_PATH static id create_with_extra_bytes(Class cls, size_t extra_bytes) {
    bool is_plain = class_is(cls, CLASS_SIMPLE_CREATE) && class_alignment(cls) <= HEAP_GRANULE;
    size_t size = size_with(cls, extra_bytes);
    id object = is_plain ? instance_take_sized(cls, size) : nil;
    if (UNLIKELY(!object)) return create_slow(cls, extra_bytes);
    heap_zero_after_first_word(object, size);
    return object;
}

static id create_collected(Class cls, size_t extra_bytes) {
    id object = extra_bytes < LARGEST_LINEAR_STRIDE
                    ? collected_take_cached(cls, class_instance_size(cls) +
                                                     round_up(extra_bytes, sizeof(id)))
                    : nil;
    return LIKELY(object) ? object : create_slow(cls, extra_bytes);
}

id class_createInstance(Class cls, size_t extraBytes) {
    if (!cls) return nil;
    if (UNLIKELY(class_is(cls, CLASS_SIMPLE_COLLECTED))) return create_collected(cls, extraBytes);
    if (extraBytes) return create_with_extra_bytes(cls, extraBytes);
    id object = create_fast(cls, 0);
    return LIKELY(object) ? object : create_slow(cls, 0);
}

// The compiler trusts the declared type, but the receiver may be a stand-in for a class.
static bool may_skip(Class cls, uint64_t trait) {
    if (!object_isClass((id)cls)) return false;
    class_initialize(cls);
    return class_traits(cls) & trait;
}

SLOW_PATH static id alloc_slow(Class cls) {
    const uint64_t observed = CLASS_INITIALIZED | CLASS_SKIPS_ALLOC | CLASS_OBSERVED_BIRTHS;
    id object = alloc_collected(cls);
    if (object) return object;
    uint64_t flags = is_class((id)cls) ? class_flags(cls) : 0;
    if ((flags & observed) == observed && (object = create_observed(cls, flags))) return object;
    return may_skip(cls, CLASS_SKIPS_ALLOC) ? create_slow(cls, 0) : SEND(id, cls, "alloc");
}

id objc_alloc(Class cls) {
    id object = alloc_fast(cls);
    return LIKELY(object) ? object : alloc_slow(cls);
}

id objc_allocWithZone(Class cls) {
    if (may_skip(cls, CLASS_SKIPS_ALLOC)) return class_createInstance(cls, 0);
    return SEND_WITH(id, cls, "allocWithZone:", NULL);
}

SLOW_PATH static id alloc_init_slow(Class cls) {
    id object = alloc_slow(cls);
    bool skips_init = is_in_memory(object) && class_traits(object->isa) & CLASS_SKIPS_INIT;
    return skips_init ? object : SEND(id, object, "init");
}

id objc_alloc_init(Class cls) {
    id object = alloc_fast(cls);
    if (UNLIKELY(!object)) return alloc_init_slow(cls);
    return init_fresh(cls, object);
}

id objc_constructInstance(Class cls, void *bytes) {
    if (!cls || !bytes) return nil;
    class_ensure_linked(cls);
    if ((uintptr_t)bytes % sizeof(id) || (uintptr_t)bytes % class_alignment(cls))
        fatal("cannot construct a %s at %p: the address is not aligned for it", cls->name, bytes);
    // Such an object would share the header and the side record of the block around it.
    if (span_at(bytes))
        fatal("cannot construct a %s at %p, inside another object", cls->name, bytes);
    traits_add_instance_flag(cls, CLASS_HEADERLESS);
    id object = bytes;
    object->isa = cls;
    return construct(object, false);
}

// A large object's span goes when it is freed, but its memory may still show what it was.
static _Noreturn void refuse_disposal(id object) {
    const Header *header = header_of(object);
    if (system_is_all_mapped(header, object + 1) && header->both == FREED_HEADER.both) {
        observe_use_when_freed(object, "disposal");
        fatal("the %s at %p is already deallocated", object_getClassName(object), (void *)object);
    }
    fatal("object_dispose was given %p, which is not a live object from class_createInstance",
          (void *)object);
}

// For an object that is destroyed without a last release.
SLOW_PATH static void begin_dying(id object) {
    if (heap_block_at(object) != object || header_has(object, SHARED_FREED))
        refuse_disposal(object);
    exceptions_forget(object);
    if (header_has(object, SHARED_HAS_WEAK)) bias_revoke(object);
    fetch_or(&header_of(object)->shared, SHARED_DEALLOCATING);
    Side *side = side_find(object);
    if (side) weak_close(side);
}

FAST_PATH void destruct_in_heap(id object) {
    uint32_t shared = load_relaxed(&header_of(object)->shared);
    if (UNLIKELY((shared & (SHARED_DEALLOCATING | SHARED_FREED)) != SHARED_DEALLOCATING))
        begin_dying(object);
    tear_down(object, class_lifecycle(object->isa));
    if (UNLIKELY(header_has(object, SHARED_HAS_SIDE))) side_destroy(object);
}

void *objc_destructInstance(id object) {
    if (!is_in_memory(object) || object_isClass(object) || is_collected_instance(object))
        return object;
    if (span_at(object)) return destruct_in_heap(object), object;
    Side *side = side_find(object);
    if (side) weak_close(side);
    instance_tear_down(object);
    side_destroy(object);
    return object;
}

SLOW_PATH static id dispose_slow(id object) {
    Span *span = span_at(object);
    if (!span) return is_collected_instance(object) ? nil : (refuse_disposal(object), nil);
    destruct_in_heap(object);
    if (UNLIKELY(early_end_keeps(object))) return nil;
    instance_free_observed(span, object);
    return nil;
}

// Tearing down may give the object a side record.
SLOW_PATH static id dispose_with_ivars(id object, Span *span, const Lifecycle *lifecycle) {
    tear_down(object, lifecycle);
    if (UNLIKELY(header_has(object, SHARED_HAS_SIDE))) side_destroy(object);
    instance_free(span, object);
    // A caller that knew the result would make no tail call, and a list would take more stack.
    id result = nil;
    __asm__("" : "+r"(result));
    return result;
}

// Most parts list their ivars, and those of a leaf or a short-lived object are often all nil.
FAST_PATH bool holds_nothing(id object, const Lifecycle *part) {
    for (; part; part = part->inherited) {
        if (UNLIKELY(part->destruct)) return false;
#pragma unroll 4
        for (const OwnedSlot *owned = part->slots; owned->offset; owned++)
            if (*(id *)((char *)object + owned->offset)) return false;
    }
    return true;
}

id object_dispose(id object) {
    if (UNLIKELY(!is_in_memory(object))) return nil;
    Span *span = mapped_span_at(object);
    if (UNLIKELY(!span || load_relaxed(&header_of(object)->shared) != SHARED_DEALLOCATING ||
                 !class_is(object->isa, CLASS_TRAITS_KNOWN)))
        return dispose_slow(object);
    const Lifecycle *lifecycle = load_acquire(&object->isa->lifecycle);
    if (!holds_nothing(object, lifecycle)) return dispose_with_ivars(object, span, lifecycle);
    instance_free(span, object);
    return nil;
}

static void share_ivars(id copy, id original, Class cls) {
    FOR_EACH_ENTRY(ivar, cls->ivars) {
        for (size_t offset = *ivar->offset;
             offset + sizeof(id) <= (size_t)*ivar->offset + ivar->size; offset += sizeof(id)) {
            id *slot = (id *)((char *)copy + offset);
            if (ivar->ownership == OWNS_STRONG) *slot = retain(*slot);
            if (ivar->ownership == OWNS_WEAK)
                objc_copyWeak(slot, (id *)((char *)original + offset));
        }
    }
}

id object_copy(id object, size_t extraBytes) {
    if (!is_in_memory(object) || object_isClass(object)) return object;
    Class cls = object_getClass(object);
    for (const Lifecycle *part = class_lifecycle(cls); part; part = part->inherited)
        if (part->construct) fatal("object_copy cannot copy a %s, which has C++ ivars", cls->name);
    size_t size = size_with(cls, extraBytes);
    id copy = instance_allocate_slow(cls, size, class_alignment(cls));
    const Span *span = span_at(object);
    if (span && size > heap_usable_size(span)) size = heap_usable_size(span);
    if (is_collected_instance(object)) size = smaller(size, block_usable_size((uintptr_t)object));
    move_bytes(copy + 1, object + 1, size - sizeof *object);
    if (class_traits(cls) & CLASS_FINALIZES) collected_watch(copy);
    for (; cls; cls = cls->superclass) share_ivars(copy, object, cls);
    return copy;
}
