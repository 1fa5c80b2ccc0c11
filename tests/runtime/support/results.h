// A class with a method for each way of returning a result.
#pragma once

#import <Foundation/Foundation.h>

typedef struct {
    long first, second;
} Integers;
typedef struct {
    double first, second;
} Reals;
typedef struct {
    long first;
    double second;
} Mixed;
typedef struct {
    long first, middle[3], second;
} Large;

@interface Results : NSObject
@end
@implementation Results
- (signed char)narrow:(int)seed {
    return (signed char)-seed;
}
- (long)integer:(int)seed {
    return seed + (1L << 40);
}
- (float)single:(int)seed {
    return (float)seed + 0.5f;
}
- (double)real:(int)seed {
    return seed + 0.25;
}
- (long double)extended:(int)seed {
    return seed + 0x1p-60L;
}
- (_Complex long double)complex:(int)seed {
    return __builtin_complex((long double)seed, 2.0L);
}
- (Integers)integers:(int)seed {
    return (Integers){seed, 2};
}
- (Reals)reals:(int)seed {
    return (Reals){seed, 2};
}
- (Mixed)mixed:(int)seed {
    return (Mixed){seed, 2};
}
- (Large)large:(int)seed {
    return (Large){.first = seed, .second = 2};
}
@end
