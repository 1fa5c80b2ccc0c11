#include "os/cpu.h"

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

bool cpu_passes_result_on(const void *first, const void *second) {
    enum { SHORTEST_CALL = 5, LONGEST_CALL = 6 };
    if (!cpu_may_pass_result_on(first, second)) return false;
    const uint8_t *code = first, *end = second;
    while (end - code > LONGEST_CALL) {
        size_t length = plumbing_length(code);
        if (!length) return false;
        code += length;
    }
    return end - code >= SHORTEST_CALL;
}
