// The data that the rows work on.
#include "rows.h"
#include <stdlib.h>
#include <string.h>

static unsigned long scramble(unsigned long value) {
    value = (value + 1) * 0x9e3779b97f4a7c15;
    return (value ^ value >> 29) * 0xd1342543de82ef95 >> 32;
}

size_t write_word(char *buffer, long index, Script script) {
    static const char *const affixes[][10][2] = {
        [ASCII] = {{"", ""},
                   {"Content-", ""},
                   {"", "ing"},
                   {"", "_identifier"},
                   {"id", ""},
                   {"/usr/share/doc/packages/", "/README.txt"},
                   {"", "s"},
                   {"", "@example.org"},
                   {"Mc", ""},
                   {"com.example.", "View"}},
        [UNICODE] = {{"", "é"},
                     {"Größe-", ""},
                     {"", "ção"},
                     {"", "_пользователь"},
                     {"東京", ""},
                     {"/home/zoë/Документы/写真/", "/résumé.txt"},
                     {"", "🙂"},
                     {"", "@παράδειγμα"},
                     {"Å", ""},
                     {"smörgåsbord.", "View"}},
    };
    const char *const *affix = affixes[script][index % 10];
    char *end = stpcpy(buffer, affix[0]);
    // The factor has no divisor in common with 26, so five letters tell 11 million indices apart.
    long letters = (index + 1) * 7368787;
    for (int i = 0; i < 5; i++, letters /= 26) *end++ = (char)('a' + letters % 26);
    return (size_t)(stpcpy(end, affix[1]) - buffer);
}

NSString *word(long index, Script script) {
    char buffer[WORD_SIZE];
    write_word(buffer, index, script);
    return [NSString stringWithUTF8String:buffer];
}

NSNumber *identifier(long index) { return @(index % 4 ? index : 1700000000000 + index * 997); }

NSArray *make_array(long count, id (^element)(long index)) {
    NSMutableArray *array = [NSMutableArray arrayWithCapacity:count];
    for (long i = 0; i < count;) {
        @autoreleasepool {
            for (long end = i + 1000; i < end && i < count; i++) [array addObject:element(i)];
        }
    }
    return array;
}

NSArray<NSString *> *words(long count, Script script) {
    return make_array(count, ^(long index) {
        return word(index, script);
    });
}

NSArray<NSNumber *> *identifiers(long count) {
    return make_array(count, ^(long index) {
        return identifier(index);
    });
}

NSArray *plain_objects(long count) {
    return make_array(count, ^(long index __attribute__((unused))) {
        return [NSObject new];
    });
}

NSArray *make_shuffled(long count, long size, id (^element)(long index)) {
    int *order = calloc(size, sizeof *order);
    if (!order) abort();
    for (int i = 0; i < size; i++) order[i] = i;
    for (long i = 0; i < count && i < size; i++) {
        long place = i + (long)scramble(i) % (size - i);
        int index = order[place];
        order[place] = order[i];
        order[i] = index;
    }
    NSArray *array = make_array(count, ^(long i) {
        return element(order[i]);
    });
    free(order);
    return array;
}
