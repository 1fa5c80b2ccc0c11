// Misuse raises Cocoa's exception, and leaves the receiver as it was.
#include "support/behaviour.h"

// Its end wraps round to 1.
static const NSRange wrapping = {2, NSUIntegerMax};

static void check_array_ranges(void) {
    NSMutableArray *changeable = numbers_below(3);
    for (NSArray *array in @[ changeable, AUTO([changeable copy]) ]) {
        OUT_OF_RANGE([array objectAtIndex:3]);
        OUT_OF_RANGE(array[NSUIntegerMax]);
        OUT_OF_RANGE([array subarrayWithRange:RANGE(2, 2)]);
        OUT_OF_RANGE([array subarrayWithRange:RANGE(4, 0)]);
        OUT_OF_RANGE([array subarrayWithRange:wrapping]);
        OUT_OF_RANGE([array indexOfObject:@9 inRange:RANGE(1, 3)]);
        RAISES(NSRangeException, __unsafe_unretained id buffer[4];
               [array getObjects:buffer range:RANGE(0, 4)]);
    }
    OUT_OF_RANGE(@[][0]);
    OUT_OF_RANGE([changeable insertObject:@1 atIndex:4]);
    OUT_OF_RANGE(changeable[4] = @1);
    OUT_OF_RANGE([changeable replaceObjectAtIndex:3 withObject:@1]);
    OUT_OF_RANGE([changeable removeObjectAtIndex:3]);
    OUT_OF_RANGE([changeable exchangeObjectAtIndex:0 withObjectAtIndex:3]);
    OUT_OF_RANGE([changeable replaceObjectsInRange:RANGE(2, 2) withObjectsFromArray:@[ @1 ]]);
    SAME(changeable, @[ @0, @1, @2 ]);
    OUT_OF_RANGE([changeable removeObjectsInRange:RANGE(1, 3)]);
    SAME(changeable, @[ @0, @1, @2 ]);
    @try {
        EXPECT(!changeable[1234]);
    } @catch (NSException *exception) {
        EXPECT(mentions([exception reason], "1234"));
    }
}

static void check_nil_elements(void) {
    NSMutableArray *array = numbers_below(1);
    INVALID(@[ @1, nothing ]);
    INVALID([NSArray arrayWithObject:nothing]);
    INVALID([array arrayByAddingObject:nothing]);
    INVALID([array addObject:nothing]);
    INVALID([array insertObject:nothing atIndex:0]);
    INVALID([array replaceObjectAtIndex:0 withObject:nothing]);
    INVALID(array[0] = nothing);
    SAME(array, @[ @0 ]);

    NSMutableDictionary *table = AUTO([@{@1 : @2} mutableCopy]);
    INVALID(@{@1 : nothing});
    INVALID(@{nothing : @1});
    INVALID([NSDictionary dictionaryWithObjects:@[ @1 ] forKeys:@[ @1, @2 ]]);
    INVALID([NSDictionary dictionaryWithObjectsAndKeys:@1, nothing, nil]);
    INVALID([table setObject:nothing forKey:@1]);
    INVALID([table setObject:@1 forKey:nothing]);
    INVALID(table[nothing] = @1);
    // NSMutableDictionary reference, -removeObjectForKey:. Nil raises; gnustep-base only logs.
    COCOA_ONLY(INVALID([table removeObjectForKey:nothing]));
    INVALID([table setObject:@1 forKey:(id)AUTO([NSObject new])]);
    SAME(table, @{@1 : @2});

    NSMutableSet *set = [NSMutableSet setWithObject:@1];
    INVALID([NSSet setWithObject:nothing]);
    INVALID([set addObject:nothing]);
    SAME([set allObjects], @[ @1 ]);
    INVALID([@1 compare:nothing]);
}

static void check_strings(void) {
    NSMutableString *text = mutable_text(@"abc");
    for (NSString *string in @[ @"abc", @"aéc", text, AUTO([text copy]) ]) {
        // NSString reference, -characterAtIndex:. It names NSRangeException; a tagged string of
        // gnustep-base raises another.
        COCOA_ONLY(OUT_OF_RANGE([string characterAtIndex:3]));
        OUT_OF_RANGE([string substringFromIndex:4]);
        OUT_OF_RANGE([string substringToIndex:4]);
        OUT_OF_RANGE([string substringWithRange:RANGE(1, 3)]);
        OUT_OF_RANGE([string substringWithRange:wrapping]);
        OUT_OF_RANGE([string rangeOfString:@"a" options:0 range:RANGE(0, 4)]);
        OUT_OF_RANGE([string compare:@"a" options:0 range:RANGE(3, 1)]);
        OUT_OF_RANGE([string stringByReplacingCharactersInRange:RANGE(4, 0) withString:@""]);
        RAISES(NSRangeException, unichar buffer[4];
               [string getCharacters:buffer range:RANGE(0, 4)]);
        INVALID([string rangeOfString:nothing]);
#ifndef GNUSTEP
        // NSString reference: each of these methods names this exception for nil.
        INVALID([string stringByAppendingString:nothing]);
        INVALID([string rangeOfCharacterFromSet:nothing]);
#endif
    }
    INVALID([NSString stringWithUTF8String:(const char *)POINTER(nothing)]);
    INVALID([NSString stringWithString:nothing]);
    OUT_OF_RANGE([text insertString:@"x" atIndex:4]);
    OUT_OF_RANGE([text deleteCharactersInRange:RANGE(2, 2)]);
    OUT_OF_RANGE([text replaceCharactersInRange:wrapping withString:@"x"]);
    // NSMutableString reference, -replaceOccurrencesOfString:withString:options:range:. It names
    // NSRangeException; gnustep-base raises NSInvalidArgumentException.
    COCOA_ONLY(OUT_OF_RANGE([text replaceOccurrencesOfString:@"a"
                                                  withString:@""
                                                     options:0
                                                       range:RANGE(0, 4)]));
    INVALID([text replaceOccurrencesOfString:nothing withString:@"" options:0 range:RANGE(0, 3)]);
    INVALID([text replaceOccurrencesOfString:@"a" withString:nothing options:0 range:RANGE(0, 3)]);
    SAME(text, @"abc");
}

static void check_data(void) {
    NSMutableData *data = [NSMutableData dataWithBytes:"abc" length:3];
    OUT_OF_RANGE([data subdataWithRange:RANGE(1, 3)]);
    OUT_OF_RANGE([data subdataWithRange:wrapping]);
    RAISES(NSRangeException, char buffer[4]; [data getBytes:buffer range:RANGE(0, 4)]);
    OUT_OF_RANGE([data replaceBytesInRange:RANGE(4, 1) withBytes:"x"]);
    OUT_OF_RANGE([data replaceBytesInRange:RANGE(4, 0) withBytes:"x" length:1]);
    OUT_OF_RANGE([data resetBytesInRange:RANGE(4, 1)]);
    SAME(data, [NSData dataWithBytes:"abc" length:3]);
}

static void check_immutable_objects(void) {
    id array = @[ @1 ], table = @{@1 : @2}, set = set_of(array), text = @"a constant string";
    id data = [NSData dataWithBytes:"a" length:1];
    INVALID([array addObject:@2]);
    INVALID([(NSMutableDictionary *)table setObject:@3 forKey:@1]);
    INVALID([set addObject:@2]);
    INVALID([text appendString:@"!"]);
    INVALID([data appendData:data]);
    EXPECT([array count] == 1 && [set count] == 1 && [table[@1] intValue] == 2);
}

static void check_throwing_comparator(void) {
    NSMutableArray *array =
        AUTO([[[numbers_below(100) reverseObjectEnumerator] allObjects] mutableCopy]);
    __block int calls = 0;
    RAISES(@"Stop", [array sortUsingComparator:^(NSNumber *first, NSNumber *second) {
               if (++calls == 90) [NSException raise:@"Stop" format:@"enough"];
               return [first compare:second];
           }]);
    SAME(sorted(array), numbers_below(100));
}

int main(void) {
    RUN(check_array_ranges);
    RUN(check_nil_elements);
    RUN(check_strings);
    RUN(check_data);
    RUN(check_immutable_objects);
    RUN(check_throwing_comparator);
    return failures;
}
