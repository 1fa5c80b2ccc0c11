#include "core/plain/folding.h"

#include <utf8proc.h>

enum { FIRST_COMPOSED = 0xC0, JOINER = 0x200D, FIRST_FLAG_LETTER = 0x1F1E6 };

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

// Marks are put in order before case is folded, which turns one of them into a letter.
static void fold(Folder *folder, Text sequence) {
    unsigned options = folder->options, count = 0;
    bool decomposes = !(options & LITERAL) || options & IGNORE_MARKS;
    utf8proc_option_t steps =
        (decomposes ? UTF8PROC_DECOMPOSE : 0) | (options & IGNORE_MARKS ? UTF8PROC_STRIPMARK : 0);
    int32_t unfolded[COUNT_OF(folder->folded)],
        *to = options & IGNORE_CASE ? unfolded : folder->folded;
    for (size_t i = 0; i < sequence.length;) {
        to[count] = decomposes || options & IGNORE_CASE ? (int32_t)text_next(sequence, &i)
                                                        : text_at(sequence, i++);
        count += decomposes && to[count] >= FIRST_COMPOSED
                     ? utf8proc_decompose_char(to[count], to + count, LONGEST_FOLDING, steps, NULL)
                     : 1;
    }
    if (decomposes) put_in_canonical_order(to, count);
    folder->count = to == unfolded ? 0 : count;
    for (unsigned i = 0; to == unfolded && i < count; i++)
        folder->count += utf8proc_decompose_char(to[i], folder->folded + folder->count,
                                                 LONGEST_FOLDING, steps | UTF8PROC_CASEFOLD, NULL);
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

size_t autumn_plain_normalize(Text text, bool composes, void *to) {
    int32_t *characters = to;
    Folder folder;
    folder_start(&folder, text, 0);
    utf8proc_ssize_t count = 0;
    for (int32_t character; (character = folder_next(&folder)) != END_OF_TEXT; count++)
        if (to) characters[count] = character;
    if (!to) return count;
    if (composes) count = utf8proc_normalize_utf32(to, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    uint16_t *end = to;
    for (utf8proc_ssize_t i = 0; i < count; i++) end = put_code_point(end, characters[i]);
    return end - (uint16_t *)to;
}

// As in Cocoa, CR and LF are apart. With no state, it says yes only where what came earlier cannot
// matter.
static bool is_boundary(Text text, size_t index, int32_t *state) {
    if (!index || index == text.length) return true;
    if (starts_pair(text, index - 1)) return false;
    int32_t before = (int32_t)text_previous(text, &(size_t){index}),
            after = (int32_t)text_next(text, &index);
    if (!state && (before == JOINER || (uint32_t)before - FIRST_FLAG_LETTER < 26)) return false;
    return utf8proc_grapheme_break_stateful(before, after, state) || before == '\r';
}

Match autumn_plain_sequence_at(Text text, size_t index) {
    size_t start = index;
    while (!is_boundary(text, start, NULL)) start--;
    int32_t state = 0;
    for (size_t end = start + 1;; end++) {
        if (!is_boundary(text, end, &state)) continue;
        if (end > index) return (Match){start, end - start};
        start = end;
    }
}
