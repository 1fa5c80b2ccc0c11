// An object gains a finalizer while another thread opens its lock. The flag that says so survives,
// or the next change of class would queue the object again.
#include "contenders.h"

#include <objc/runtime.h>

static _Atomic int finalized;

@interface Mortal : NSObject
@end
@implementation Mortal
- (void)finalize {
    finalized++;
}
@end

static void change_class_twice(void) {
    contended = [NSObject new];
    Class mortal = [Mortal class];
    Gate *gate = gate_at(ABOUT_TO_OPEN);
    pthread_t holder = start_thread(contend);
    gate_await(gate);
    object_setClass(contended, mortal);
    gate_open(gate);
    CHECK(pthread_join(holder, NULL) == 0);
    object_setClass(contended, [NSObject class]);
    object_setClass(contended, mortal);
    contended = nil;
}

int main(void) {
    run_and_wipe(change_class_twice);
    autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE);
    CHECK(finalized == 1);
}
