#include "core/plain/plain.h"

#include <utf8proc.h>

enum { BYTE_ORDER_MARK = 0xFEFF };

static size_t decode_utf8(const uint8_t *bytes, size_t size, uint16_t *start) {
    uint16_t *to = start;
    for (size_t i = 0; i < size;) {
        int32_t character = bytes[i];
        utf8proc_ssize_t used =
            character < 0x80
                ? 1
                : utf8proc_iterate(bytes + i, (utf8proc_ssize_t)(size - i), &character);
        if (used < 0) return INVALID_TEXT;
        if (i || character != BYTE_ORDER_MARK) to = put_code_point(to, character);
        i += used;
    }
    return to - start;
}

// Without a mark, unlabelled UTF-16 is big-endian.
static size_t decode_utf16(const uint8_t *bytes, size_t size, Encoding encoding, uint16_t *to) {
    if (size % 2) return INVALID_TEXT;
    bool is_little = encoding == UTF_16_LITTLE;
    if (encoding == UTF_16 && size) {
        is_little = (bytes[1] << 8 | bytes[0]) == BYTE_ORDER_MARK;
        if (is_little || (bytes[0] << 8 | bytes[1]) == BYTE_ORDER_MARK) bytes += 2, size -= 2;
    }
    for (size_t i = 0; i < size; i += 2) *to++ = bytes[i + is_little] << 8 | bytes[i + !is_little];
    return size / 2;
}

size_t autumn_plain_decode(const uint8_t *bytes, size_t size, Encoding encoding, uint16_t *to) {
    if (encoding == UTF_8) return decode_utf8(bytes, size, to);
    if (encoding >= UTF_16) return decode_utf16(bytes, size, encoding, to);
    for (size_t i = 0; i < size; i++)
        if ((to[i] = bytes[i]) >= 0x80 && encoding == ASCII) return INVALID_TEXT;
    return size;
}

static size_t encode_utf8(Text text, uint8_t *to) {
    size_t size = 0;
    for (size_t i = 0; i < text.length;) {
        uint32_t character = text_next(text, &i);
        if (is_surrogate(character)) return INVALID_TEXT;
        if (!to)
            size += 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
        else if (character < 0x80)
            to[size++] = character;
        else
            size += utf8proc_encode_char((int32_t)character, to + size);
    }
    return size;
}

size_t autumn_plain_encode(Text text, Encoding encoding, uint8_t *to) {
    if (encoding >= UTF_16) {
        bool is_little = encoding == UTF_16 ? __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
                                            : encoding == UTF_16_LITTLE;
        for (size_t i = 0; to && i < text.length; i++) {
            to[2 * i + is_little] = text_at(text, i) >> 8;
            to[2 * i + !is_little] = text_at(text, i);
        }
        return 2 * (size_t)text.length;
    }
    if (text.is_wide && encoding == UTF_8) return encode_utf8(text, to);
    for (size_t i = 0; text.is_wide && i < text.length; i++)
        if (text_at(text, i) >= (encoding == ASCII ? 0x80 : 0x100)) return INVALID_TEXT;
    if (to) autumn_plain_copy(to, false, text);
    return text.length;
}
