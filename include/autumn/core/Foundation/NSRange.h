#import <Foundation/NSObjCRuntime.h>

typedef struct _NSRange {
    NSUInteger location, length;
} NSRange, *NSRangePointer;

static inline NSRange NSMakeRange(NSUInteger location, NSUInteger length) {
    NSRange range = {location, length};
    return range;
}

static inline NSUInteger NSMaxRange(NSRange range) { return range.location + range.length; }

static inline BOOL NSLocationInRange(NSUInteger location, NSRange range) {
    return location >= range.location && location - range.location < range.length;
}

static inline BOOL NSEqualRanges(NSRange first, NSRange second) {
    return first.location == second.location && first.length == second.length;
}

FOUNDATION_EXPORT NSRange NSUnionRange(NSRange first, NSRange second);
FOUNDATION_EXPORT NSRange NSIntersectionRange(NSRange first, NSRange second);
FOUNDATION_EXPORT NSString *NSStringFromRange(NSRange range);
