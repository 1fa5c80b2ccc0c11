// A stable merge sort. It works on a copy, so an array is as it was if a comparison raises.
#include "core/arrays.h"

#include <autumn/languages.h>

enum { SHORT_RUN = 6 };

// An object's complement. The barrier passes it over, while the array keeps the object alive.
typedef uintptr_t Hidden;

typedef struct {
    NSInteger (*call)(void *, void *, void *);
    enum { BLOCK, METHOD, FUNCTION } kind;
    void *extra;
    NSArray *array;
    const unsigned long *mutations;
    unsigned long mutations_at_start;
} Order;

FAST_PATH bool is_after(const Order *order, Hidden one, Hidden other) {
    void *first = (void *)~one, *second = (void *)~other;
    NSInteger answer =
        order->kind == METHOD
            ? ((NSInteger(*)(id, SEL, id))(void *)objc_msgSend)(first, order->extra, second)
        : order->kind == BLOCK ? ((NSComparator)order->extra)(first, second)
                               : order->call(first, second, order->extra);
    if (UNLIKELY(*order->mutations != order->mutations_at_start)) raise_mutation(order->array);
    return answer > 0;
}

FAST_PATH void sort_short(const Order *order, Hidden *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Hidden item = items[i];
        size_t place = i;
        for (; place && is_after(order, items[place - 1], item); place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

// `spare` has room for half of the items.
static void sort(const Order *order, Hidden *items, size_t count, Hidden *spare) {
    enum { AHEAD = 6 };
    if (count <= SHORT_RUN) return sort_short(order, items, count);
    size_t half = count / 2;
    sort(order, items, half, spare);
    sort(order, items + half, count - half, spare);
    if (!is_after(order, items[half - 1], items[half])) return;
    autumn_plain_move(spare, items, half * sizeof *items);
    Hidden *left = spare, *right = items + half, *to = items;
    while (left != spare + half && right != items + count) {
        bool takes_right = is_after(order, *left, *right);
        *to++ = takes_right ? *right : *left;
        right += takes_right, left += !takes_right;
        if (right + AHEAD < items + count) __builtin_prefetch((void *)~right[AHEAD]);
        if (left + AHEAD < spare + half) __builtin_prefetch((void *)~left[AHEAD]);
    }
    autumn_plain_move(to, left, (spare + half - left) * sizeof *items);
}

typedef struct {
    Vector *vector; // NULL for an immutable array.
    bool was_being_sorted;
} Sorting;

static void end_sorting(const Sorting *sorting) {
    if (sorting->vector) sorting->vector->is_being_sorted = sorting->was_being_sorted;
}

// Another language's method gives an object, unless the selector has types that ask for more.
static SEL typed_for(id receiver, SEL selector) {
    Method method = class_getInstanceMethod(object_getClass(receiver), selector);
    return autumn_types_are_boxed(method_getTypeEncoding(method))
               ? sel_registerTypedName_np(sel_getName(selector), "q24@0:8@16")
               : selector;
}

// Reorders the items of a concrete array.
static void sort_items(NSArray *array, Order order, const char *where) {
    check_given(order.kind == FUNCTION ? (void *)order.call : order.extra, "the comparison", where);
    Items own = *FIELDS(Items, array);
    if (order.kind == METHOD && own.count > 1) order.extra = typed_for(*own.items, order.extra);
    Vector *vector = cluster_has_mutable(&arrays, array) ? FIELDS(Vector, array) : NULL;
    AT_SCOPE_END(end_sorting) Sorting sorting = {vector, vector && vector->is_being_sorted};
    if (vector) vector->is_being_sorted = true;
    order.array = array;
    order.mutations = vector ? &vector->mutations : &never_mutated;
    order.mutations_at_start = *order.mutations;
    Hidden few[48];
    size_t room = own.count + own.count / 2;
    DROPPED_AT_END Hidden *many =
        room > COUNT_OF(few) ? memory_take(room, sizeof *few, BYTES) : NULL;
    Hidden *hidden = many ?: few;
    for (size_t i = 0; i < own.count; i++) hidden[i] = ~(Hidden)own.items[i];
    sort(&order, hidden, own.count, hidden + own.count);
    // An object that was overwritten must not be out of the collector's sight until it is put back.
    RELEASED_AT_END NSArray *held = collecting ? array_create(own) : nil;
    for (size_t i = 0; i < own.count; i++) own.items[i] = (id)~hidden[i];
    __asm__ volatile("" : : "r"(held) : "memory");
    if (vector) vector->mutations++;
}

static NSArray *sorted(NSArray *self, Order order, const char *where) {
    NSArray *array = autorelease(array_create(items_of(self)));
    sort_items(array, order, where);
    return array;
}

static void sort_in_place(NSMutableArray *self, Order order, const char *where) {
    cluster_has_mutable(&arrays, self) ? sort_items(self, order, where)
                                       : [self setArray:sorted(self, order, where)];
}

#define BY_BLOCK(block) ((Order){.kind = BLOCK, .extra = (block)})
#define BY_METHOD(selector) ((Order){.kind = METHOD, .extra = (selector)})
#define BY_FUNCTION(function, context)                                                             \
    ((Order){.call = (void *)(function), .kind = FUNCTION, .extra = (context)})

@implementation NSArray (Sorting)

- (NSArray *)sortedArrayUsingSelector:(SEL)selector {
    return sorted(self, BY_METHOD(selector), __func__);
}

- (NSArray *)sortedArrayUsingComparator:(NS_NOESCAPE NSComparator)comparator {
    return sorted(self, BY_BLOCK(comparator), __func__);
}

- (NSArray *)sortedArrayWithOptions:(NSSortOptions)options
                    usingComparator:(NS_NOESCAPE NSComparator)comparator {
    return sorted(self, BY_BLOCK(comparator), __func__);
}

- (NSArray *)sortedArrayUsingFunction:(NSInteger (*)(id, id, void *))function
                              context:(void *)context {
    return sorted(self, BY_FUNCTION(function, context), __func__);
}

@end

@implementation NSMutableArray (Sorting)

- (void)sortUsingSelector:(SEL)selector {
    sort_in_place(self, BY_METHOD(selector), __func__);
}

- (void)sortUsingComparator:(NS_NOESCAPE NSComparator)comparator {
    sort_in_place(self, BY_BLOCK(comparator), __func__);
}

- (void)sortWithOptions:(NSSortOptions)options
        usingComparator:(NS_NOESCAPE NSComparator)comparator {
    sort_in_place(self, BY_BLOCK(comparator), __func__);
}

- (void)sortUsingFunction:(NSInteger (*)(id, id, void *))function context:(void *)context {
    sort_in_place(self, BY_FUNCTION(function, context), __func__);
}

@end
