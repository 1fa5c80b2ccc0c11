// Input that is the same on every run, so that outputs can be compared.
#import <Foundation/Foundation.h>
#include <stdio.h>
#include <string.h>

// Starts afresh on each thread.
static inline unsigned random_below(unsigned limit) {
    static _Thread_local unsigned long state = 1;
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return (state >> 33) % limit;
}

// One to five syllables, so words are both shorter and longer than a tagged pointer can hold.
static inline NSString *random_word(void) {
    static const char *const syllables[] = {"an", "ber", "co",  "dal", "en",   "for",
                                            "is", "lo",  "mer", "ni",  "ston", "tu"};
    char word[32] = "";
    for (unsigned left = 1 + random_below(5); left > 0; left--)
        strcat(word, syllables[random_below(sizeof syllables / sizeof *syllables)]);
    return [NSString stringWithUTF8String:word];
}

static inline NSString *random_sentence(void) {
    NSMutableArray *words = [NSMutableArray array];
    for (unsigned left = 4 + random_below(10); left > 0; left--) [words addObject:random_word()];
    return [words componentsJoinedByString:@" "];
}

static inline void print_line(NSString *line) { puts([line UTF8String]); }
