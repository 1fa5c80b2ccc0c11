// Weak slots that clang's own collecting mode leaves strong or unregistered.
#include "collect.h"

#import <Foundation/Foundation.h>

static __weak id *through_pointer;
static struct {
    long number;
    __weak id field;
} original, copy;
static __weak id *local_variable;
static id (^capturing)(void), (^sharing)(void);
static id strong;

NOINLINE static void store_weakly(__weak id *slot, id object) { *slot = object; }

static void set_slots(void) {
    strong = [NSObject new];
    store_weakly(through_pointer, strong);
    original.field = strong;
    copy = original;
    *local_variable = strong;
    __weak id captured = strong;
    __block __weak id shared = strong;
    capturing = [^{
        return captured;
    } copy];
    sharing = [^{
        return shared;
    } copy];
}

static void check_slots(void) {
    CHECK(*through_pointer == strong);
    CHECK(original.field == strong && copy.field == strong);
    CHECK(*local_variable == strong);
    CHECK(capturing() == strong && sharing() == strong);
}

int main(void) {
    __weak id local = nil;
    local_variable = &local;
    through_pointer = (__weak id *)make_old(autumn_gc_allocate(sizeof(id)));
    run_and_wipe(set_slots);
    collect_and_overwrite();
    run_and_wipe(check_slots);
    strong = nil;
    collect_and_overwrite();
    run_and_wipe(check_slots);
    local_variable = NULL;
    return 0;
}
