// Blocks and __block variables. In the heap both are ordinary objects.
#include "objects/blocks.h"

#include "collector/barrier.h"
#include "collector/crossing.h"
#include "objects/arc.h"
#include "objects/collected.h"
#include "objects/instances.h"
#include "objects/side.h"
#include "runtime/class_table.h"
#include "runtime/methods.h"

#include <autumn/gc.h>
#include <objc/objc-arc.h>

OBJC_PUBLIC struct objc_class _NSConcreteStackBlock, _NSConcreteGlobalBlock, _NSConcreteMallocBlock;
OBJC_PUBLIC void _Block_object_assign(void *destination, const void *source, int kind);
OBJC_PUBLIC void _Block_object_dispose(const void *field, int kind);
OBJC_PUBLIC BOOL objc_create_block_classes_as_subclasses_of(Class root);

struct objc_class variable_class;
static struct objc_class any_block_class;

// These give an object that is a copy of `size` bytes, which start with a class pointer.
FAST_PATH void *copy_to_counted(Class cls, const void *source, size_t size) {
    id copy = instance_take_sized(cls, size);
    if (UNLIKELY(!copy)) copy = instance_allocate_slow(cls, size, HEAP_GRANULE);
    memcpy(copy + 1, (id)source + 1, size - sizeof(Class));
    return copy;
}

// The thread is running.
static void *copy_to_collected(Class cls, const void *source, size_t size) {
    id copy = collected_take_cached(cls, round_up(size, sizeof(id)));
    if (UNLIKELY(!copy)) copy = instance_allocate_slow(cls, size, HEAP_GRANULE);
    memcpy(copy + 1, (id)source + 1, size - sizeof(Class));
    if (UNLIKELY(!is_local_slot(copy))) autumn_gc_did_write(copy, size);
    return copy;
}

FAST_PATH void *copy_to_heap(Class cls, const void *source, size_t size) {
    return LIKELY(!collector_is_on()) ? copy_to_counted(cls, source, size)
                                      : copy_to_collected(cls, source, size);
}

SLOW_PATH static void free_slow(id object) {
    side_destroy(object);
    instance_free_observed(span_at(object), object);
}

FAST_PATH void free_object(id object) {
    if (UNLIKELY(collector_is_on())) return;
    Span *span = mapped_span_at(object);
    if (UNLIKELY(!span || header_has(object, SHARED_HAS_SIDE))) return free_slow(object);
    instance_free(span, object);
}

// A helper may run a C++ constructor, which may throw.
static void free_if_unfinished(Block *const *copy) {
    if (UNLIKELY(*copy)) free_object((id)*copy);
}

FAST_PATH Block *copy_from_stack(const Block *block) {
    Block *copy = copy_to_heap(&_NSConcreteMallocBlock, block, block->descriptor->size);
    AT_SCOPE_END(free_if_unfinished) Block *unfinished = copy;
    copy->flags = block->flags | BLOCK_IS_IN_HEAP;
    if (block->flags & BLOCK_HAS_HELPERS) block->descriptor->copy_helper(copy, (void *)block);
    unfinished = NULL;
    return copy;
}

SLOW_PATH static void *copy_collected(const Block *block, bool is_counted) {
    VISIT_FOR_SCOPE;
    if (!(block->flags & BLOCK_IS_IN_HEAP)) {
        block = copy_from_stack(block);
        if (block->flags & BLOCK_HAS_CXX_CAPTURES) collected_watch((id)block);
    }
    if (is_counted) autumn_gc_retain(block);
    return VISIT_RESULT(block);
}

// Under the collector, only Block_copy gives the copy a count.
FAST_PATH void *copy_block(const Block *block, bool is_always_counted) {
    if (!block || block->flags & BLOCK_IS_GLOBAL) return (void *)block;
    if (UNLIKELY(collector_is_on())) return copy_collected(block, is_always_counted);
    return block->flags & BLOCK_IS_IN_HEAP ? (void *)count_retain((id)block)
                                           : copy_from_stack(block);
}

void *_Block_copy(const void *source) { return copy_block(source, true); }

id objc_retainBlock(id block) { return copy_block((Block *)block, false); }

static void deallocate_block(Block *block) {
    if (block->flags & BLOCK_HAS_HELPERS) block->descriptor->dispose_helper(block);
    free_object((id)block);
}

bool blocks_run_destroy_helper(id object) {
    if (object->isa == &_NSConcreteMallocBlock) return deallocate_block((Block *)object), true;
    if (object->isa != &variable_class) return false;
    ((Variable *)object)->destroy((Variable *)object);
    return true;
}

static bool is_in_heap(const Block *block) { return block && block->flags & BLOCK_IS_IN_HEAP; }

void _Block_release(const void *block) {
    if (!is_in_heap(block)) return;
    if (UNLIKELY(collector_is_on())) return autumn_gc_release(block);
    if (count_release((id)block)) deallocate_block((Block *)block);
}

bool _Block_tryRetain(const void *block) {
    if (!is_in_heap(block)) return true;
    if (collector_is_on()) return !_Block_isDeallocating(block) && _Block_copy(block);
    count_allow_unannounced_retains();
    return count_retain_unless_dying((id)block);
}

bool _Block_isDeallocating(const void *block) {
    if (collector_is_on()) return is_dying(state_at((uintptr_t)block));
    return is_in_heap(block) && header_has((id)block, SHARED_DEALLOCATING);
}

const char *block_getType_np(const void *block) { return block ? block_signature(block) : NULL; }

const char *_Block_signature(void *block) { return block_getType_np(block); }

bool _Block_has_signature(void *block) { return block_getType_np(block); }

typedef struct Promotion {
    Variable *on_stack, *copy;
    struct Promotion *outer;
    bool holds_object; // If not, a variable with helpers may have a C++ destructor.
} Promotion;

// Moving a C++ variable may copy a block that captures that same variable.
static _Thread_local Promotion *promotions;

static void end_promotion(const Promotion *promotion) {
    promotions = promotion->outer;
    if (promotion->on_stack->current == promotion->copy) return;
    free_object((id)promotion->copy);
    fetch_and(&promotion->on_stack->flags, ~BLOCK_IS_IN_HEAP);
}

// The frame keeps one reference to the copy, and lets go of it when the variable's scope ends.
static void promote(Variable *variable) {
    AT_SCOPE_END(end_promotion)
    Promotion promotion = {variable, copy_to_heap(&variable_class, variable, variable->size),
                           promotions, false};
    promotions = &promotion;
    store_unretained((id *)&promotion.copy->current, (id)promotion.copy);
    PROBE("block: promoting a variable");
    if (variable->flags & BLOCK_HAS_HELPERS) variable->move(promotion.copy, variable);
    if (LIKELY(!collector_is_on())) return store_release(&variable->current, promotion.copy);
    if (variable->flags & BLOCK_HAS_HELPERS && !promotion.holds_object)
        collected_watch((id)promotion.copy);
    store_unretained((id *)&variable->current, (id)promotion.copy);
}

// The other thread may need a collection before it can finish.
static void wait_for_promotion(unsigned attempt) {
    if (collector_is_on()) autumn_gc_answer();
    back_off(attempt);
}

// Several threads may copy one stack block. The one that sets the flag moves the variable.
static Variable *in_heap(Variable *variable) {
    for (unsigned attempt = 0; load_acquire(&variable->current)->isa != &variable_class;
         attempt++) {
        for (const Promotion *each = promotions; each; each = each->outer)
            if (each->on_stack == variable) return each->copy;
        if (fetch_or(&variable->flags, BLOCK_IS_IN_HEAP) & BLOCK_IS_IN_HEAP &&
            SAFEGUARD("promote once"))
            wait_for_promotion(attempt);
        else
            promote(variable);
    }
    return variable->current;
}

void variable_release(Variable *variable) {
    if (variable->isa != &variable_class || !count_release((id)variable)) return;
    if (variable->flags & BLOCK_HAS_HELPERS) variable->destroy(variable);
    free_object((id)variable);
}

SLOW_PATH static void assign_collected(id *destination, id value, int kind) {
    VISIT_FOR_SCOPE;
    if (kind & FIELD_IS_IN_VARIABLE && promotions) promotions->holds_object = true;
    if (kind & FIELD_IS_VARIABLE && !(kind & FIELD_IS_IN_VARIABLE))
        value = (id)in_heap((Variable *)value);
    barrier_store((void *)destination, kind == FIELD_IS_BLOCK ? objc_retainBlock(value) : value);
}

// Without ARC, a __block variable does not own the object that it holds.
void _Block_object_assign(void *destination, const void *source, int kind) {
    void *value = (void *)source;
    if (UNLIKELY(collector_is_on())) return assign_collected(destination, value, kind);
    if (kind & FIELD_IS_VARIABLE && !(kind & FIELD_IS_IN_VARIABLE))
        value = count_retain((id)in_heap(value));
    else if (kind == FIELD_IS_BLOCK)
        value = _Block_copy(value);
    else if (kind == FIELD_IS_OBJECT)
        value = retain(value);
    *(void **)destination = value;
}

void _Block_object_dispose(const void *field, int kind) {
    if (kind & FIELD_IS_IN_VARIABLE || UNLIKELY(collector_is_on())) return;
    if (kind & FIELD_IS_VARIABLE)
        variable_release(((const Variable *)field)->current);
    else if (kind == FIELD_IS_BLOCK)
        _Block_release(field);
    else if (kind == FIELD_IS_OBJECT)
        release((id)field);
}

BOOL objc_create_block_classes_as_subclasses_of(Class root) {
    if (!root || any_block_class.superclass) return NO;
    class_setSuperclass(&any_block_class, root);
    return YES;
}

static void define(Class cls, Class superclass, const char *name, uint64_t flags) {
    static struct objc_class metas[5];
    static size_t used;
    LOCK_RUNTIME_FOR_SCOPE;
    class_define(cls, &metas[used++], superclass, name,
                 flags | CLASS_ANNOUNCED | CLASS_LOAD_QUEUED);
    if (flags & CLASS_BLOCK) class_table_put(cls);
}

AT_START(LAYER_OBJECTS) void define_block_classes(void) {
    define(&variable_class, Nil, "__block variable", 0);
    define(&any_block_class, Nil, "_NSBlock", CLASS_BLOCK);
    define(&_NSConcreteStackBlock, &any_block_class, "_NSConcreteStackBlock",
           CLASS_BLOCK | CLASS_UNCOUNTED);
    define(&_NSConcreteGlobalBlock, &any_block_class, "_NSConcreteGlobalBlock",
           CLASS_BLOCK | CLASS_UNCOUNTED);
    define(&_NSConcreteMallocBlock, &any_block_class, "_NSConcreteMallocBlock", CLASS_BLOCK);

    static struct objc_selector dealloc = {(uintptr_t)"dealloc", "v16@0:8"};
    static struct objc_selector copy = {(uintptr_t)"copy", "@16@0:8"};
    static struct objc_selector copy_with_zone = {(uintptr_t)"copyWithZone:",
                                                  "@24@0:8^{_NSZone=}16"};
    LOCK_RUNTIME_FOR_SCOPE;
    method_add(&_NSConcreteMallocBlock, &dealloc, (IMP)(void *)deallocate_block);
    method_add(&any_block_class, &copy, (IMP)(void *)objc_retainBlock);
    method_add(&any_block_class, &copy_with_zone, (IMP)(void *)objc_retainBlock);
}
