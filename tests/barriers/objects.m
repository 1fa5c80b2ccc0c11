// The stores that clang's own collecting mode misses in Objective-C, gets wrong, or crashes on.
#include "support/cases.h"

#include <Block.h>
#import <Foundation/Foundation.h>

@interface Box : NSObject {
  @public
    id value;
    id array[2];
    void *raw;
    long number;
}
@property(assign) Box *next;
- (id *)items;
@end

@implementation Box
- (id *)items {
    return array;
}
@end

static Box *old_box(void **holder) {
    Box *box = [Box new];
    box.next = box;
    autumn_gc_retain(box);
    *holder = box;
    return make_old(box);
}

static int evaluations;

NOINLINE static void *counted(void *pointer) {
    evaluations++;
    return pointer;
}

static void *subscript_of_call(void **holder) {
    ((id *)counted(holder))[unknown(2)] = fresh();
    return holder + 2;
}

static void *subscript_of_message(void **holder) {
    Box *box = old_box(holder);
    [box items][1] = fresh();
    return &box->array[1];
}

static void *subscript_of_choice(void **holder) {
    id *items = (id *)holder;
    (unknown(1) ? items + 1 : items)[1] = fresh();
    return holder + 2;
}

static void *subscript_of_local_field(void **holder) {
    struct {
        id *items;
    } local = {(id *)holder};
    local.items[unknown(2)] = fresh();
    return holder + 2;
}

// The block is the heap's from here on, and so are the variables that it shares.
static void keep_block(void **holder, void (^block)(void)) {
    *holder = make_old(Block_copy(block));
}

static void *moved(void *address) {
    CHECK(GC_is_heap_ptr(address));
    return address;
}

static void *subscript_of_block_variable(void **holder) {
    __block struct {
        id items[4];
    } shared = {{nil}};
    keep_block(holder, ^{
        (void)shared;
    });
    shared.items[1] = fresh();
    return moved(&shared.items[1]);
}

static void *initializer_that_moves_its_variable(void **holder) {
    __block id variable = (keep_block(holder,
                                      ^{
                                          (void)variable;
                                      }),
                           fresh());
    return moved(&variable);
}

static void *atomic_object(void **holder) {
    *(_Atomic(id) *)holder = (id)fresh();
    return holder;
}

static void *swapped_ivar(void **holder) {
    Box *box = old_box(holder);
    CHECK(__sync_bool_compare_and_swap(&box->value, nil, (id)fresh()));
    return &box->value;
}

static void *exchanged_object(void **holder) {
    id object = fresh(), old;
    __atomic_exchange((id *)holder, &object, &old, __ATOMIC_SEQ_CST);
    CHECK(old == nil);
    return holder;
}

static void *structure_of_blocks(void **holder) {
    typedef struct {
        void (^block)(void);
        id *items;
    } Callbacks;
    Callbacks local = {(void (^)(void))fresh(), NULL};
    *(Callbacks *)holder = local;
    return holder;
}

static void *unqualified_ivar(void **holder) {
    Box *box = old_box(holder);
    box->raw = fresh();
    return &box->raw;
}

static void *integer_ivar(void **holder) {
    Box *box = old_box(holder);
    box->number = (long)fresh();
    return &box->number;
}

static void *ivar_of_call(void **holder) {
    Box *box = old_box(holder);
    evaluations = 0;
    ((Box *)counted(box))->value = fresh();
    CHECK(evaluations == 1);
    return &box->value;
}

static void *ivar_after_increment(void **holder) {
    Box *boxes[] = {old_box(holder), nil}, **next = boxes;
    (*next++).next->value = fresh();
    CHECK(next == boxes + 1);
    return &boxes[0]->value;
}

static void *ivar_of_dereferenced_object(void **holder) {
    Box *box = old_box(holder);
    (*box).array[1] = fresh();
    return &box->array[1];
}

static void *after_retain_and_release(void **holder) {
    id box = [[old_box(holder) retain] autorelease];
    [box release];
    [box release];
    ((Box *)box)->value = fresh();
    return &((Box *)box)->value;
}

typedef struct {
    id first, second, third;
} Triple;

NOINLINE static Triple new_triple(void) { return (Triple){nil, nil, fresh()}; }

// As an initializer that also moves the variable, this is miscompiled in every mode.
static void *result_into_block_variable(void **holder) {
    __block Triple triple = {nil, nil, nil};
    keep_block(holder, ^{
        (void)triple;
    });
    triple = new_triple();
    return moved(&triple.third);
}

RUN_CASES(CASE(subscript_of_call), CASE(subscript_of_message), CASE(subscript_of_choice),
          CASE(subscript_of_local_field), CASE(subscript_of_block_variable),
          CASE(initializer_that_moves_its_variable), CASE(atomic_object), CASE(swapped_ivar),
          CASE(exchanged_object), CASE(structure_of_blocks), CASE(unqualified_ivar),
          CASE(integer_ivar), CASE(ivar_of_call), CASE(ivar_after_increment),
          CASE(ivar_of_dereferenced_object), CASE(after_retain_and_release),
          CASE(result_into_block_variable))
