#include "os/cpu.h"

#if !CPU_IS_AARCH64

#include <cpuid.h>
#include <string.h>

// The register that xgetbv reads to learn how wide the vector arguments may be: 1 says which state
// is in use, 0 only which is enabled, and -1 stands for a processor without the instruction.
__attribute__((used)) int cpu_vector_state_register = -1;

AT_START(LAYER_OS) void find_vector_state_register(void) {
    enum { STATE_LEAF = 0xD, REPORTS_STATE_IN_USE = 1 << 2 };
    unsigned a, b, c, d;
    __cpuid(1, a, b, c, d);
    if (!(c & bit_OSXSAVE)) return;
    __cpuid_count(STATE_LEAF, 1, a, b, c, d);
    cpu_vector_state_register = (a & REPORTS_STATE_IN_USE) != 0;
}

// The length of a 64-bit move between registers and the frame, or of a jump to the next
// instruction. Zero for anything else.
static size_t plumbing_length(const uint8_t *code) {
    enum { WIDE = 0x48, STORE = 0x89, LOAD = 0x8B, STACK_POINTER = 4 };
    if (memcmp(code, "\xEB\0", 2) == 0) return 2;
    if (memcmp(code, "\xE9\0\0\0\0", 5) == 0) return 5;
    if ((code[0] & 0xF8) != WIDE || (code[1] != STORE && code[1] != LOAD)) return 0;
    size_t mode = code[2] >> 6, index_byte = (code[2] & 7) == STACK_POINTER;
    if (mode == 3) return 3;
    if (mode == 0) return index_byte ? 4 : 0;
    return 3 + index_byte + (mode == 1 ? 1 : 4);
}

static const uint8_t *relative_to(const uint8_t *end_of_instruction) {
    int32_t distance;
    memcpy(&distance, end_of_instruction - sizeof distance, sizeof distance);
    return end_of_instruction + distance;
}

static bool skip(const uint8_t **code, const char *bytes, size_t operand_size) {
    size_t length = strlen(bytes);
    if (strncmp((const char *)*code, bytes, length) != 0) return false;
    *code += length + operand_size;
    return true;
}

// Where code leads, if it is an entry of a procedure linkage table.
static const void *through_linkage_table(const uint8_t *code) {
    const uint8_t *start = code;
    skip(&code, "\xF3\x0F\x1E\xFA", 0); // endbr64
    skip(&code, "\x41\xBB", 4);         // mov $index, %r11d
    skip(&code, "\xF2", 0);             // bnd
    return skip(&code, "\xFF\x25", 4) ? *(const void *const *)relative_to(code) : start;
}

bool cpu_passes_result_on(const void *first, const void *second, const void *function) {
    if (!cpu_may_pass_result_on(first, second)) return false;
    const uint8_t *code = first, *end = second;
    for (size_t length; code < end && (length = plumbing_length(code));) code += length;
    if (code >= end) return false;
    if (skip(&code, "\xFF\x15", 4))
        return code == end && *(const void *const *)relative_to(end) == function;
    return skip(&code, "\xE8", 4) && code == end &&
           through_linkage_table(relative_to(end)) == function;
}

#endif
