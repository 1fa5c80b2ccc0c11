// NSValue, NSNull, NSDate, NSError, ranges, and the functions of NSObjCRuntime.h.
#include "support/behaviour.h"

typedef struct __attribute__((objc_boxable)) {
    double x;
    long y[3];
} Sample;

static void check_values(void) {
    Sample sample = {1.5, {1, 2, 3}}, back = {0};
    char type[64];
    strcpy(type, @encode(Sample));
    NSValue *value = [NSValue valueWithBytes:&sample objCType:type];
    type[0] = 0;
    SAME([NSValue value:&sample withObjCType:@encode(Sample)], value);
    SAME(AUTO([[NSValue alloc] initWithBytes:&sample objCType:@encode(Sample)]), value);
    SAME(@(sample), value);
    SAME(AUTO([value copy]), value);
    sample.y[2] = 4;
    EXPECT(![value isEqualToValue:@(sample)] && [value isEqualToValue:value] &&
           ![value isEqual:@1]);
    [value getValue:&back];
    EXPECT(back.x == 1.5 && back.y[2] == 3 && is_text([value objCType], @encode(Sample)));
#ifndef GNUSTEP
    // gnustep-base lacks -getValue:size:.
    [@(sample) getValue:&back size:sizeof back];
    EXPECT(back.y[2] == 4);
    RAISES(NSInvalidArgumentException, char small[4]; [value getValue:small size:sizeof small]);
#endif
    EXPECT([[NSValue valueWithPointer:&sample] pointerValue] == &sample);
    SAME([NSValue valueWithPointer:NULL], [NSValue valueWithPointer:NULL]);
    NSRange range = {3, 4};
    EXPECT(is_range([[NSValue valueWithRange:range] rangeValue], 3, 4));
    SAME([NSValue valueWithRange:range], [NSValue valueWithBytes:&range objCType:@encode(NSRange)]);
    Item *one = item(1);
    NSValue *reference = [NSValue valueWithNonretainedObject:one];
    SAME(reference, [NSValue valueWithNonretainedObject:one]);
    // NSValue reference, +valueWithNonretainedObject:. The value holds a void *, so equality is
    // that of addresses.
    COCOA_ONLY(EXPECT(![reference isEqual:[NSValue valueWithNonretainedObject:item(1)]]));
    EXPECT([reference nonretainedObjectValue] == one);
    NSNull *null = [NSNull null];
    EXPECT(null && null == [NSNull null] && AUTO([null copy]) == null && ![null isEqual:nil]);
}

static void check_dates(void) {
    NSDate *date = [NSDate dateWithTimeIntervalSinceReferenceDate:10.5];
    NSDate *later = [date dateByAddingTimeInterval:2];
    SAME([NSDate dateWithTimeIntervalSince1970:NSTimeIntervalSince1970 + 10.5], date);
    SAME(AUTO([[NSDate alloc] initWithTimeIntervalSinceReferenceDate:12.5]), later);
    SAME(AUTO([date copy]), date);
    EXPECT([date timeIntervalSinceReferenceDate] == 10.5 &&
           [date timeIntervalSinceDate:later] == -2);
    EXPECT([date timeIntervalSince1970] == 978307210.5);
    EXPECT([date compare:later] == NSOrderedAscending && [date compare:date] == NSOrderedSame);
    EXPECT([date isEqualToDate:date] && ![date isEqualToDate:later] && ![date isEqual:@10.5]);
    EXPECT(fabs([[NSDate date] timeIntervalSince1970] - (double)time(NULL)) < 60);
    EXPECT(fabs([AUTO([NSDate new]) timeIntervalSinceNow]) < 60);
    EXPECT(fabs([[NSDate dateWithTimeIntervalSinceNow:500] timeIntervalSinceNow] - 500) < 60);
    EXPECT(fabs([NSDate timeIntervalSinceReferenceDate] + [date timeIntervalSinceNow]) < 60);
    EXPECT([[NSDate distantFuture] timeIntervalSinceNow] > 1e10);
    EXPECT([[NSDate distantPast] timeIntervalSinceNow] < -1e10);
}

static void check_errors(void) {
    NSError *cause = [NSError errorWithDomain:NSPOSIXErrorDomain code:ENOENT userInfo:nil];
    NSDictionary *details = @{
        NSLocalizedDescriptionKey : @"what",
        NSLocalizedFailureReasonErrorKey : @"why",
        NSLocalizedRecoverySuggestionErrorKey : @"how",
        NSUnderlyingErrorKey : cause,
        NSFilePathErrorKey : @"path",
    };
    NSError *error = AUTO([[NSError alloc] initWithDomain:NSCocoaErrorDomain
                                                     code:-4
                                                 userInfo:details]);
    SAME([error domain], @"NSCocoaErrorDomain");
    SAME([cause domain], @"NSPOSIXErrorDomain");
    EXPECT([error code] == -4 && [details count] == 5);
    SAME([error userInfo], details);
    SAME([error localizedDescription], @"what");
    SAME([error localizedFailureReason], @"why");
    SAME([error localizedRecoverySuggestion], @"how");
    EXPECT([(NSError *)AUTO([error copy]) code] == -4);
    EXPECT(![error isEqual:[NSError errorWithDomain:NSCocoaErrorDomain code:4 userInfo:details]]);
    NSError *bare = [NSError errorWithDomain:@"Mine" code:7 userInfo:nil];
    EXPECT(mentions([bare localizedDescription], "Mine") && [[bare userInfo] count] == 0);
    EXPECT(![bare localizedFailureReason] && ![bare localizedRecoverySuggestion]);
}

static void check_ranges(void) {
    NSRange range = RANGE(2, 3);
    EXPECT(NSMaxRange(range) == 5 && NSLocationInRange(2, range) && NSLocationInRange(4, range));
    EXPECT(!NSLocationInRange(1, range) && !NSLocationInRange(5, range));
    EXPECT(NSEqualRanges(range, RANGE(2, 3)) && !NSEqualRanges(range, RANGE(2, 4)));
    EXPECT(is_range(NSUnionRange(RANGE(8, 2), range), 2, 8));
    EXPECT(is_range(NSIntersectionRange(range, RANGE(4, 9)), 4, 1));
    EXPECT(NSIntersectionRange(range, RANGE(7, 1)).length == 0);
    EXPECT(MIN(1, 5) == 1 && MAX(-1, 2.5) == 2.5);
}

static void check_names(void) {
    SAME(NSStringFromClass([Item class]), @"Item");
    SAME(NSStringFromSelector(@selector(compare:)), @"compare:");
    SAME(NSStringFromProtocol(@protocol(NSCopying)), @"NSCopying");
    EXPECT(NSClassFromString(@"Item") == [Item class] && !NSClassFromString(@"Absent"));
    EXPECT(sel_isEqual(NSSelectorFromString(@"compare:"), @selector(compare:)));
    EXPECT(is_text(sel_getName(NSSelectorFromString(@"quite:new:")), "quite:new:"));
    EXPECT(protocol_isEqual(NSProtocolFromString(@"NSCopying"), @protocol(NSCopying)));
    EXPECT(!NSProtocolFromString(@"Absent") && !NSClassFromString(nothing));
    EXPECT(!NSSelectorFromString(nothing) && !NSStringFromClass(nothing));
    NSUInteger size = 0, alignment = 0;
    EXPECT(is_text(NSGetSizeAndAlignment("{?=cd[3s]}i", &size, &alignment), "i"));
    EXPECT(size == 24 && alignment == 8 && is_text(NSGetSizeAndAlignment("^i", NULL, NULL), ""));
}

int main(void) {
    RUN(check_values);
    RUN(check_dates);
    RUN(check_errors);
    RUN(check_ranges);
    RUN(check_names);
    return failures;
}
