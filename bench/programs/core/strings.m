// An element is a word: either a string of its own, or a part of one long text.
#include "rows.h"
#include <stdlib.h>
#include <string.h>

// The marker ends the text, and follows every ten thousandth word.
static NSString *text(long size, Script script) {
    static const char marker[] = "{name}";
    char *bytes = malloc(size * WORD_SIZE), *end = bytes;
    if (!bytes) abort();
    for (long i = 1; i <= size; i++) {
        end += write_word(end, i, script);
        if (i % 10000 == 0 || i == size) end = stpcpy(end, marker);
        *end++ = ' ';
    }
    NSString *string = [[NSString alloc] initWithBytes:bytes
                                                length:end - bytes - 1
                                              encoding:NSUTF8StringEncoding];
    free(bytes);
    return string;
}

static void time_decoding(long size, Script script) {
    char *bytes = malloc(size * WORD_SIZE), *end = bytes;
    if (!bytes) abort();
    for (long i = 0; i < size; i++) end += write_word(end, i, script) + 1;
    time_whole(size, ^{
        NSMutableArray<NSString *> *strings = [NSMutableArray arrayWithCapacity:size];
        for (const char *next = bytes; next < end; next += strlen(next) + 1)
            [strings addObject:[[NSString alloc] initWithUTF8String:next]];
        return (long)(strings.count + strings.lastObject.length);
    });
    free(bytes);
}

static void time_encoding(long size, Script script) {
    NSArray<NSString *> *strings = words(size, script);
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) sum += (long)strlen(strings[i].UTF8String);
        return sum;
    });
}

static void time_search(long size, Script script) {
    NSString *haystack = text(size, script);
    time_whole(size, ^{
        long sum = 0;
        for (NSUInteger from = 0, length = haystack.length; from < length;) {
            NSRange rest = NSMakeRange(from, length - from);
            from = NSMaxRange([haystack rangeOfString:@"{name}" options:0 range:rest]);
            sum += (long)from;
        }
        return sum;
    });
}

SIZED(string_from_utf8, 300000) { time_decoding(size, ASCII); }

SIZED(string_to_utf8, 200000) { time_encoding(size, ASCII); }

SIZED(string_search, 150000) { time_search(size, ASCII); }

SINGLE(string_format, 50000) {
    NSArray *names = words(size, ASCII);
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) {
            NSString *line = i % 4 ? [NSString stringWithFormat:@"%@-%ld", names[i], i]
                                   : [NSString stringWithFormat:@"%@ costs %.2f (%s)", names[i],
                                                                (double)i / 4, "net"];
            sum += (long)line.length;
        }
        return sum;
    });
}

SIZED(string_append, 200000) {
    NSArray *parts = words(size, ASCII);
    time_whole(size, ^{
        NSMutableString *string = [NSMutableString string];
        for (NSString *part in parts) [string appendString:part];
        return (long)string.length;
    });
}

SIZED(string_compare, 200000) {
    NSArray<NSString *> *strings = words(size + 10, ASCII);
    // Every other pair is of one kind, and so may share a prefix.
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++)
            sum += [strings[i] compare:strings[i + (i % 2 ? 10 : 1)]] + 1;
        return sum;
    });
}

SIZED(string_equal, 500000) {
    NSArray<NSString *> *strings = words(size, ASCII);
    NSArray *others = make_array(size, ^(long index) {
        return word(index % 3 ? index : index + 10, ASCII);
    });
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) sum += [strings[i] isEqualToString:others[i]];
        return sum;
    });
}

// A string may remember its hash: with a million, each is asked once.
SIZED(string_hash, 1000000) {
    NSArray<NSString *> *strings = words(size, ASCII);
    NSUInteger wanted = word(size / 2, ASCII).hash;
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) sum += strings[i].hash == wanted && i == size / 2;
        return sum;
    });
}

SIZED(string_substring, 300000) {
    NSString *whole = text(size, ASCII);
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++)
            sum += (long)[whole substringWithRange:NSMakeRange(i * 5, 3 + i % 10 * 3)].length;
        return sum;
    });
}

SIZED(string_split, 60000) {
    NSString *whole = text(size, ASCII);
    time_whole(size, ^{
        NSArray<NSString *> *parts = [whole componentsSeparatedByString:@" "];
        return (long)(parts.count + parts.lastObject.length);
    });
}

SIZED(string_join, 100000) {
    NSArray *parts = words(size, ASCII);
    time_whole(size, ^{
        return (long)[parts componentsJoinedByString:@", "].length;
    });
}

SIZED(string_replace, 100000) {
    NSString *form = text(size, ASCII);
    time_whole(size, ^{
        return (long)[form stringByReplacingOccurrencesOfString:@"{name}"
                                                     withString:@"Ada Lovelace"]
            .length;
    });
}

SIZED(string_case, 200000) {
    NSString *mixed = text(size, ASCII);
    time_whole(size, ^{
        return (long)[mixed.uppercaseString characterAtIndex:size] +
               [mixed.lowercaseString characterAtIndex:size];
    });
}

// Here an element is a character.
SIZED(string_characters, 5000000) {
    NSString *string = [text(size / 5 + 1, ASCII) substringToIndex:size];
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) sum += [string characterAtIndex:i];
        return sum;
    });
}

SIZED(unicode_from_utf8, 150000) { time_decoding(size, UNICODE); }

SIZED(unicode_to_utf8, 200000) { time_encoding(size, UNICODE); }

SIZED(unicode_search, 100000) { time_search(size, UNICODE); }
