// Ordering and searching. Both take time in proportion to the text that they have to pass.
#include "core/plain/folding.h"

#include <stdlib.h>
#include <string.h>

#define ORDER(first, second) (((first) > (second)) - ((first) < (second)))

// Both folders have just given a digit. They are left at what follows the numbers.
static int compare_numbers(Folder folders[2], int32_t next[2]) {
    for (int i = 0; i < 2; i++)
        while (next[i] == '0') next[i] = folder_next(&folders[i]);
    int order = 0;
    while (is_digit(next[0]) && is_digit(next[1])) {
        if (!order) order = ORDER(next[0], next[1]);
        for (int i = 0; i < 2; i++) next[i] = folder_next(&folders[i]);
    }
    return is_digit(next[0]) ? 1 : is_digit(next[1]) ? -1 : order;
}

static size_t same_units(Text first, Text second) {
    size_t count = 0, length = smaller(first.length, second.length);
    while (count < length && text_at(first, count) == text_at(second, count)) count++;
    return count;
}

static bool may_join_previous(Text text, size_t index) {
    return index < text.length && text_at(text, index) >= FIRST_MARK;
}

SLOW_PATH static int compare_folded(Text first, Text second, unsigned options) {
    size_t start = same_units(first, second);
    if (start == first.length && start == second.length) return 0;
    while (start && (may_join_previous(first, start) || may_join_previous(second, start) ||
                     (options & NUMERIC && is_digit(text_at(first, start - 1)))))
        start--;
    Folder folders[2];
    folder_start(&folders[0], text_from(first, start), options);
    folder_start(&folders[1], text_from(second, start), options);
    for (;;) {
        int32_t next[] = {folder_next(&folders[0]), folder_next(&folders[1])};
        if (options & NUMERIC && is_digit(next[0]) && is_digit(next[1])) {
            int order = compare_numbers(folders, next);
            if (order) return order;
        }
        if (next[0] != next[1] || next[0] == END_OF_TEXT) return ORDER(next[0], next[1]);
    }
}

int autumn_plain_compare(Text first, Text second, unsigned options) {
    if (first.is_wide || second.is_wide || options & NUMERIC)
        return compare_folded(first, second, options & ~BACKWARD);
    const uint8_t *one = first.units, *other = second.units;
    size_t length = smaller(first.length, second.length);
    int order = length && !(options & IGNORE_CASE) ? memcmp(one, other, length) : 0;
    for (size_t i = 0; options & IGNORE_CASE && i < length && !order; i++)
        order = fold_ascii(one[i], options) - fold_ascii(other[i], options);
    return order ? ORDER(order, 0) : ORDER(first.length, second.length);
}

// Knuth, Morris and Pratt's search. Step N describes the pattern's Nth code point. It also serves
// as a ring that holds where the latest code points of the text began.
typedef struct {
    int32_t character;
    uint32_t fallback, start;
} Step;
static const uint32_t INSIDE_A_SEQUENCE = UINT32_MAX;

FAST_PATH size_t advance(const Step *steps, size_t matched, int32_t character) {
    while (matched && steps[matched].character != character) matched = steps[matched - 1].fallback;
    return matched + (steps[matched].character == character);
}

// Stores as many as fit, and returns how many there are.
static size_t compile(Text part, unsigned options, Step *steps, size_t room) {
    Folder folder;
    folder_start(&folder, part, options);
    size_t count = 0;
    for (int32_t character; (character = folder_next(&folder)) != END_OF_TEXT; count++)
        if (count < room)
            steps[count] = (Step){
                character, count ? advance(steps, steps[count - 1].fallback, character) : 0, 0};
    return count;
}

static Match run(Text text, unsigned options, Step *steps, size_t count) {
    Folder folder;
    folder_start(&folder, text, options);
    size_t matched = 0, ring = 0;
    for (size_t read = 1; !(options & ANCHORED) || read <= count; read++) {
        int32_t character = folder_next(&folder);
        if (character == END_OF_TEXT) break;
        steps[ring].start = folder_began_sequence(&folder) ? folder.before : INSIDE_A_SEQUENCE;
        ring = ring + 1 == count ? 0 : ring + 1;
        if ((matched = advance(steps, matched, character)) < count) continue;
        size_t edge = steps[ring].start, far = folder.after;
        if (edge != INSIDE_A_SEQUENCE && folder_ended_sequence(&folder))
            return (Match){smaller(edge, far), greater(edge, far) - smaller(edge, far)};
        matched = steps[count - 1].fallback;
    }
    return NO_MATCH;
}

SLOW_PATH static Match find_folded(Text text, Text part, unsigned options) {
    Step few[64], *steps = few;
    size_t count = compile(part, options, few, COUNT_OF(few));
    if (count > COUNT_OF(few)) {
        if (!(steps = calloc(count, sizeof *steps))) return (Match){INVALID_TEXT, 0};
        compile(part, options, steps, count);
    }
    Match match = count ? run(text, options, steps, count) : NO_MATCH;
    if (steps != few) free(steps);
    return match;
}

// memmem prepares a table, which costs more than a few tries with memchr do.
static const char *find_bytes(const char *at, const char *end, const char *part, size_t length) {
    enum { TRIES = 8 };
    for (int i = 0; i < TRIES; i++, at++) {
        if ((size_t)(end - at) < length || !(at = memchr(at, *part, end - at - length + 1)))
            return NULL;
        if (length == 1 || memcmp(at, part, length) == 0) return at;
    }
    return memmem(at, end - at, part, length);
}

// The start is INVALID_TEXT if memory ran out.
Match autumn_plain_find(Text text, Text part, unsigned options) {
    if (!part.length || !text.length) return NO_MATCH;
    if (text.is_wide || part.is_wide || options & (IGNORE_CASE | BACKWARD | ANCHORED))
        return find_folded(text, part, options);
    const char *start = text.units;
    const char *found = find_bytes(start, start + text.length, part.units, part.length);
    return found ? (Match){found - start, part.length} : NO_MATCH;
}
