// Ivars that are bit-fields, over-aligned or of no size get room of their own, suitably aligned.
#include "check.h"
#import <Foundation/Foundation.h>

typedef float Vector __attribute__((vector_size(32), aligned(32)));
typedef struct {
    _Alignas(64) char bytes[64];
} CacheLine;

@interface Odd : NSObject {
  @public
    char tag;
}
@end
@implementation Odd
@end

@interface Bits : Odd {
  @public
    unsigned first : 3, second : 7;
    unsigned : 0;
    unsigned long wide : 40;
    bool flag : 1;
    char between;
    int nothing[0];
    unsigned last : 17;
}
@end
@implementation Bits
@end

@interface Aligned : Bits {
  @public
    char before;
    long double real;
    Vector vector;
    CacheLine line;
}
@end
@implementation Aligned
@end

@interface Heir : Aligned {
  @public
    char end;
}
@end
@implementation Heir
@end

// Out of line, or the compiler would assume the answer.
__attribute__((optnone)) static bool is_aligned(void *address, size_t align) {
    return (uintptr_t)address % align == 0;
}

__attribute__((noinline)) static void fill(Heir *object) {
    object->tag = 1, object->first = 5, object->second = 100, object->wide = 0xfedcba9876;
    object->flag = true, object->between = 2, object->last = 0x1ffff, object->before = 3;
    object->real = 4, object->vector = (Vector){0, 0, 0, 0, 0, 0, 0, 5}, object->end = 6;
    memset(&object->line, 0xff, sizeof object->line);
}

int main(void) {
    for (size_t extra = 0; extra < 200; extra += 8) {
        Heir *object = extra ? class_createInstance([Heir class], extra) : [Heir new];
        CHECK(is_aligned(&object->real, 16) && is_aligned(&object->vector, 32));
        CHECK(is_aligned(&object->line, 64));
        CHECK(&object->end < (char *)object + class_getInstanceSize([Heir class]));
        fill(object);
        CHECK(object->tag == 1 && object->first == 5 && object->second == 100);
        CHECK(object->wide == 0xfedcba9876 && object->flag && object->between == 2);
        CHECK(object->last == 0x1ffff && object->before == 3 && object->real == 4);
        CHECK(object->vector[7] == 5 && object->end == 6 && [object class] == [Heir class]);
    }
    Bits *bits = [Bits new];
    CHECK((char *)bits->nothing + 3 <= (char *)bits + class_getInstanceSize([Bits class]));
}
