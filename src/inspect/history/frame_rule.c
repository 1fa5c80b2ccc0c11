// The instructions are those of DWARF's "Call Frame Information", in the records that the Linux
// Standard Base describes under "Exception Frames".
#include "inspect/history/frame_rule.h"

#include "os/cpu.h"
#include "os/system.h"
#include "os/unwind_data.h"

#include <signal.h>
#include <string.h>

// The unwinder's own search, which also knows the code that a JIT compiler has registered.
typedef struct {
    uintptr_t text, data, function;
} Bases;
const uint8_t *_Unwind_Find_FDE(uintptr_t address, Bases *bases);

enum {
    NOTHING,
    ADVANCE_BY_1 = 2,
    ADVANCE_BY_2,
    ADVANCE_BY_4,
    OFFSET_EXTENDED,
    RESTORE_EXTENDED,
    UNDEFINED,
    SAME_VALUE,
    IN_REGISTER,
    REMEMBER_STATE,
    RESTORE_STATE,
    DEFINE_TOP,
    DEFINE_TOP_REGISTER,
    DEFINE_TOP_OFFSET,
    DEFINE_TOP_EXPRESSION,
    EXPRESSION,
    OFFSET_EXTENDED_SIGNED,
    DEFINE_TOP_SIGNED,
    DEFINE_TOP_OFFSET_SIGNED,
    TOGGLE_SIGNING = 0x2D, // On AArch64. A walk takes any signature off a return address.
    ARGUMENTS_SIZE,
    // These three have an operand in their low bits.
    ADVANCE = 0x40,
    OFFSET = 0x80,
    RESTORE = 0xC0,
    OPERAND_MASK = 0x3F,
    // In an expression.
    DEREFERENCE = 0x06,
    REGISTER_PLUS_OFFSET = 0x70,
    MOST_REMEMBERED = 4,
};

typedef enum { UNCHANGED, LOST, BY_TOP, BY_REGISTER, LOADED_BY_REGISTER } Way;

typedef struct {
    Way way;
    uintptr_t base; // A register's number.
    intptr_t offset;
} Location;

typedef struct {
    Location top, frame_pointer, return_address;
} Row;

typedef struct {
    const uint8_t *cursor;
    uintptr_t code_factor, return_register;
    intptr_t data_factor;
    uint8_t address_encoding;
    bool has_extras, is_signal;
    uintptr_t address; // Where `row` starts to hold.
    Row row, initial, remembered[MOST_REMEMBERED];
    unsigned remembered_count;
} Machine;

static uintptr_t read_unsigned(Machine *machine) {
    return read_variable_length(&machine->cursor, false);
}

static intptr_t read_signed(Machine *machine) {
    return (intptr_t)read_variable_length(&machine->cursor, true);
}

static uintptr_t read_fixed(Machine *machine, size_t size) {
    uintptr_t value = 0;
    memcpy(&value, machine->cursor, size);
    machine->cursor += size;
    return value;
}

static void skip_encoded(Machine *machine, uint8_t encoding) {
    if ((encoding & FORMAT_MASK) == VARIABLE_LENGTH)
        read_unsigned(machine);
    else
        machine->cursor += fixed_size(encoding);
}

// Signal frames, and those that gcc realigns, have a register plus an offset, which may be loaded.
static Location read_expression(Machine *machine) {
    size_t length = read_unsigned(machine);
    const uint8_t *cursor = machine->cursor, *end = machine->cursor += length;
    uintptr_t base = length ? (uintptr_t)*cursor++ - REGISTER_PLUS_OFFSET : UINTPTR_MAX;
    if (base != CPU_UNWIND_STACK_POINTER && base != CPU_UNWIND_FRAME_POINTER)
        return (Location){.way = LOST};
    intptr_t offset = (intptr_t)read_variable_length(&cursor, true);
    bool loads = cursor + 1 == end && *cursor == DEREFERENCE;
    return (Location){cursor == end ? BY_REGISTER
                      : loads       ? LOADED_BY_REGISTER
                                    : LOST,
                      base, offset};
}

static Location *location_of(const Machine *machine, Row *row, uintptr_t number) {
    if (number == CPU_UNWIND_FRAME_POINTER) return &row->frame_pointer;
    return number == machine->return_register ? &row->return_address : NULL;
}

static void place(Machine *machine, uintptr_t number, Location location) {
    Location *followed = location_of(machine, &machine->row, number);
    if (followed) *followed = location;
}

static void place_by_top(Machine *machine, uintptr_t number, bool is_signed) {
    intptr_t steps = (intptr_t)read_variable_length(&machine->cursor, is_signed);
    place(machine, number, (Location){BY_TOP, 0, steps * machine->data_factor});
}

static void restore(Machine *machine, uintptr_t number) {
    const Location *initial = location_of(machine, &machine->initial, number);
    if (initial) place(machine, number, *initial);
}

static void define_top_register(Machine *machine) {
    machine->row.top.way = BY_REGISTER;
    machine->row.top.base = read_unsigned(machine);
}

// False for an instruction that this does not know.
static bool step(Machine *machine) {
    uint8_t code = *machine->cursor++, operand = code & OPERAND_MASK;
    uintptr_t number;
    if (code > OPERAND_MASK) code -= operand;
    switch (code) {
    case NOTHING:
    case TOGGLE_SIGNING: break;
    case ADVANCE: machine->address += operand * machine->code_factor; break;
    case ADVANCE_BY_1:
    case ADVANCE_BY_2:
    case ADVANCE_BY_4:
        machine->address += read_fixed(machine, 1U << (code - ADVANCE_BY_1)) * machine->code_factor;
        break;
    case OFFSET: place_by_top(machine, operand, false); break;
    case OFFSET_EXTENDED: place_by_top(machine, read_unsigned(machine), false); break;
    case OFFSET_EXTENDED_SIGNED: place_by_top(machine, read_unsigned(machine), true); break;
    case RESTORE: restore(machine, operand); break;
    case RESTORE_EXTENDED: restore(machine, read_unsigned(machine)); break;
    case UNDEFINED: place(machine, read_unsigned(machine), (Location){.way = LOST}); break;
    case SAME_VALUE: place(machine, read_unsigned(machine), (Location){.way = UNCHANGED}); break;
    case IN_REGISTER:
        place(machine, read_unsigned(machine), (Location){.way = LOST});
        read_unsigned(machine);
        break;
    case EXPRESSION:
        number = read_unsigned(machine);
        place(machine, number, read_expression(machine));
        break;
    case REMEMBER_STATE:
        if (machine->remembered_count == MOST_REMEMBERED) return false;
        machine->remembered[machine->remembered_count++] = machine->row;
        break;
    case RESTORE_STATE:
        if (!machine->remembered_count) return false;
        machine->row = machine->remembered[--machine->remembered_count];
        break;
    case DEFINE_TOP_REGISTER: define_top_register(machine); break;
    case DEFINE_TOP: define_top_register(machine); __attribute__((fallthrough));
    case DEFINE_TOP_OFFSET: machine->row.top.offset = (intptr_t)read_unsigned(machine); break;
    case DEFINE_TOP_SIGNED: define_top_register(machine); __attribute__((fallthrough));
    case DEFINE_TOP_OFFSET_SIGNED:
        machine->row.top.offset = read_signed(machine) * machine->data_factor;
        break;
    case DEFINE_TOP_EXPRESSION: machine->row.top = read_expression(machine); break;
    case ARGUMENTS_SIZE: read_unsigned(machine); break;
    default: return false;
    }
    return true;
}

static bool run(Machine *machine, const uint8_t *end, uintptr_t wanted) {
    while (machine->cursor < end && machine->address <= wanted)
        if (!step(machine)) return false;
    return true;
}

// Gives the record's end, or NULL if it has the 64-bit form.
static const uint8_t *open_record(Machine *machine, const uint8_t *record) {
    machine->cursor = record;
    uint32_t length = read_fixed(machine, sizeof length);
    return length == UINT32_MAX ? NULL : machine->cursor + length;
}

static bool read_extras(Machine *machine, const char *letters) {
    machine->has_extras = *letters;
    if (!*letters) return true;
    if (*letters != 'z') return false;
    size_t length = read_unsigned(machine);
    const uint8_t *end = machine->cursor + length;
    while (*++letters) {
        if (!strchr("SLPR", *letters)) return false;
        uint8_t encoding = *letters == 'S' ? OMITTED : *machine->cursor++;
        machine->is_signal |= *letters == 'S';
        if (*letters == 'P') skip_encoded(machine, encoding);
        if (*letters == 'R') machine->address_encoding = encoding;
    }
    machine->cursor = end;
    return true;
}

// Runs the record that several functions share.
static bool start(Machine *machine, const uint8_t *common) {
    const uint8_t *end = open_record(machine, common);
    if (!end) return false;
    machine->cursor += sizeof(uint32_t);
    uint8_t version = *machine->cursor++;
    const char *letters = (const char *)machine->cursor;
    machine->cursor += strlen(letters) + 1;
    machine->code_factor = read_unsigned(machine);
    machine->data_factor = read_signed(machine);
    machine->return_register = version == 1 ? *machine->cursor++ : read_unsigned(machine);
    if ((version != 1 && version != 3) || !read_extras(machine, letters) ||
        !run(machine, end, UINTPTR_MAX))
        return false;
    machine->initial = machine->row;
    return true;
}

// AArch64's kernel has no table for the code to which a signal handler returns. The stack pointer
// is then at the signal's description, which the interrupted context follows.
static bool find_signal_row(Machine *machine, uintptr_t return_address) {
#if CPU_IS_AARCH64
    static const uint32_t RETURN_FROM_SIGNAL[] = {0xD2801168, 0xD4000001}; // mov x8, 139; svc 0
    const uint32_t *code = (const uint32_t *)return_address;
    if (return_address % sizeof *code || !system_is_readable(code) ||
        !system_is_readable(code + 1) || memcmp(code, RETURN_FROM_SIGNAL, 2 * sizeof *code) != 0)
        return false;
#define SAVED(way, field)                                                                          \
    {way, CPU_UNWIND_STACK_POINTER, sizeof(siginfo_t) + offsetof(ucontext_t, uc_mcontext.field)}
    machine->row =
        (Row){SAVED(LOADED_BY_REGISTER, sp), SAVED(BY_REGISTER, regs[CPU_UNWIND_FRAME_POINTER]),
              SAVED(BY_REGISTER, pc)};
    return machine->is_signal = true;
#else
    return (void)machine, (void)return_address, false;
#endif
}

static bool find_row(Machine *machine, uintptr_t address) {
    if (find_signal_row(machine, address + 1)) return true;
    Bases bases;
    const uint8_t *record = _Unwind_Find_FDE(address, &bases);
    const uint8_t *end = record ? open_record(machine, record) : NULL;
    if (!end) return false;
    const uint8_t *link = machine->cursor;
    if (!start(machine, link - (int32_t)read_fixed(machine, sizeof(int32_t)))) return false;
    machine->cursor = link + sizeof(int32_t);
    skip_encoded(machine, machine->address_encoding); // The function's start, and its length.
    skip_encoded(machine, machine->address_encoding);
    size_t extras = machine->has_extras ? read_unsigned(machine) : 0;
    machine->cursor += extras;
    machine->address = bases.function;
    return run(machine, end, address);
}

static bool is_saved_within(Location saved, Location top, intptr_t most_words) {
    intptr_t word = sizeof(uintptr_t);
    return (saved.way == BY_TOP || (saved.way == BY_REGISTER && saved.base == top.base)) &&
           saved.offset % word == 0 && saved.offset / word <= most_words &&
           saved.offset / word >= -most_words;
}

// On AArch64, gcc saves registers at the bottom of a frame, however far that is from the top.
static Location from_nearer_end(Location saved, Location top) {
    bool is_far = saved.way == BY_TOP && !is_saved_within(saved, top, INT8_MAX);
    return is_far && top.way == BY_REGISTER
               ? (Location){BY_REGISTER, top.base, top.offset + saved.offset}
               : saved;
}

static bool fits_a_rule(Row row) {
    return (row.top.way == BY_REGISTER || row.top.way == LOADED_BY_REGISTER) &&
           (row.top.base == CPU_UNWIND_STACK_POINTER || row.top.base == CPU_UNWIND_FRAME_POINTER) &&
           row.top.offset == (int32_t)row.top.offset &&
           is_saved_within(row.return_address, row.top, INT8_MAX) &&
           (row.frame_pointer.way == UNCHANGED ||
            is_saved_within(row.frame_pointer, row.top, INT16_MAX));
}

FrameRule frame_rule_at(uintptr_t return_address) {
    Machine machine = {0};
    bool is_found = find_row(&machine, return_address - 1);
    Row row = machine.row;
    row.frame_pointer = from_nearer_end(row.frame_pointer, row.top);
    row.return_address = from_nearer_end(row.return_address, row.top);
    if (!is_found || !fits_a_rule(row)) return (FrameRule){.flags = RULE_IS_KNOWN};
    return (FrameRule){
        .top = (int32_t)row.top.offset,
        .frame_pointer_word = (int16_t)(row.frame_pointer.offset / (intptr_t)sizeof(uintptr_t)),
        .return_word = (int8_t)(row.return_address.offset / (intptr_t)sizeof(uintptr_t)),
        .flags = RULE_IS_KNOWN | RULE_STEPS |
                 (row.top.base == CPU_UNWIND_FRAME_POINTER) * RULE_FROM_FRAME_POINTER |
                 (row.top.way == LOADED_BY_REGISTER) * RULE_LOADS_TOP |
                 (row.frame_pointer.way != UNCHANGED) * RULE_SAVES_FRAME_POINTER |
                 (row.frame_pointer.way == BY_REGISTER) * RULE_FRAME_POINTER_BY_BASE |
                 (row.return_address.way == BY_REGISTER) * RULE_RETURN_BY_BASE |
                 machine.is_signal * RULE_IS_SIGNAL};
}

uintptr_t frame_function(uintptr_t return_address) {
    Bases bases;
    return _Unwind_Find_FDE(return_address - 1, &bases) ? bases.function : return_address;
}
