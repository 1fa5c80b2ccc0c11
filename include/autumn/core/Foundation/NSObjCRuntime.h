// The basic types and macros of the core classes.
#import <CoreFoundation/CFBase.h>
#import <objc/runtime.h>
#include <stdarg.h>

typedef long NSInteger;
typedef unsigned long NSUInteger;

#define NSIntegerMax LONG_MAX
#define NSIntegerMin LONG_MIN
#define NSUIntegerMax ULONG_MAX

// Zones are accepted and ignored.
typedef struct _NSZone NSZone;

#ifdef __cplusplus
#define FOUNDATION_EXPORT extern "C" OBJC_PUBLIC
#else
#define FOUNDATION_EXPORT extern OBJC_PUBLIC
#endif
// clang-format off
#define AUTUMN_THIRD(first, second, third, ...) third
#define AUTUMN_NAMED_ENUM(type, name) enum name : type name; enum name : type
#define AUTUMN_UNNAMED_ENUM(type) enum : type
#define NS_ENUM(...) AUTUMN_THIRD(__VA_ARGS__, AUTUMN_NAMED_ENUM, AUTUMN_UNNAMED_ENUM, )(__VA_ARGS__)
#define NS_OPTIONS(type, name) type name; enum : type
// clang-format on
#define FOUNDATION_EXTERN FOUNDATION_EXPORT
#define NS_INLINE static inline
#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE CF_AUTOMATED_REFCOUNT_UNAVAILABLE
#define NS_CONSUMED __attribute__((ns_consumed))
#define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
#define NS_FORMAT_FUNCTION(text, first) __attribute__((format(__NSString__, text, first)))
#define NS_NOESCAPE __attribute__((noescape))
#define NS_REQUIRES_NIL_TERMINATION __attribute__((sentinel(0, 1)))
#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#define NS_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#define NS_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define NS_UNAVAILABLE __attribute__((unavailable))
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))

#define AUTUMN_CHOOSE(first, order, second)                                                        \
    __extension__({                                                                                \
        __typeof__(first) autumn_first_ = (first);                                                 \
        __typeof__(second) autumn_second_ = (second);                                              \
        autumn_first_ order autumn_second_ ? autumn_first_ : autumn_second_;                       \
    })
#ifndef MIN
#define MIN(first, second) AUTUMN_CHOOSE(first, <, second)
#endif
#ifndef MAX
#define MAX(first, second) AUTUMN_CHOOSE(first, >, second)
#endif

#ifndef ABS
#define ABS(value)                                                                                 \
    __extension__({                                                                                \
        __typeof__(value) autumn_value_ = (value);                                                 \
        autumn_value_ < 0 ? -autumn_value_ : autumn_value_;                                        \
    })
#endif

enum : NSInteger { NSNotFound = NSIntegerMax };

typedef NS_ENUM(NSInteger, NSComparisonResult) {
    NSOrderedAscending = -1,
    NSOrderedSame,
    NSOrderedDescending
};
#ifdef __BLOCKS__
typedef NSComparisonResult (^NSComparator)(id first, id second);
#endif

// Concurrency is a permission, and is not used. Sorting is always stable.
typedef NS_OPTIONS(NSUInteger, NSEnumerationOptions) {
    NSEnumerationConcurrent = 1,
    NSEnumerationReverse = 2
};
typedef NS_OPTIONS(NSUInteger, NSSortOptions) { NSSortConcurrent = 1, NSSortStable = 16 };

@class NSString;

FOUNDATION_EXPORT NSString *NSStringFromClass(Class cls);
FOUNDATION_EXPORT Class NSClassFromString(NSString *name);
FOUNDATION_EXPORT NSString *NSStringFromSelector(SEL selector);
FOUNDATION_EXPORT SEL NSSelectorFromString(NSString *name);
FOUNDATION_EXPORT NSString *NSStringFromProtocol(Protocol *protocol);
FOUNDATION_EXPORT Protocol *NSProtocolFromString(NSString *name);
// Returns what follows the type.
FOUNDATION_EXPORT const char *NSGetSizeAndAlignment(const char *type, NSUInteger *size,
                                                    NSUInteger *alignment);

// One line on standard error, after the time, the program, the process and the thread.
FOUNDATION_EXPORT void NSLog(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2);
FOUNDATION_EXPORT void NSLogv(NSString *format, va_list arguments) NS_FORMAT_FUNCTION(1, 0);
