// The calls behind synthesized accessors.
#include "rows.h"

typedef struct {
    long words[4];
} Small;
typedef struct {
    long words[40];
} Large;

@interface Immutable : Root
@end
@implementation Immutable
- (id)copy {
    return objc_retain(self);
}
@end

@interface Holder : Root
@property(atomic) Small small;
@property(atomic) Large large;
@property(atomic, retain) id retained;
@property(atomic, copy) id copied;
@property(nonatomic, copy) id unguarded;
@end
@implementation Holder
@end

#define TIME_STRUCT(Type, property)                                                                \
    time_passes(size, ^{                                                                           \
        static Type value;                                                                         \
        value.words[size - 1]++;                                                                   \
        holder.property = value;                                                                   \
        CHECK(holder.property.words[size - 1] == value.words[size - 1]);                           \
    })

ROW(accessor_struct, 4, "words") {
    Holder *holder = [Holder new];
    CHECK(size == 4 || size == 40);
    if (size == 4)
        TIME_STRUCT(Small, small);
    else
        TIME_STRUCT(Large, large);
}

// Two sets and a get on each object.
#define TIME_OBJECT(property)                                                                      \
    Holder **holders = make_array(size, sizeof(id));                                               \
    for (long i = 0; i < size; i++) holders[i] = [Holder new];                                     \
    id value = [Immutable new];                                                                    \
    time_passes(size, ^{                                                                           \
        @autoreleasepool {                                                                         \
            for (long i = 0; i < size; i++) {                                                      \
                holders[i].property = value;                                                       \
                CHECK(holders[i].property == value);                                               \
                holders[i].property = nil;                                                         \
            }                                                                                      \
        }                                                                                          \
    })

ROW(accessor_retain, 1000, "objects") { TIME_OBJECT(retained); }

ROW(accessor_copy, 1000, "objects") { TIME_OBJECT(copied); }

ROW(accessor_nonatomic_copy, 1000, "objects") { TIME_OBJECT(unguarded); }
