// What each class says of itself. Containers write old-style property lists.
#include "support/behaviour.h"

// NSArray reference, -description: it is a property list, of no stated layout.
static NSString *squeezed(id object) {
    NSCharacterSet *blank = NSCharacterSet.whitespaceAndNewlineCharacterSet;
    return [[[object description] componentsSeparatedByCharactersInSet:blank]
        componentsJoinedByString:@""];
}

static void check_values(void) {
    NSObject *object = AUTO([NSObject new]);
    SAME([object description], [NSString stringWithFormat:@"<NSObject: %p>", object]);
    // gnustep-base lacks -debugDescription.
    COCOA_ONLY(SAME([item(1) debugDescription], @"item1"));
    SAME([NSObject description], @"NSObject");
    SAME([@"a \"b\"" description], @"a \"b\"");
    SAME([mutable_text(@"é") description], @"é");
    SAME([@-12 description], @"-12");
    SAME([@YES description], @"1");
    SAME([@0.5 description], @"0.5");
    SAME([[NSNull null] description], @"<null>");
    EXPECT(mentions([[NSData dataWithBytes:"\x01\xab\0\xff" length:4] description], "01ab00ff"));
    EXPECT(mentions([[NSValue valueWithRange:RANGE(12, 34)] description], "34"));
    // NSStringFromRange reference: the two numbers in braces, with no labels.
    COCOA_ONLY(SAME(NSStringFromRange(RANGE(1, 2)), @"{1, 2}"));
    SAME([[NSDate dateWithTimeIntervalSince1970:86400] description], @"1970-01-02 00:00:00 +0000");
    NSException *exception = [NSException exceptionWithName:@"N" reason:@"why" userInfo:nil];
    EXPECT(mentions([exception description], "why"));
    NSString *error = [[NSError errorWithDomain:@"Mine" code:42 userInfo:nil] description];
    EXPECT(mentions(error, "Mine") && mentions(error, "42"));
}

static void check_property_lists(void) {
    SAME(squeezed(@[]), @"()");
    SAME(squeezed(@{}), @"{}");
    SAME(squeezed(@[ @1, @"word", item(2) ]), @"(1,word,item2)");
    SAME(squeezed(@[ @"", @"a,b", @"q\"\\" ]), @"(\"\",\"a,b\",\"q\\\"\\\\\")");
    SAME(squeezed(@[ [NSNull null] ]), @"(\"<null>\")");
    SAME([squeezed(@[ @"é" ]) uppercaseString], @"(\"\\U00E9\")");
    SAME(squeezed(@{@"c" : @3, @"a" : @1, @"b;" : @"="}), @"{a=1;\"b;\"=\"=\";c=3;}");
    SAME(squeezed(@{@"k" : @[ @1, @{@"x" : @[]}, @[ @2 ] ]}), @"{k=(1,{x=();},(2));}");
    SAME(squeezed(numbers_below(2)), @"(0,1)");
    EXPECT(mentions([@[ @"a b" ] description], "\"a b\""));
}

static void check_pointer_containers(void) {
    NSMapTable *map = [NSMapTable strongToStrongObjectsMapTable];
    NSHashTable *hash = [NSHashTable hashTableWithOptions:0];
    [map setObject:item(2) forKey:item(1)];
    [hash addObject:item(3)];
#ifndef GNUSTEP
    // NSPointerFunctions reference, descriptionFunction: these tables describe their items by it.
    EXPECT(mentions([map description], "item1") && mentions([map description], "item2"));
    EXPECT(mentions([hash description], "item3"));
#endif
    EXPECT(mentions([set_of(@[ item(4) ]) description], "item4"));
}

int main(void) {
    RUN(check_values);
    RUN(check_property_lists);
    RUN(check_pointer_containers);
    return failures;
}
