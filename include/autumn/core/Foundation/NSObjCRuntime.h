// The basic types of the core classes.
#import <objc/runtime.h>

typedef long NSInteger;
typedef unsigned long NSUInteger;

#define NSIntegerMax LONG_MAX
#define NSIntegerMin LONG_MIN
#define NSUIntegerMax ULONG_MAX

// Zones are accepted and ignored.
typedef struct _NSZone NSZone;
