// NSData and NSMutableData.
#include "support/behaviour.h"

static bool holds(NSData *data, const char *bytes, size_t length) {
    return data && [data length] == length && (!length || !memcmp([data bytes], bytes, length));
}
#define HOLDS(data, bytes) EXPECT(holds(data, bytes, sizeof(bytes) - 1))

static void check_making(void) {
    static char lasting[] = "abc";
    NSData *abc = [NSData dataWithBytes:"abc" length:3];
    for (Class cls in @[ [NSData class], [NSMutableData class] ]) {
        NSData *made[] = {
            [cls dataWithBytes:"abcd" length:3],
            [cls dataWithData:abc],
            [cls dataWithBytesNoCopy:strdup("abc") length:3],
            [cls dataWithBytesNoCopy:strdup("abc") length:3 freeWhenDone:YES],
            [cls dataWithBytesNoCopy:lasting length:3 freeWhenDone:NO],
            AUTO([[cls alloc] initWithBytes:"abc" length:3]),
            AUTO([[cls alloc] initWithData:abc]),
            AUTO([[cls alloc] initWithBytesNoCopy:strdup("abc") length:3]),
            AUTO([[cls alloc] initWithBytesNoCopy:lasting length:3 freeWhenDone:NO]),
        };
        for (size_t i = 0; i < LENGTH_OF(made); i++) {
            HOLDS(made[i], "abc");
            SAME(made[i], abc);
            EXPECT([made[i] isKindOfClass:cls]);
        }
        HOLDS([cls data], "");
        SAME([cls dataWithBytes:NULL length:0], AUTO([cls new]));
    }
    EXPECT([[NSData dataWithBytesNoCopy:lasting length:3 freeWhenDone:NO] bytes] == lasting);
    EXPECT([[NSData dataWithBytes:lasting length:3] bytes] != lasting);
    HOLDS([NSMutableData dataWithCapacity:9], "");
    HOLDS(AUTO([[NSMutableData alloc] initWithCapacity:9]), "");
    HOLDS([NSMutableData dataWithLength:2], "\0\0");
    HOLDS(AUTO([[NSMutableData alloc] initWithLength:2]), "\0\0");
}

static void check_reading(void) {
    NSData *data = [NSData dataWithBytes:"abcd" length:4];
    char buffer[8] = "-------";
    [data getBytes:buffer length:2];
    EXPECT(is_text(buffer, "ab-----"));
    [data getBytes:buffer length:7];
    EXPECT(is_text(buffer, "abcd---"));
    [data getBytes:buffer range:RANGE(2, 2)];
    EXPECT(is_text(buffer, "cdcd---"));
    HOLDS([data subdataWithRange:RANGE(1, 2)], "bc");
    HOLDS([data subdataWithRange:RANGE(4, 0)], "");
    EXPECT([data isEqualToData:AUTO([data mutableCopy])] && ![data isEqual:@"abcd"]);
    EXPECT(![data isEqualToData:[NSData dataWithBytes:"abce" length:4]]);
    EXPECT(![data isEqualToData:[data subdataWithRange:RANGE(0, 3)]]);
}

static void check_changing(void) {
    NSMutableData *data = [NSMutableData data];
    [data appendBytes:"abc" length:3];
    [data appendData:[NSData dataWithBytes:"def" length:3]];
    NSData *copy = AUTO([data copy]), *part = [data subdataWithRange:RANGE(0, 2)];
    ((char *)[data mutableBytes])[0] = 'A';
    [data setLength:2];
    [data setLength:3];
    [data increaseLengthBy:1];
    HOLDS(data, "Ab\0\0");
    HOLDS(copy, "abcdef");
    HOLDS(part, "ab");
    [data replaceBytesInRange:RANGE(2, 4) withBytes:"wxyz"];
    HOLDS(data, "Abwxyz");
    [data replaceBytesInRange:RANGE(1, 1) withBytes:"123" length:3];
    [data replaceBytesInRange:RANGE(4, 2) withBytes:NULL length:0];
    [data resetBytesInRange:RANGE(1, 2)];
    HOLDS(data, "A\0\0"
                "3yz");
    [data setData:copy];
    HOLDS(data, "abcdef");
#ifndef GNUSTEP
    // NSMutableData reference, -resetBytesInRange:. By its discussion, only a bad location raises
    // and the data grows as needed, though its note on the argument forbids a range past the end.
    [data resetBytesInRange:RANGE(5, 2)];
    HOLDS(data, "abcde\0\0");
#endif
}

static void check_aliasing(void) {
    NSMutableData *data = [NSMutableData dataWithBytes:"ab" length:2];
    [data setData:data];
    HOLDS(data, "ab");
}

int main(void) {
    RUN(check_making);
    RUN(check_reading);
    RUN(check_changing);
    RUN(check_aliasing);
    return failures;
}
