// Reads text as the code points that a comparison sees: decomposed, in canonical order, and without
// the case or marks that the options ignore. It works on one character and its marks at a time.
#pragma once

#include "core/plain/plain.h"

enum {
    FIRST_MARK = 0x300,
    MOST_MARKS = 30, // As in Unicode's stream-safe format. Further ones start a new sequence.
    LONGEST_FOLDING = 6,
    END_OF_TEXT = -1,
};

typedef struct {
    Text text;
    unsigned options;
    size_t before, after; // The edges of the current sequence, in the direction of reading.
    unsigned taken, count;
    int32_t folded[(1 + MOST_MARKS) * LONGEST_FOLDING];
} Folder;

FAST_PATH void folder_start(Folder *folder, Text text, unsigned options) {
    folder->text = text;
    folder->options = options;
    folder->after = options & BACKWARD ? text.length : 0;
    folder->taken = folder->count = 0;
}

FAST_PATH int32_t fold_ascii(uint32_t unit, unsigned options) {
    return (int32_t)(options & IGNORE_CASE && unit - 'A' < 26 ? unit | 0x20 : unit);
}

int32_t folder_next_slow(Folder *folder);

FAST_PATH int32_t folder_next(Folder *folder) {
    Text text = folder->text;
    size_t at = folder->after;
    if (folder->taken != folder->count || folder->options & BACKWARD || at == text.length ||
        text_at(text, at) >= 0x80 || (at + 1 < text.length && text_at(text, at + 1) >= FIRST_MARK))
        return folder_next_slow(folder);
    folder->before = folder->after++;
    folder->taken = folder->count = 1;
    return fold_ascii(text_at(text, at), folder->options);
}

FAST_PATH bool folder_began_sequence(const Folder *folder) { return folder->taken == 1; }

FAST_PATH bool folder_ended_sequence(const Folder *folder) {
    return folder->taken == folder->count;
}
