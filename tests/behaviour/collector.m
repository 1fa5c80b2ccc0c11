// Cocoa's collector API, in a counted and in a collected process.
#include "support/behaviour.h"

static bool is_filled(const void *block, size_t size, char byte) {
    for (size_t i = 0; block && i < size; i++)
        if (((const volatile char *)block)[i] != byte) return false;
    return block != NULL;
}

static void check_allocation(void) {
    for (NSUInteger options = 0; options < 4; options++) {
        char *block = NSAllocateCollectable(100, options);
        CHECK(is_filled(block, 100, 0));
        memset(block, 'x', 100);
        block = NSReallocateCollectable(block, 100000, options);
        EXPECT(is_filled(block, 100, 'x'));
        block = NSReallocateCollectable(block, 10, options);
        EXPECT(is_filled(block, 10, 'x'));
        char *fresh = NSReallocateCollectable(NULL, 8, options);
        EXPECT(fresh != NULL);
        if ([NSGarbageCollector defaultCollector]) continue;
        free(block);
        free(fresh);
    }
    // NSAllocateCollectable reference: a request that cannot be met gives NULL.
    COCOA_ONLY(EXPECT(!NSAllocateCollectable(NSUIntegerMax - 8, 0)));
}

#ifdef __OBJC_GC__
#include <autumn/gc.h>

#include "collect.h"

static NSGarbageCollector *collector;
static Hidden hidden;
static void *volatile root;

static void check_switches(void) {
    EXPECT(collector && collector == [NSGarbageCollector defaultCollector] &&
           [collector isEnabled]);
    [collector disable];
    [collector disable];
    [collector enable];
    scoped(^{
        item(1);
    });
    [collector collectIfNeeded];
    [collector collectExhaustively];
    EXPECT(![collector isEnabled] && ![collector isCollecting] && living_items == 1);
    [collector enable];
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    [collector collectExhaustively];
    EXPECT([collector isEnabled] && living_items == 0);
}

static void check_drain_is_a_hint(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    for (int i = 0; i < 1000; i++) [NSObject new];
    uint64_t before = autumn_gc_get_statistics().local_collections;
    [pool drain];
    EXPECT(autumn_gc_get_statistics().local_collections > before);
}

static void check_external_counts(void) {
    LEAVES(1, hidden = hide(item(1)); [collector disableCollectorForPointer:reveal(hidden)]);
    LEAVES(1, [collector disableCollectorForPointer:reveal(hidden)];
           EXPECT(CFGetRetainCount(reveal(hidden)) == 2));
    LEAVES(1, CFRelease(reveal(hidden)));
    LEAVES(0, [collector enableCollectorForPointer:reveal(hidden)]);
}

static void *block_with_item(NSUInteger options) {
    id *block = NSAllocateCollectable(64, options);
    block[1] = item(1);
    return block;
}

static void check_options(void) {
    LEAVES(0, root = block_with_item(0));
    LEAVES(1, root = block_with_item(NSScannedOption));
    LEAVES(1, root = NSReallocateCollectable(root, 100000, NSScannedOption));
    LEAVES(0, root = NULL);
    LEAVES(1, hidden = hide(block_with_item(NSScannedOption | NSCollectorDisabledOption)));
    LEAVES(0, [collector enableCollectorForPointer:reveal(hidden)]);
}

static void check_nonretained_value(void) {
    static NSValue *value;
    LEAVES(1, value = [NSValue valueWithNonretainedObject:hold(item(1))]);
    LEAVES(0, EXPECT([value nonretainedObjectValue] == held); hold(nil));
    EXPECT(![value nonretainedObjectValue]);
}

static void check_cycles(void) {
    scoped(^{
        NSMutableArray *array = [NSMutableArray arrayWithObject:item(1)];
        [array addObject:@{@"back" : array}];
    });
    EXPECT(survivors() == 0);
}

// Only the inner pointer is left of the owner.
static void check_inner_pointer(const void * (^get)(NSMutableData *filled)) {
    for (size_t size = 5; size < 5000; size *= 20) {
        __block const void *volatile inner;
        scoped(^{
            NSMutableData *filled = [NSMutableData dataWithLength:size];
            memset([filled mutableBytes], 'x', size);
            inner = get(filled);
        });
        let_garbage_die();
        overwrite_freed_memory();
        EXPECT(is_filled(inner, size, 'x'));
    }
}

static void check_inner_pointers(void) {
    check_inner_pointer(^const void *(NSMutableData *filled) {
        return [filled mutableBytes];
    });
    check_inner_pointer(^(NSMutableData *filled) {
        return [[NSData dataWithData:filled] bytes];
    });
    check_inner_pointer(^(NSMutableData *filled) {
        void *block = memcpy(malloc([filled length]), [filled bytes], [filled length]);
        return [[NSData dataWithBytesNoCopy:block length:[filled length]] bytes];
    });
    for (Class cls in @[ [NSString class], [NSMutableString class] ])
        check_inner_pointer(^const void *(NSMutableData *filled) {
            return [[[cls alloc] initWithData:filled encoding:NSUTF8StringEncoding] UTF8String];
        });
}
#endif

int main(void) {
    RUN(check_allocation);
#ifdef __OBJC_GC__
    collector = [NSGarbageCollector defaultCollector];
    RUN(check_switches);
    RUN(check_drain_is_a_hint);
    RUN(check_external_counts);
    RUN(check_options);
    RUN(check_nonretained_value);
    RUN(check_cycles);
    RUN(check_inner_pointers);
#else
    EXPECT(![NSGarbageCollector defaultCollector]);
#endif
    return failures;
}
