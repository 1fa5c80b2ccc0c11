// Dictionaries, sets, map tables and hash tables.
#include "rows.h"

enum { MOST_PROBES = 100000 };

static NSMutableDictionary *dictionary_with(NSArray *keys) {
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    long index = 0;
    for (id key in keys) dictionary[key] = @(index++);
    return dictionary;
}

// Keys to look for, in random order. A large table gets one pass over a sample, with no key twice.
static NSArray *probes(long size, id (^key)(long index)) {
    if (size > MOST_PROBES) limit_budget(MOST_PROBES);
    return make_shuffled(size > MOST_PROBES ? MOST_PROBES : size, size, key);
}

// Equal to the words from `first` on, but other objects, as keys that come from input are.
static NSArray *shuffled_words(long size, long first) {
    return probes(size, ^(long index) {
        return word(first + index, ASCII);
    });
}

static void time_insertion(NSArray *keys) {
    time_whole((long)keys.count, ^{
        return (long)dictionary_with(keys).count;
    });
}

static void time_lookup(NSDictionary *dictionary, NSArray *keys) {
    time_whole((long)keys.count, ^{
        long sum = 0;
        for (id key in keys) sum += [dictionary[key] longValue];
        return sum;
    });
}

SIZED(dictionary_insert_string, 150000) { time_insertion(words(size, ASCII)); }

SIZED(dictionary_insert_number, 150000) { time_insertion(identifiers(size)); }

SIZED(dictionary_hit_string, 300000) {
    time_lookup(dictionary_with(words(size, ASCII)), shuffled_words(size, 0));
}

SIZED(dictionary_hit_number, 300000) {
    NSArray *keys = probes(size, ^(long index) {
        return identifier(index);
    });
    time_lookup(dictionary_with(identifiers(size)), keys);
}

SIZED(dictionary_miss, 500000) {
    time_lookup(dictionary_with(words(size, ASCII)), shuffled_words(size, size));
}

SIZED(dictionary_remove, 200000) {
    NSArray *keys = words(size, ASCII), *unwanted = shuffled_words(size, 0);
    id (^make)(void) = ^{
        return dictionary_with(keys);
    };
    time_consuming((long)unwanted.count, make, ^(NSMutableDictionary *dictionary) {
        for (id key in unwanted) [dictionary removeObjectForKey:key];
        return (long)dictionary.count;
    });
}

SIZED(dictionary_enumerate, 300000) {
    NSDictionary *dictionary = dictionary_with(identifiers(size));
    time_whole(size, ^{
        __block long sum = 0;
        for (NSNumber *key in dictionary) sum += key.longValue;
        [dictionary enumerateKeysAndObjectsUsingBlock:^(id key, NSNumber *value, BOOL *stop) {
            sum += value.longValue;
            *stop = key == nil;
        }];
        return sum;
    });
}

SIZED(dictionary_copy, 150000) {
    NSDictionary *dictionary = dictionary_with(words(size, ASCII));
    time_whole(size, ^{
        NSDictionary *snapshot = [dictionary copy];
        return (long)snapshot.count;
    });
}

SINGLE(dictionary_literal, 100000) {
    id name = word(1, ASCII), path = word(5, ASCII);
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) {
            NSDictionary *record = @{@"id" : @(i), @"name" : name, @"resourcePath" : path};
            sum += (long)record.count;
        }
        return sum;
    });
}

// A third of the additions are of an element that is there already.
SIZED(set_add, 300000) {
    NSArray *items = make_array(size, ^(long index) {
        return word(index % 3 == 2 ? index / 3 * 3 : index, ASCII);
    });
    time_whole(size, ^{
        NSMutableSet *set = [NSMutableSet set];
        for (id item in items) [set addObject:item];
        return (long)set.count;
    });
}

// Half of the words are members.
SIZED(set_contains, 500000) {
    NSSet *set = [NSSet setWithArray:words(size, ASCII)];
    NSArray *candidates = shuffled_words(size, size / 2);
    time_whole((long)candidates.count, ^{
        long sum = 0;
        for (id candidate in candidates) sum += [set containsObject:candidate];
        return sum;
    });
}

// In the rest, an element is added and later looked up, and the table is then dropped.
static void time_map_table(long size, NSPointerFunctionsOptions keyOptions) {
    NSArray *keys = plain_objects(size);
    time_whole(size, ^{
        NSMapTable *table = [NSMapTable mapTableWithKeyOptions:keyOptions
                                                  valueOptions:NSPointerFunctionsStrongMemory];
        long sum = 0;
        for (id key in keys) [table setObject:@(sum++) forKey:key];
        for (id key in keys) sum += [[table objectForKey:key] longValue];
        return sum;
    });
}

static void time_hash_table(long size, NSPointerFunctionsOptions options) {
    NSArray *items = plain_objects(size);
    time_whole(size, ^{
        NSHashTable *table = [NSHashTable hashTableWithOptions:options];
        long sum = 0;
        for (id item in items) [table addObject:item];
        for (id item in items) sum += [table containsObject:item];
        return sum;
    });
}

SIZED(map_table_strong, 150000) { time_map_table(size, NSPointerFunctionsStrongMemory); }

SIZED(map_table_weak, 50000) { time_map_table(size, NSPointerFunctionsWeakMemory); }

SIZED(hash_table_strong, 200000) { time_hash_table(size, NSPointerFunctionsStrongMemory); }

SIZED(hash_table_weak, 60000) { time_hash_table(size, NSPointerFunctionsWeakMemory); }
