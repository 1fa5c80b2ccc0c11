#include "core/plain/plain.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

// The C library has this one ready, so asking for it allocates nothing.
static locale_t plain_locale(void) {
    static locale_t known;
    if (!load_acquire(&known)) store_release(&known, newlocale(LC_ALL_MASK, "C", NULL));
    return load_acquire(&known);
}

static uint16_t peek(Text text, size_t index) {
    return index < text.length ? text_at(text, index) : 0;
}

static bool is_space(uint16_t unit) {
    return unit < 0x80 ? unit == ' ' || (unit >= '\t' && unit <= '\r')
                       : utf8proc_category(unit) == UTF8PROC_CATEGORY_ZS;
}

static Text without_leading_space(Text text) {
    size_t start = 0;
    while (is_space(peek(text, start))) start++;
    return text_from(text, start);
}

static size_t after_sign(Text text, size_t index) {
    return index + (peek(text, index) == '-' || peek(text, index) == '+');
}

static size_t after_digits(Text text, size_t index) {
    while (is_digit(peek(text, index))) index++;
    return index;
}

int64_t autumn_plain_read_integer(Text text) {
    text = without_leading_space(text);
    int64_t value = 0, sign = peek(text, 0) == '-' ? -1 : 1;
    for (size_t i = after_sign(text, 0); is_digit(peek(text, i)); i++)
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, sign * (peek(text, i) - '0'), &value))
            return sign < 0 ? INT64_MIN : INT64_MAX;
    return value;
}

// strtod gets only the decimal number, since it would also take hexadecimal ones and words.
double autumn_plain_read_real(Text text) {
    text = without_leading_space(text);
    size_t end = after_digits(text, after_sign(text, 0));
    if (peek(text, end) == '.') end = after_digits(text, end + 1);
    if ((peek(text, end) | 0x20) == 'e') end = after_digits(text, after_sign(text, end + 1));
    char few[64], *copy = end < sizeof few ? few : malloc(end + 1);
    if (!copy) return __builtin_nan("");
    autumn_plain_copy(copy, false, text_slice(text, 0, end));
    copy[end] = '\0';
    double value = strtod_l(copy, NULL, plain_locale());
    if (copy != few) free(copy);
    return value;
}

bool autumn_plain_read_truth(Text text) {
    text = without_leading_space(text);
    size_t index = after_sign(text, 0);
    while (peek(text, index) == '0') index++;
    uint16_t letter = peek(text, index) | 0x20;
    return is_digit(peek(text, index)) || letter == 'y' || letter == 't';
}

size_t autumn_plain_write_decimal(char *to, uint64_t magnitude, bool is_negative) {
    size_t length = 1 + is_negative;
    for (uint64_t limit = 10; magnitude >= limit && length < LONGEST_DECIMAL; limit *= 10) length++;
    *to = '-';
    for (size_t i = length; i-- > is_negative; magnitude /= 10)
        to[i] = (char)('0' + magnitude % 10);
    return length;
}

int autumn_plain_print(char *to, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    locale_t outer = uselocale(plain_locale());
    int length = vsnprintf(to, room, format, arguments);
    uselocale(outer);
    va_end(arguments);
    return length;
}
