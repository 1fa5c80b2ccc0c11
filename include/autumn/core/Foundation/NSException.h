#import <Foundation/NSString.h>

@class NSDictionary<__covariant KeyType, __covariant ObjectType>;

typedef NSString *NSExceptionName;

FOUNDATION_EXPORT NSExceptionName const NSGenericException, NSRangeException,
    NSInvalidArgumentException, NSInternalInconsistencyException, NSMallocException;

OBJC_PUBLIC
@interface NSException : NSObject<NSCopying>
+ (NSException *)exceptionWithName:(NSExceptionName)name
                            reason:(NSString *)reason
                          userInfo:(NSDictionary *)userInfo;
- (instancetype)initWithName:(NSExceptionName)name
                      reason:(NSString *)reason
                    userInfo:(NSDictionary *)userInfo;

@property(readonly, copy) NSExceptionName name;
@property(readonly, copy) NSString *reason;
@property(readonly, copy) NSDictionary *userInfo;

- (void)raise;
+ (void)raise:(NSExceptionName)name format:(NSString *)format, ... NS_FORMAT_FUNCTION(2, 3);
+ (void)raise:(NSExceptionName)name
       format:(NSString *)format
    arguments:(va_list)arguments NS_FORMAT_FUNCTION(2, 0);
@end

typedef void NSUncaughtExceptionHandler(NSException *exception);
FOUNDATION_EXPORT NSUncaughtExceptionHandler *NSGetUncaughtExceptionHandler(void);
FOUNDATION_EXPORT void NSSetUncaughtExceptionHandler(NSUncaughtExceptionHandler *handler);

// The arguments after the condition are a format and its values.
#ifdef NS_BLOCK_ASSERTIONS
#define NSCAssert(condition, ...) ((void)0)
#else
#define NSCAssert(condition, ...)                                                                  \
    ((condition) ? (void)0                                                                         \
                 : [NSException raise:NSInternalInconsistencyException format:__VA_ARGS__])
#endif
#define NSCParameterAssert(condition)                                                              \
    NSCAssert(condition, @"Invalid parameter not satisfying: %s", #condition)
#define NSAssert NSCAssert
#define NSParameterAssert NSCParameterAssert
#define NSAssert1 NSCAssert
#define NSAssert2 NSCAssert
#define NSAssert3 NSCAssert
#define NSCAssert1 NSCAssert
#define NSCAssert2 NSCAssert
#define NSCAssert3 NSCAssert
