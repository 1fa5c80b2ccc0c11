// Unicode's full case mappings, for no particular language.
#include "core/plain/plain.h"

#include <utf8proc.h>

enum { DOTTED_I = 0x130, DOT_ABOVE = 0x307, SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2 };

static bool is_cased(uint32_t character) {
    utf8proc_category_t category = utf8proc_category((int32_t)character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LT;
}

static bool is_passed_over(uint32_t character) {
    enum { MIDDLE_DOT = 0xB7, APOSTROPHE = 0x2019 };
    utf8proc_category_t category = utf8proc_category((int32_t)character);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME ||
           category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_LM ||
           category == UTF8PROC_CATEGORY_SK || character == '\'' || character == '.' ||
           character == ':' || character == MIDDLE_DOT || character == APOSTROPHE;
}

// Whether the nearest character on one side of the index, marks and the like apart, is a letter
// with case.
static bool has_cased_neighbour(Text text, size_t index, bool looks_back) {
    while (index != (looks_back ? 0 : text.length)) {
        uint32_t character = looks_back ? text_previous(text, &index) : text_next(text, &index);
        if (!is_passed_over(character)) return is_cased(character);
    }
    return false;
}

static uint16_t *put_lower(uint16_t *to, int32_t character, Text text, size_t start) {
    if (character == DOTTED_I) return put_code_point(put_code_point(to, 'i'), DOT_ABOVE);
    if (character == SIGMA && has_cased_neighbour(text, start, true) &&
        !has_cased_neighbour(text, start + 1, false))
        return put_code_point(to, FINAL_SIGMA);
    return put_code_point(to, utf8proc_tolower(character));
}

// A small letter with no capital of its own, such as a ligature, folds to letters that have one.
static uint16_t *put_upper(uint16_t *to, int32_t character, Casing casing) {
    int32_t letters[4];
    utf8proc_ssize_t count =
        utf8proc_category(character) == UTF8PROC_CATEGORY_LU
            ? 1
            : utf8proc_decompose_char(character, letters, 4, UTF8PROC_CASEFOLD, NULL);
    if (count == 1) letters[0] = character;
    for (utf8proc_ssize_t i = 0; i < count; i++)
        to = put_code_point(to, casing == UPPER_CASE ? utf8proc_toupper(letters[i])
                                : i                  ? letters[i]
                                                     : utf8proc_totitle(letters[i]));
    return to;
}

FAST_PATH uint8_t change_ascii(uint8_t unit, bool to_upper) {
    return (uint8_t)(unit - (to_upper ? 'a' : 'A')) < 26 ? unit ^ 0x20 : unit;
}

FAST_PATH bool separates_words(uint32_t character) {
    return character == ' ' || character - '\t' <= '\r' - '\t' || character == 0x85 ||
           character - 0x2028 < 2;
}

FAST_PATH bool wants_upper(Text text, size_t index, Casing casing) {
    if (casing != CAPITALS) return casing == UPPER_CASE;
    return !index || separates_words(text_at(text, index - 1));
}

size_t autumn_plain_change_case(Text text, Casing casing, void *start) {
    if (!text.is_wide) {
        const uint8_t *from = text.units;
        uint8_t *to = start;
        for (size_t i = 0; i < text.length; i++)
            to[i] = change_ascii(from[i], casing == UPPER_CASE);
        for (size_t i = 0; casing == CAPITALS && i < text.length; i++)
            to[i] = change_ascii(from[i], wants_upper(text, i, casing));
        return text.length;
    }
    uint16_t *to = start;
    for (size_t i = 0, at = 0; i < text.length; at = i) {
        int32_t character = (int32_t)text_next(text, &i);
        bool to_upper = wants_upper(text, at, casing);
        if (character < 0x80)
            *to++ = change_ascii(character, to_upper);
        else
            to = to_upper ? put_upper(to, character, casing) : put_lower(to, character, text, at);
    }
    return to - (uint16_t *)start;
}
