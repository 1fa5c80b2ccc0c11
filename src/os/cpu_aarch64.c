#include "os/cpu.h"

#if CPU_IS_AARCH64

typedef uint32_t Instruction;

// The bits that tell each instruction, and what they are.
typedef struct {
    Instruction mask, bits;
} Pattern;

static const Pattern MOVE = {0xFFE0FFE0, 0xAA0003E0}, JUMP_TO_NEXT = {0xFFFFFFFF, 0x14000001};
static const Pattern SCALED_ACCESS = {0xFF800000, 0xF9000000}; // A load or a store of 64 bits.
static const Pattern UNSCALED_ACCESS = {0xFFA00C00, 0xF8000000};
static const Pattern PAGE_ADDRESS = {0x9F000000, 0x90000000}, LOAD = {0xFFC00000, 0xF9400000};
static const Pattern CALL = {0xFC000000, 0x94000000}, CALL_REGISTER = {0xFFFFFC1F, 0xD63F0000};
static const Pattern LANDING_PAD = {0xFFFFFFFF, 0xD503245F};
static const Pattern ADD_TO_X16 = {0xFFC003FF, 0x91000210};

static bool is(Pattern pattern, Instruction code) { return (code & pattern.mask) == pattern.bits; }

static uintptr_t field(Instruction code, unsigned first, unsigned width) {
    return code >> first & ((1U << width) - 1);
}

static intptr_t signed_field(Instruction code, unsigned first, unsigned width) {
    uintptr_t sign = (uintptr_t)1 << (width - 1);
    return (intptr_t)((field(code, first, width) ^ sign) - sign);
}

static unsigned result_register(Instruction code) { return field(code, 0, 5); }

static unsigned base_register(Instruction code) { return field(code, 5, 5); }

// The compiler's marker between the two calls, `mov x29, x29`, is a move too.
static bool is_plumbing(Instruction code) {
    return is(MOVE, code) || is(JUMP_TO_NEXT, code) || is(SCALED_ACCESS, code) ||
           is(UNSCALED_ACCESS, code);
}

// What two instructions load from the global offset table, or NULL if they do something else.
static const void *loaded_by(const Instruction *code) {
    enum { PAGE = 4096 };
    if (!is(PAGE_ADDRESS, code[0]) || !is(LOAD, code[1]) ||
        base_register(code[1]) != result_register(code[0]))
        return NULL;
    uintptr_t pages = signed_field(code[0], 5, 19) * 4 + field(code[0], 29, 2);
    const void *const *table = (const void *const *)(((uintptr_t)code / PAGE + pages) * PAGE);
    return table[field(code[1], 10, 12)];
}

// Where code leads, if it is an entry of a procedure linkage table.
static const void *through_linkage_table(const Instruction *start) {
    const Instruction *code = start + is(LANDING_PAD, *start);
    bool is_entry = is(PAGE_ADDRESS, code[0]) && is(LOAD, code[1]) && is(ADD_TO_X16, code[2]);
    return is_entry ? loaded_by(code) : start;
}

bool cpu_passes_result_on(const void *first, const void *second, const void *function) {
    if (!cpu_may_pass_result_on(first, second)) return false;
    const Instruction *code = first, *call = (const Instruction *)second - 1;
    while (code < call && is_plumbing(*code)) code++;
    if (code == call && is(CALL, *call))
        return through_linkage_table(call + signed_field(*call, 0, 26)) == function;
    return code + 2 == call && is(CALL_REGISTER, *call) &&
           base_register(*call) == result_register(code[1]) && loaded_by(code) == function;
}

#endif
