// As loop.st.
#import <Foundation/Foundation.h>

@interface Tool : NSObject
@end

@implementation Tool

- (long)stepsFrom:(long)number {
    long steps = 0;
    for (; number > 1; steps++) number = number % 2 == 0 ? number / 2 : number * 3 + 1;
    return steps;
}

- (void)run {
    long seed = 1, sum = 0;
    for (long i = 1; i <= 100000000; i++) {
        seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF;
        sum += seed >> 16 ^ i;
    }
    for (long i = 1; i <= 500000; i++) sum += [self stepsFrom:i];
    printf("%ld\n", sum % 1000000007);
}

@end

int main(void) { [[Tool new] run]; }
