// The size and alignment read from an encoding are those of the real type.
#include "check.h"
#include <objc/encoding.h>

#pragma clang diagnostic ignored "-Wencode-type"

#define AGREES(...)                                                                                \
    do {                                                                                           \
        const char *type = @encode(__VA_ARGS__);                                                   \
        CHECK(objc_sizeof_type(type) == sizeof(__VA_ARGS__));                                      \
        CHECK(objc_alignof_type(type) == _Alignof(__VA_ARGS__));                                   \
        CHECK(objc_aligned_size(type) == sizeof(__VA_ARGS__));                                     \
        CHECK(objc_promoted_size(type) == (sizeof(__VA_ARGS__) + 7) / 8 * 8);                      \
        CHECK(*objc_skip_typespec(type) == '\0');                                                  \
    } while (0)

typedef float Vector __attribute__((vector_size(32), aligned(32)));
struct Opaque;
struct Empty {};
struct Padded {
    char first;
    double second;
    short third;
};
struct Linked {
    struct Linked *next;
    struct Opaque *opaque;
    struct Padded items[3];
    char end;
};
union Either {
    char text[13];
    int number;
};
struct Flexible {
    char tag;
    long items[];
};
struct Bits {
    char tag;
    int small : 3;
    int : 0;
    unsigned long wide : 40;
    bool flag : 1;
    short end;
};
struct NarrowBits {
    unsigned char first : 7, second : 7;
};
struct EndsWithGap {
    char tag;
    long : 0;
};
union BitsOrBytes {
    int bits : 20;
    char bytes[5];
};
struct Atomics {
    char tag;
    _Atomic(_Complex float) pair;
    _Atomic(int *) pointer;
};
struct Wide {
    char tag;
    __int128 integer;
    char other;
    long double real;
};

int main(void) {
    AGREES(char);
    AGREES(unsigned char);
    AGREES(bool);
    AGREES(short);
    AGREES(unsigned short);
    AGREES(int);
    AGREES(unsigned);
    AGREES(long);
    AGREES(unsigned long long);
    AGREES(__int128);
    AGREES(unsigned __int128);
    AGREES(float);
    AGREES(double);
    AGREES(long double);
    AGREES(_Complex char);
    AGREES(_Complex float);
    AGREES(_Complex double);
    AGREES(_Complex long double);
    AGREES(id);
    AGREES(Class);
    AGREES(SEL);
    AGREES(const char *);
    AGREES(const void *);
    AGREES(int (*)(int));
    AGREES(void (^)(id));
    AGREES(Vector *);
    AGREES(struct Opaque **);
    AGREES(short[3][5]);
    AGREES(Vector *[2]);
    AGREES(_Atomic(short));
    AGREES(_Atomic(_Complex double));
    AGREES(struct Empty);
    AGREES(struct Padded);
    AGREES(struct Linked);
    AGREES(union Either);
    AGREES(struct Flexible);
    AGREES(struct Bits);
    AGREES(struct NarrowBits);
    AGREES(struct EndsWithGap);
    AGREES(union BitsOrBytes);
    AGREES(struct Atomics);
    AGREES(struct Wide);

    // Only GCC describes vectors.
    CHECK(objc_sizeof_type("![32,32f]") == sizeof(Vector));
    CHECK(objc_sizeof_type("{?=c![32,32f]}") == sizeof(struct {
              char tag;
              Vector vector;
          }));
    CHECK(objc_sizeof_type("l") == sizeof(long));
    CHECK(objc_sizeof_type(@encode(void)) == 0);
    CHECK(objc_sizeof_type(@encode(_Float16)) == 0);
}
