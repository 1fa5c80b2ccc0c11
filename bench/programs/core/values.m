#include "rows.h"

// An element is a record of 16 bytes.
SIZED(data_append, 2000000) {
    time_whole(size, ^{
        NSMutableData *data = [NSMutableData data];
        for (long i = 0; i < size; i++) {
            long record[] = {i, size - i};
            [data appendBytes:record length:sizeof record];
        }
        return (long)data.length + ((const long *)data.bytes)[size];
    });
}

// An element is a byte.
SIZED(data_copy, 100000000) {
    NSMutableData *source = [NSMutableData dataWithLength:size];
    unsigned char *bytes = source.mutableBytes;
    for (long i = 0; i < size; i++) bytes[i] = (unsigned char)(i * 7);
    limit_budget(size * 200000);
    time_whole(size, ^{
        NSData *copy = [NSData dataWithBytes:source.bytes length:size];
        NSData *half = [copy subdataWithRange:NSMakeRange(size / 2, size - size / 2)];
        return (long)[copy isEqualToData:source] + *(const unsigned char *)half.bytes;
    });
}

// Three integers for each price.
static NSNumber *amount(long index) {
    return index % 4 == 3 ? @((double)index * 1.07) : identifier(index);
}

static NSArray<NSNumber *> *amounts(long count) {
    return make_array(count, ^(long index) {
        return amount(index);
    });
}

SIZED(number_make, 400000) {
    time_whole(size, ^{
        NSMutableArray<NSNumber *> *numbers = [NSMutableArray arrayWithCapacity:size];
        for (long i = 0; i < size; i++) [numbers addObject:amount(i)];
        return numbers.lastObject.longValue;
    });
}

SIZED(number_read, 3000000) {
    NSArray *numbers = amounts(size);
    time_whole(size, ^{
        long sum = 0;
        for (NSNumber *number in numbers) sum += number.longValue + (long)number.doubleValue;
        return sum;
    });
}

SIZED(number_compare, 1000000) {
    NSArray *numbers = amounts(size);
    time_whole(size, ^{
        long sum = 0;
        NSNumber *previous = @0;
        for (NSNumber *number in numbers) {
            sum += [number compare:previous] + 1;
            previous = number;
        }
        return sum;
    });
}

typedef struct {
    double x, y, z;
} Position;

SINGLE(value_box, 100000) {
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) {
            Position position = {(double)i, 2, 3}, unboxed;
            [[NSValue valueWithBytes:&position objCType:@encode(Position)] getValue:&unboxed];
            sum += (long)unboxed.x +
                   (long)[NSValue valueWithRange:NSMakeRange(i, 4)].rangeValue.location;
        }
        return sum;
    });
}

SINGLE(null_test, 3000000) {
    NSArray *fields = make_array(size, ^id(long index) {
        return index % 3 ? (id)identifier(index) : [NSNull null];
    });
    time_whole(size, ^{
        long sum = 0;
        for (id field in fields) sum += field == [NSNull null];
        return sum;
    });
}

SINGLE(error_make, 100000) {
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) {
            NSDictionary *details = @{NSLocalizedDescriptionKey : @"The file is locked."};
            NSError *error = [NSError errorWithDomain:@"org.example.store" code:i userInfo:details];
            sum += error.code + (long)error.localizedDescription.length;
        }
        return sum;
    });
}
