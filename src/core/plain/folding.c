#include "core/plain/folding.h"

#include <utf8proc.h>

static bool is_mark(uint32_t character) {
    if (character < FIRST_MARK) return false;
    utf8proc_category_t category = utf8proc_category((int32_t)character);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

static size_t end_of_sequence(Text text, size_t index, size_t most_marks) {
    text_next(text, &index);
    for (size_t next = index;
         most_marks-- && next < text.length && is_mark(text_next(text, &next));)
        index = next;
    return index;
}

static size_t start_of_sequence(Text text, size_t end, size_t most_marks) {
    while (is_mark(text_previous(text, &end)) && end && most_marks--) continue;
    return end;
}

Match autumn_plain_sequence_at(Text text, size_t index) {
    size_t start = start_of_sequence(text, index + 1 + starts_pair(text, index), SIZE_MAX);
    return (Match){start, end_of_sequence(text, start, SIZE_MAX) - start};
}

static int combining_class(int32_t character) {
    return character < FIRST_MARK ? 0 : utf8proc_get_property(character)->combining_class;
}

static void put_in_canonical_order(int32_t *characters, unsigned count) {
    for (unsigned i = 1; i < count; i++) {
        int32_t character = characters[i];
        int rank = combining_class(character);
        unsigned place = i;
        for (; rank && place && combining_class(characters[place - 1]) > rank; place--)
            characters[place] = characters[place - 1];
        characters[place] = character;
    }
}

static void fold(Folder *folder, Text sequence) {
    unsigned options = folder->options;
    utf8proc_option_t steps =
        (options & IGNORE_CASE ? UTF8PROC_CASEFOLD : 0) |
        (options & LITERAL ? 0 : UTF8PROC_DECOMPOSE) |
        (options & IGNORE_MARKS ? UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK : 0);
    for (size_t i = 0; i < sequence.length;) {
        int32_t *to = folder->folded + folder->count;
        *to = steps ? (int32_t)text_next(sequence, &i) : text_at(sequence, i++);
        folder->count += steps ? utf8proc_decompose_char(*to, to, LONGEST_FOLDING, steps, NULL) : 1;
    }
    put_in_canonical_order(folder->folded, steps ? folder->count : 0);
}

int32_t folder_next_slow(Folder *folder) {
    Text text = folder->text;
    bool is_backward = folder->options & BACKWARD;
    size_t most_marks = (folder->options & (LITERAL | IGNORE_MARKS)) == LITERAL ? 0 : MOST_MARKS;
    while (folder_ended_sequence(folder)) {
        size_t edge = folder->after;
        if (edge == (is_backward ? 0 : text.length)) return END_OF_TEXT;
        size_t far = (is_backward ? start_of_sequence : end_of_sequence)(text, edge, most_marks);
        folder->before = edge, folder->after = far;
        folder->taken = folder->count = 0;
        fold(folder, text_slice(text, smaller(edge, far), is_backward ? edge - far : far - edge));
    }
    unsigned index = folder->taken++;
    return folder->folded[is_backward ? folder->count - folder->taken : index];
}
