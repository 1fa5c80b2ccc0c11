// Uses of the core classes that are rare, or that go beyond what Cocoa documents.
#include "check.h"
#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>

NS_ENUM(int){UNNAMED = 3};

static size_t fetched;

@interface Endless : NSString
@end
@implementation Endless
- (NSUInteger)length {
    return 1000000;
}
- (unichar)characterAtIndex:(NSUInteger)index {
    return fetched++, 'a' + index % 26;
}
@end

@interface Counting : NSArray
@end
@implementation Counting
- (NSUInteger)count {
    return 1000000;
}
- (id)objectAtIndex:(NSUInteger)index {
    return fetched++, @(index);
}
@end

@interface Sized : NSMutableArray
@property NSUInteger initializations;
@end
@implementation Sized
- (instancetype)init {
    return [self initWithCapacity:0];
}
- (instancetype)initWithCapacity:(NSUInteger)capacity {
    if ((self = [super initWithCapacity:capacity])) _initializations++;
    return self;
}
@end

@interface Vowels : NSCharacterSet
@end
@implementation Vowels
- (BOOL)characterIsMember:(unichar)character {
    return character == 'a' || character == u'é';
}
@end

static bool is_range(NSRange range, NSUInteger location, NSUInteger length) {
    return NSEqualRanges(range, NSMakeRange(location, length));
}

static void check_subclasses(void) {
    NSString *text = [[Endless new] autorelease];
    CHECK([[text substringWithRange:NSMakeRange(26, 3)] isEqual:@"abc"] && [text hasPrefix:@"ab"]);
    CHECK(
        [[[[Counting new] autorelease] subarrayWithRange:NSMakeRange(7, 2)] isEqual:(@[ @7, @8 ])]);
    CHECK(fetched == 7);
    CHECK([[Sized array] initializations] == 1 &&
          [[Sized arrayWithCapacity:2] initializations] == 1);

    for (NSString *each in
         @[ @"short", @"a longer literal", [@"made at " stringByAppendingString:@"run time"] ])
        CHECK([[[each class] stringWithFormat:@"%d", 1] isEqual:@"1"] &&
              ![[[each class] string] length]);

    Class observed =
        objc_allocateClassPair([[NSMutableDictionary dictionary] class], "Observed", 0);
    objc_registerClassPair(observed);
    NSMutableDictionary *dictionary = [observed dictionary];
    dictionary[@"key"] = @"value";
    CHECK([dictionary isEqual:@{@"key" : @"value"}]);
}

static void check_source_held_only_by_target(void) {
    NSMutableDictionary *outer = [NSMutableDictionary dictionary];
    @autoreleasepool {
        outer[@"data"] = @{@"data" : @1, @"more" : [NSMutableString stringWithString:@"kept"]};
    }
    [outer addEntriesFromDictionary:outer[@"data"]];
    CHECK([outer isEqual:(@{@"data" : @1, @"more" : @"kept"})]);
}

static void check_unicode(void) {
    for (NSString *cluster in
         @[ @"👍🏽", @"🇫🇷", @"👨‍👩‍👧", @"\u1112\u1161\u11AB", @"e\u0301" ]) {
        NSString *text = [NSString stringWithFormat:@"a%@%@b", cluster, cluster];
        for (NSUInteger i = 0, length = [cluster length]; i < 2 * length; i++)
            CHECK(is_range([text rangeOfComposedCharacterSequenceAtIndex:1 + i],
                           1 + i / length * length, length));
    }
    CHECK([[@"\uFEFFe\u0301" precomposedStringWithCanonicalMapping] isEqual:@"\uFEFFé"]);
    NSMutableString *marks = [NSMutableString stringWithString:@"q"];
    for (int i = 0; i < 500000; i++) [marks appendString:@"\u0301\u0323"];
    CHECK([[marks decomposedStringWithCanonicalMapping] length] == [marks length]);
    CHECK([[@"ΣΣ'Α ΑΣ." lowercaseString] isEqual:@"σσ'α ας."]);
    CHECK([@"1\u0345\u0323" caseInsensitiveCompare:@"1\u0323\u0345"] == NSOrderedSame);
}

static void check_character_sets(void) {
    NSCharacterSet *vowels = [[Vowels new] autorelease],
                   *capitals = NSCharacterSet.uppercaseLetterCharacterSet;
    CHECK([[@"aébcéa" stringByTrimmingCharactersInSet:vowels] isEqual:@"bc"]);
    CHECK([[@"ñbéac" stringByTrimmingCharactersInSet:vowels.invertedSet] isEqual:@"éa"]);
    CHECK([[NSCharacterSet characterSetWithCharactersInString:@"aé"]
        isEqual:[NSCharacterSet characterSetWithCharactersInString:@"éa"]]);
    CHECK(![capitals isEqual:capitals.invertedSet] &&
          [NSCharacterSet.lowercaseLetterCharacterSet characterIsMember:u'é']);
    CHECK(is_range([@"AbÉd" rangeOfCharacterFromSet:capitals options:NSBackwardsSearch], 2, 1));
    CHECK(is_range([@"AbÉd" rangeOfCharacterFromSet:capitals options:0 range:NSMakeRange(1, 3)], 2,
                   1));
    CHECK(![@"aB" rangeOfCharacterFromSet:capitals options:NSAnchoredSearch].length);
}

static void check_released(id object, void (^initialize)(id)) {
    id weak = nil;
    objc_storeWeak(&weak, object);
    @try {
        initialize(object);
        CHECK(!"nothing was raised");
    } @catch (NSException *exception) {
        CHECK(!objc_loadWeak(&weak));
    }
    objc_destroyWeak(&weak);
}

int main(void) {
    @autoreleasepool {
        check_subclasses();
        check_source_held_only_by_target();
        check_unicode();
        check_character_sets();
        check_released([NSString alloc], ^(id string) {
            (void)[string initWithUTF8String:NULL];
        });
        check_released([NSMutableData alloc], ^(id data) {
            (void)[data initWithLength:-1];
        });
        CHECK([[[[NSNumber alloc] initWithBytes:&(short){-3}
                                       objCType:"s"] autorelease] isEqual:@(-ABS(UNNAMED))]);
    }
}
