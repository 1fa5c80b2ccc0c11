// Random operations leave each mutable class in step with a plain C model. An argument, if there is
// one, is the seed.
#include "support/behaviour.h"

enum { LIMIT = 300, RUN_LENGTH = 24, KEYS = 256 };

static unsigned seed = 1;
static int below(int limit) { return rand_r(&seed) % limit; }

// One step in a sequence: `added` values take the place of a range.
typedef struct {
    NSRange range;
    int added, values[RUN_LENGTH];
} Edit;

static int model[LIMIT + RUN_LENGTH], length;

// Favours the ends and single values, where containers have fast paths.
static Edit edit_model(int values) {
    int removed = below(3) ? below(2) : below(RUN_LENGTH);
    if (below(400) == 0 || removed > length) removed = length;
    int places[] = {0, length - removed, below(length - removed + 1)}, place = places[below(3)];
    Edit edit = {RANGE(place, removed), below(2) ? below(2) : below(RUN_LENGTH), {0}};
    if (length >= LIMIT) edit.added = 0;
    for (int i = 0; i < edit.added; i++) edit.values[i] = below(values);
    memmove(model + place + edit.added, model + place + removed,
            (length - place - removed) * sizeof *model);
    memcpy(model + place, edit.values, edit.added * sizeof *model);
    length += edit.added - removed;
    return edit;
}

// Stops at the first step after which the container differs from the model.
static void repeat(bool (^step)(void)) {
    length = 0;
    for (long i = 0; i < scaled(2000, 200000); i++) {
        unsigned before = seed;
        @autoreleasepool {
            if (EXPECT(step())) continue;
        }
        fprintf(stderr, "    at step %ld, whose seed was %u\n", i, before);
        return;
    }
}

static void edit_array(NSMutableArray *array, Edit edit) {
    NSMutableArray *more = [NSMutableArray array];
    for (int i = 0; i < edit.added; i++) [more addObject:item(edit.values[i])];
    NSUInteger place = edit.range.location, removed = edit.range.length;
    if (removed == 0 && edit.added == 1)
        place == [array count] ? [array addObject:more[0]]
                               : [array insertObject:more[0] atIndex:place];
    else if (removed == 1 && edit.added == 0)
        place + 1 == [array count] ? [array removeLastObject] : [array removeObjectAtIndex:place];
    else if (removed == 1 && edit.added == 1)
        array[place] = more[0];
    else if (edit.added == 0)
        [array removeObjectsInRange:edit.range];
    else
        [array replaceObjectsInRange:edit.range withObjectsFromArray:more];
}

static int compare_ints(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

static void check_array(void) {
    NSMutableArray *array = [NSMutableArray array];
    repeat(^bool {
        edit_array(array, edit_model(1000));
        if (below(100) == 0) {
            qsort(model, length, sizeof *model, compare_ints);
            [array sortUsingSelector:@selector(compare:)];
        }
        int index = 0;
        for (Item *object in below(10) ? array : AUTO([array copy]))
            if (index >= length || object->number != model[index] || array[index++] != object)
                return false;
        return index == length && (int)[array count] == length;
    });
}

// Mostly ASCII, so that the string is narrow at some times and wide at others.
static NSString *text_of(const int *values, int count) {
    unichar units[LIMIT + RUN_LENGTH];
    for (int i = 0; i < count; i++)
        units[i] = values[i] == 0 ? 0x2192 : values[i] == 1 ? 0xe9 : 'a' + values[i] % 26;
    return [NSString stringWithCharacters:units length:count];
}

static void check_string(void) {
    NSMutableString *text = [NSMutableString string];
    repeat(^bool {
        Edit edit = edit_model(400);
        NSString *more = text_of(edit.values, edit.added), *expected = text_of(model, length);
        if (edit.range.location == [text length])
            [text appendString:more];
        else if (edit.range.length == 0)
            [text insertString:more atIndex:edit.range.location];
        else if (edit.added == 0)
            [text deleteCharactersInRange:edit.range];
        else
            [text replaceCharactersInRange:edit.range withString:more];
        return (int)[text length] == length && [text isEqual:expected] &&
               [text hash] == [expected hash] && is_text([text UTF8String], [expected UTF8String]);
    });
}

static void check_data(void) {
    NSMutableData *data = [NSMutableData data];
    repeat(^bool {
        Edit edit = edit_model(INT_MAX);
        NSRange range = RANGE(edit.range.location * sizeof(int), edit.range.length * sizeof(int));
        if (range.location == [data length])
            [data appendBytes:edit.values length:edit.added * sizeof(int)];
        else
            [data replaceBytesInRange:range withBytes:edit.values length:edit.added * sizeof(int)];
        if (below(30) == 0) {
            int wanted = below(LIMIT);
            for (int i = length; i < wanted; i++) model[i] = 0;
            length = wanted;
            [data setLength:length * sizeof(int)];
        }
        return [data length] == length * sizeof(int) &&
               (!length || !memcmp([data bytes], model, [data length]));
    });
}

// Each is a new object, if its class allows.
static id key_for(int key) {
    if (key % 4 == 0) return item(key);
    if (key % 4 == 1) return below(2) ? @(key) : @((double)key);
    return [NSString stringWithFormat:key % 4 == 2 ? @"%d" : @"a longer key, %d", key];
}

// The model has zero for an absent key. The table swells and shrinks by turns.
static void check_table(id table, void (^put)(id key, int value), int (^get)(id key)) {
    memset(model, 0, sizeof model);
    __block int steps = 0;
    repeat(^bool {
        int key = below(KEYS), other = below(KEYS);
        int value = below(10) < (steps++ / 500 % 2 ? 1 : 9) ? 1 + below(1000) : 0;
        if ([table isKindOfClass:[NSSet class]]) value = value != 0;
        length += (value != 0) - (model[key] != 0);
        put(key_for(key), model[key] = value);
        if (below(1500) == 0) {
            [table removeAllObjects];
            memset(model, 0, sizeof model);
            length = 0;
        }
        if (steps % 50 == 0) {
            NSArray *keys = enumerated(table);
            if ((int)[keys count] != length || (int)[set_of(keys) count] != length) return false;
            for (int i = 0; i < KEYS; i++)
                if (get(key_for(i)) != model[i]) return false;
        }
        return (int)[(NSSet *)table count] == length && get(key_for(key)) == model[key] &&
               get(key_for(other)) == model[other];
    });
}

static void check_map(NSMutableDictionary *table) {
    check_table(
        table,
        ^(id key, int value) {
            value ? [table setObject:@(value) forKey:key] : [table removeObjectForKey:key];
        },
        ^(id key) {
            return [[table objectForKey:key] intValue];
        });
}

static void check_dictionary(void) { check_map([NSMutableDictionary dictionary]); }
static void check_map_table(void) { check_map((id)[NSMapTable strongToStrongObjectsMapTable]); }

static void check_set(void) {
    NSMutableSet *set = [NSMutableSet set];
    check_table(
        set,
        ^(id key, int value) {
            value ? [set addObject:key] : [set removeObject:key];
        },
        ^int(id key) {
            return [set containsObject:key];
        });
}

int main(int count, char **arguments) {
    if (count > 1) seed = strtoul(arguments[1], NULL, 10);
    RUN(check_array);
    RUN(check_string);
    RUN(check_data);
    RUN(check_dictionary);
    RUN(check_map_table);
    RUN(check_set);
    return failures;
}
