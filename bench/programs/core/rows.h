// What the rows share. They compile both under ARC and for the collector.
#ifndef AUTUMN_BENCH_ROWS_H
#define AUTUMN_BENCH_ROWS_H

#import <Foundation/Foundation.h>

typedef struct Row {
    const char *name;
    void (*run)(long size);
    long budget; // How many elements or operations to time. One pass is the least.
    BOOL sized;
    struct Row *next;
} Row;

void add_row(Row *row);

#define DEFINE_ROW(name, budget, sized)                                                            \
    static void name(long size);                                                                   \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        static Row row = {#name, name, budget, sized, NULL};                                       \
        add_row(&row);                                                                             \
    }                                                                                              \
    static void name(long size)

// The body sets up, then calls one of the time_ functions once. The harness looks for these names.
#define SIZED(name, budget) DEFINE_ROW(name, budget, YES)
// Here `size` is just the length of a pass.
#define SINGLE(name, budget) DEFINE_ROW(name, budget, NO)

// Each repeats a pass over `count` elements, and adds what the block returns to the checksum.
// A pool is drained after every thousand elements, or after a longer call.
void time_slices(long count, long (^slice)(long from, long to));
void time_whole(long count, long (^pass)(void));
// For a pass that uses up its subject. Only `pass` is timed.
void time_consuming(long count, id (^make)(void), long (^pass)(id subject));
// Lowers the row's budget for this size.
void limit_budget(long elements);

typedef enum { ASCII, UNICODE } Script;
enum { WORD_SIZE = 80 };

// Each index has its own word: half are of up to 8 characters, and one in ten is of about 40.
size_t write_word(char *buffer, long index, Script script);
NSString *word(long index, Script script);
// Small and large integers, and no two alike.
NSNumber *identifier(long index);

NSArray *make_array(long count, id (^element)(long index));
NSArray<NSString *> *words(long count, Script script);
NSArray<NSNumber *> *identifiers(long count);
NSArray *plain_objects(long count);
// Elements for `count` different indices below `size`, in random order.
NSArray *make_shuffled(long count, long size, id (^element)(long index));

#endif
