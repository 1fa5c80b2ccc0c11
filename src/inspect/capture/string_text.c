#include "inspect/capture/string_text.h"

#include "inspect/capture/layouts.h"

enum { MOST_UNITS = 200, TINY_STRING_TAG = 4 };
static char text[MOST_UNITS * 3 + 4];

// Seven bits for each character, the first highest. Bits 3 to 6 are the length.
static const char *tiny_text(uintptr_t bits) {
    enum { LONGEST = 8 };
    size_t length = smaller(bits >> 3 & 15, LONGEST);
    for (size_t i = 0; i < length; i++) text[i] = (char)(bits >> (57 - 7 * i) & 0x7F);
    text[length] = '\0';
    return text;
}

// The C library's encoders depend on the locale, and may call malloc.
static char *put_character(char *end, uint32_t code) {
    if (!code || (code >= 0xD800 && code < 0xE000)) code = 0xFFFD;
    int followers = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *end++ = (char)((followers ? 0xFF80 >> followers : 0) | code >> 6 * followers);
    while (followers--) *end++ = (char)(0x80 | (code >> 6 * followers & 0x3F));
    return end;
}

// Narrow units are Latin-1.
static const char *text_of_units(const autumn_contents *string) {
    const uint16_t *wide = string->units_are_wide ? string->units : NULL;
    char *end = text;
    for (size_t i = 0; string->units && i < smaller(string->count, MOST_UNITS); i++) {
        uint32_t code = wide ? wide[i] : ((const uint8_t *)string->units)[i];
        if (wide && code >> 10 == 0xD800 >> 10 && i + 1 < string->count &&
            wide[i + 1] >> 10 == 0xDC00 >> 10)
            code = 0x10000 + ((code & 0x3FF) << 10 | (wide[++i] & 0x3FF));
        end = put_character(end, code);
    }
    *end = '\0';
    return text;
}

const char *string_text(id word) {
    if (((uintptr_t)word & OBJC_SMALL_OBJECT_MASK) == TINY_STRING_TAG)
        return tiny_text((uintptr_t)word);
    if (!is_in_memory(word) || !is_readable(word, sizeof *word) || !is_known_class(word->isa))
        return NULL;
    const Layout *layout = layout_of(word);
    Contents contents;
    bool is_string = layout->describer && describer_is_of_strings(layout->describer) &&
                     is_readable(word, layout->word_count * sizeof(id)) &&
                     contents_of(word, layout->describer, &contents);
    return is_string ? text_of_units(&contents.stated) : NULL;
}
