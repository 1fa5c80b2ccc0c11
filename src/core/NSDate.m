#include "core/dates.h"

static NSTimeInterval now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return (double)time.tv_sec - NSTimeIntervalSince1970 + (double)time.tv_nsec / 1e9;
}

struct timespec timespec_with(NSTimeInterval seconds) {
    seconds = seconds > 0 ? MIN(seconds, 1e15) : 0;
    return (struct timespec){(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
}

@implementation NSDate {
    NSTimeInterval since_2001;
}

+ (NSTimeInterval)timeIntervalSinceReferenceDate {
    return now();
}

+ (instancetype)dateWithTimeIntervalSinceReferenceDate:(NSTimeInterval)seconds {
    return autorelease([[self alloc] initWithTimeIntervalSinceReferenceDate:seconds]);
}

+ (instancetype)date {
    return [self dateWithTimeIntervalSinceReferenceDate:now()];
}

+ (instancetype)dateWithTimeIntervalSinceNow:(NSTimeInterval)seconds {
    return [self dateWithTimeIntervalSinceReferenceDate:now() + seconds];
}

+ (instancetype)dateWithTimeIntervalSince1970:(NSTimeInterval)seconds {
    return [self dateWithTimeIntervalSinceReferenceDate:seconds - NSTimeIntervalSince1970];
}

// The first days of the years 4001 and 1.
+ (NSDate *)distantFuture {
    return [self dateWithTimeIntervalSinceReferenceDate:63113904000.0];
}

+ (NSDate *)distantPast {
    return [self dateWithTimeIntervalSinceReferenceDate:-63114076800.0];
}

- (instancetype)init {
    since_2001 = now();
    return self;
}

- (instancetype)initWithTimeIntervalSinceReferenceDate:(NSTimeInterval)seconds {
    since_2001 = seconds;
    return self;
}

- (NSTimeInterval)timeIntervalSinceReferenceDate {
    return since_2001;
}

- (NSTimeInterval)timeIntervalSince1970 {
    return [self timeIntervalSinceReferenceDate] + NSTimeIntervalSince1970;
}

- (NSTimeInterval)timeIntervalSinceNow {
    return [self timeIntervalSinceReferenceDate] - now();
}

- (NSTimeInterval)timeIntervalSinceDate:(NSDate *)other {
    return [self timeIntervalSinceReferenceDate] - [other timeIntervalSinceReferenceDate];
}

- (instancetype)dateByAddingTimeInterval:(NSTimeInterval)seconds {
    return [[self class]
        dateWithTimeIntervalSinceReferenceDate:[self timeIntervalSinceReferenceDate] + seconds];
}

- (NSComparisonResult)compare:(NSDate *)other {
    NSTimeInterval difference = [self timeIntervalSinceDate:other];
    return (difference > 0) - (difference < 0);
}

- (BOOL)isEqualToDate:(NSDate *)other {
    return other && [self timeIntervalSinceReferenceDate] == [other timeIntervalSinceReferenceDate];
}

- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:[NSDate class]] && [self isEqualToDate:other];
}

- (NSUInteger)hash {
    return salted([@([self timeIntervalSinceReferenceDate]) hash], SALT_DATE);
}

- (id)copyWithZone:(NSZone *)zone {
    return retain(self);
}

- (NSString *)description {
    double whole = floor([self timeIntervalSince1970]);
    struct tm parts;
    if (!(fabs(whole) < 1e15) || !gmtime_r(&(time_t){(time_t)whole}, &parts))
        return [super description];
    char text[48];
    strftime(text, sizeof text, "%04Y-%m-%d %T +0000", &parts);
    return @(text);
}

@end
