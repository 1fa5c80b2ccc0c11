// Copying and comparing units as they are.
#include "core/plain/plain.h"

#include <string.h>
#include <sys/mman.h>

void autumn_plain_move(void *to, const void *from, size_t size) {
    if (size) memmove(to, from, size);
}

void autumn_plain_discard(void *start, size_t size) {
    enum { LARGEST_PAGE = 64 << 10 };
    uintptr_t first = round_up((uintptr_t)start, LARGEST_PAGE);
    uintptr_t end = ((uintptr_t)start + size) & -(uintptr_t)LARGEST_PAGE;
    if (first < end) madvise((void *)first, end - first, MADV_DONTNEED);
}

void autumn_plain_copy(void *to, bool is_wide, Text text) {
    if (LIKELY(is_wide == text.is_wide))
        autumn_plain_move(to, text.units, (size_t)text.length << is_wide);
    else if (is_wide)
        for (size_t i = 0; i < text.length; i++) ((uint16_t *)to)[i] = ((uint8_t *)text.units)[i];
    else
        for (size_t i = 0; i < text.length; i++) ((uint8_t *)to)[i] = ((uint16_t *)text.units)[i];
}

FAST_PATH uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// It also takes narrow text that is not yet known to be ASCII.
bool autumn_plain_is_ascii(Text text) {
    const uint64_t high = text.is_wide ? 0xFF80FF80FF80FF80 : 0x8080808080808080;
    const uint8_t *at = text.units, *end = at + ((size_t)text.length << text.is_wide);
    uint64_t seen = 0;
    if (end - at < 8) {
        for (size_t i = 0; i < text.length; i++) seen |= text_at(text, i);
        return seen < 0x80;
    }
    for (; end - at > 64 && !(seen & high); at += 64)
        for (size_t i = 0; i < 64; i += 8) seen |= word_at(at + i);
    for (; end - at > 8 && !(seen & high); at += 8) seen |= word_at(at);
    return !((seen | word_at(end - 8)) & high);
}

bool autumn_plain_equal(Text first, Text second) {
    if (first.length != second.length) return false;
    if (LIKELY(first.is_wide == second.is_wide && first.length))
        return memcmp(first.units, second.units, (size_t)first.length << first.is_wide) == 0;
    for (size_t i = 0; i < first.length; i++)
        if (text_at(first, i) != text_at(second, i)) return false;
    return true;
}
