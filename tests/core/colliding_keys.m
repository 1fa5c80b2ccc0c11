// Keys that collide under the usual hash functions. With any family in one chain, filling a table
// would take some 10^10 steps.
#include "check.h"
#import <Foundation/Foundation.h>

enum { BITS = 17, COUNT = 1 << BITS };

static long comparisons;

@interface Chosen : NSObject {
  @public
    NSUInteger number;
}
@end
@implementation Chosen
- (NSUInteger)hash {
    return number;
}
- (BOOL)isEqual:(Chosen *)other {
    comparisons++;
    return number == other->number;
}
@end

static void check_family(id (^key)(NSUInteger index)) {
    @autoreleasepool {
        NSMutableSet *keys = [NSMutableSet set], *hashes = [NSMutableSet set];
        for (NSUInteger i = 0; i < COUNT; i++) [keys addObject:key(i)];
        for (id each in keys) [hashes addObject:@([each hash])];
        CHECK([keys count] == COUNT && [keys containsObject:key(COUNT / 3)]);
        CHECK([hashes count] > COUNT - 100);
    }
}

// Each block has the same value in a hash that multiplies by 31.
static NSString *blocks(NSUInteger index) {
    NSMutableString *text = [NSMutableString string];
    for (int bit = 0; bit < BITS; bit++) [text appendString:index >> bit & 1 ? @"Aa" : @"BB"];
    return text;
}

// A table's own mixing must spread hashes that differ only in their top bits, or only at the
// bottom.
static void check_chosen_hashes(unsigned shift) {
    comparisons = 0;
    check_family(^(NSUInteger index) {
        Chosen *key = [[Chosen new] autorelease];
        key->number = index << shift;
        return key;
    });
    CHECK(comparisons < 100);
}

// If two unequal values had one hash, so would all arrays of them that have one length.
static void check_pair(id first, id second) { CHECK([first hash] != [second hash]); }

// The address of a new object is often that of the last one.
static void check_reused_addresses(void) {
    NSHashTable *table = [[NSHashTable alloc] initWithOptions:NSHashTableWeakMemory capacity:COUNT];
    for (int i = 0; i < COUNT; i++) {
        @autoreleasepool {
            [table addObject:[[NSObject new] autorelease]];
        }
    }
    CHECK([table count] == 0);
    [table release];
}

int main(void) {
    for (unsigned shift = 0; shift <= 64 - BITS; shift += 15) check_chosen_hashes(shift);
    check_reused_addresses();
    check_pair(@0, @[]);
    check_pair(@[], @{});
    check_pair(@-1, @ULLONG_MAX);
    check_pair(@0.5, @0x3FE0000000000000);
    check_pair(@"a", @((NSUInteger) @"a" | 0x80));
    check_family(^(NSUInteger index) {
        return blocks(index);
    });
    check_family(^(NSUInteger index) {
        return [NSString stringWithFormat:@"%040d%lu%0100d", 0, index, 0];
    });
    check_family(^(NSUInteger index) {
        NSMutableData *data = [NSMutableData dataWithLength:100];
        [data appendBytes:&index length:sizeof index];
        return data;
    });
    check_family(^(NSUInteger index) {
        return @(index << 40);
    });
    check_family(^(NSUInteger index) {
        return @(1.0 / (double)(index + 2));
    });
    check_family(^(NSUInteger index) {
        return [NSValue valueWithRange:NSMakeRange(index, COUNT - index)];
    });
    check_family(^(NSUInteger index) {
        return @[ @(index / 256), @[ @(index % 256) ] ];
    });
    check_family(^(NSUInteger index) {
        return @{@"row" : @(index / 256), @"column" : @(index % 256)};
    });
    check_family(^(NSUInteger index) {
        return [NSSet setWithObjects:@(index), @(2 * COUNT - index), nil];
    });
}
