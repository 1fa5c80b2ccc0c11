// Reads the encodings that clang writes for the GNUstep ABI, and GCC's vectors. It does not
// recurse, since any first send may come here, on however small a stack.
//
// clang writes nothing at all for vectors, _BitInt and member pointers. Such a type is noticed
// where the grammar needs one and the next character cannot begin one.
#include "runtime/encoding_parser.h"

#include "os/report.h"
#include "os/system.h"

#include <limits.h>
#include <objc/objc-types.h>
#include <string.h>
#include <unistd.h>

enum { NESTING_LIMIT = 256, LEVELS_ON_STACK = 16 };

// What surrounds a type and changes how it is read.
typedef struct {
    bool in_named_field;
    bool behind_pointer;
} Context;

typedef enum { WHOLE, RECORD, BLOCK, ARRAY, VECTOR, COMPLEX, POINTER } Form;

// A type that has been begun. Unless it is whole already, other types follow as its parts.
typedef struct {
    Form form;
    bool is_atomic;
    bool is_empty_template;
    char close;        // What ends the list of a record or a block.
    const char *entry; // Where the latest entry of that list began.
    char *essence;     // The reader's own, while the parts add nothing to it.
    size_t count;      // Of an array's elements.
    Shape shape;       // As far as it is known.
} Level;

static const char TOO_LARGE[] = "it describes a type that is too large";

static bool is_digit(char character) { return character >= '0' && character <= '9'; }

static bool is_one_of(char character, const char *set) {
    return character && strchr(set, character);
}

// Moving to an empty text ends every loop.
static Shape fail(TypeReader *reader, const char *fault) {
    if (!reader->fault) reader->fault = fault;
    reader->at = "";
    return shape_of_unknown();
}

static char take(TypeReader *reader) {
    if (reader->essence) *reader->essence++ = *reader->at;
    return *reader->at++;
}

static void take_up_to(TypeReader *reader, const char *end) {
    if (reader->essence) reader->essence = mempcpy(reader->essence, reader->at, end - reader->at);
    reader->at = end;
}

static void expect(TypeReader *reader, char wanted) {
    if (*reader->at == wanted)
        take(reader);
    else
        fail(reader, *reader->at ? "a character is out of place" : "it ends too soon");
}

static size_t read_number(TypeReader *reader) {
    if (!is_digit(*reader->at)) fail(reader, "a number is missing");
    size_t number = 0;
    while (is_digit(*reader->at)) {
        size_t digit = take(reader) - '0';
        if (number > (PTRDIFF_MAX - digit) / 10) {
            fail(reader, TOO_LARGE);
            return 0;
        }
        number = number * 10 + digit;
    }
    return number;
}

static bool is_qualifier(char code) {
    switch (code) {
    case _C_CONST:
    case _C_IN:
    case _C_INOUT:
    case _C_OUT:
    case _C_BYCOPY:
    case _C_BYREF:
    case _C_ONEWAY:
    case _C_ATOMIC:
    case GC_INVISIBLE: return true;
    default: return false;
    }
}

const char *skip_qualifiers(const char *type) {
    while (is_qualifier(*type)) type++;
    return type;
}

static const char *skip_quoted(const char *text) {
    const char *close = *text == '"' ? strchr(text + 1, '"') : NULL;
    return close ? close + 1 : text;
}

const char *skip_field_name(const char *member) { return skip_quoted(member); }

static void read_quoted(TypeReader *reader) {
    const char *end = skip_quoted(reader->at);
    if (end == reader->at)
        fail(reader, "a name lacks its closing quote");
    else
        reader->at = end;
}

// The length of the character or string literal at `text`, or 1 if there is none. An apostrophe may
// also come from the file name in a lambda's type, so a character literal must look like one.
static size_t literal_length(const char *text) {
    char quote = *text;
    if (quote == '\'' && text[1] != '\\') return text[1] && text[2] == quote ? 3 : 1;
    if (quote != '\'' && quote != '"') return 1;
    size_t length = 1;
    while (text[length] && text[length] != quote)
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return text[length] ? length + 1 : length;
}

// Angle brackets cannot be counted, because of "->" and operator names. Instead, the arguments end
// at a '>' outside other brackets that is followed by what only follows a record's name.
static void read_template_arguments(TypeReader *reader, char close) {
    size_t open_brackets = 0;
    while (*reader->at) {
        char first = *reader->at;
        for (size_t length = literal_length(reader->at); length > 0; length--) take(reader);
        if (first == '(' || first == '{') open_brackets++;
        if ((first == ')' || first == '}') && open_brackets > 0) open_brackets--;
        if (first != '>' || open_brackets > 0) continue;
        if (*reader->at == close) return;
        if (*reader->at == '=' && !is_one_of(reader->at[1], ">,")) return;
    }
}

static char closer_of(char open) { return open == _C_UNION_B ? _C_UNION_E : _C_STRUCT_E; }

static void read_tag(TypeReader *reader) {
    char close = closer_of(take(reader));
    for (;;) {
        const char *end = reader->at;
        while (*end && *end != '=' && *end != close && *end != '<') end++;
        take_up_to(reader, end);
        if (*end != '<') return;
        take(reader);
        read_template_arguments(reader, close);
    }
}

bool read_record_name(TypeReader *reader) {
    read_tag(reader);
    return *reader->at == '=' && take(reader);
}

// Most types are a single letter. This reads one such, or nothing.
FAST_PATH const Shape *read_letter(TypeReader *reader) {
    const char *at = reader->at;
    const Shape *shape = shape_of_scalar(*at);
    if (!shape || reader->depth > NESTING_LIMIT) return NULL;
    if (*at == _C_ID && (at[1] == _C_UNDEF || at[1] == '"')) return NULL;
    take(reader);
    return shape;
}

// b position type width
static Shape read_bit_field(TypeReader *reader) {
    take(reader);
    size_t first_bit = read_number(reader);
    const Shape *integer = *reader->at == _C_ID ? NULL : shape_of_scalar(*reader->at);
    if (!integer || !integer->integer_bytes)
        return fail(reader, "a bit-field lacks its integer type");
    take(reader);
    Shape shape = *integer;
    shape.is_bit_field = true;
    shape.first_bit = first_bit;
    shape.bit_count = read_number(reader);
    return shape.bit_count <= PTRDIFF_MAX - first_bit ? shape : fail(reader, TOO_LARGE);
}

static Context read_field_name(TypeReader *reader) {
    Context context = {.in_named_field = *reader->at == '"'};
    if (context.in_named_field) read_quoted(reader);
    return context;
}

static void hide_parts(TypeReader *reader, Level *level) {
    level->essence = reader->essence;
    reader->essence = NULL;
}

static Form begin_record(TypeReader *reader, Level *level, Context context) {
    level->close = closer_of(*reader->at);
    bool is_anonymous = reader->at[1] == _C_UNDEF;
    read_tag(reader);
    if (*reader->at != '=') {
        level->shape = shape_of_unknown();
        expect(reader, level->close);
        return WHOLE;
    }
    // Whether a pointer's target shows its members depends on what the compiler had seen.
    if (context.behind_pointer && !is_anonymous) hide_parts(reader, level);
    // An empty record takes a byte in C++ alone, which only a template's name gives away.
    level->is_empty_template = reader->at[-1] == '>' && reader->at[1] == level->close;
    take(reader);
    level->shape = (Shape){.align = 1};
    return RECORD;
}

// ![size,alignment element]
static Form begin_vector(TypeReader *reader, Level *level) {
    take(reader);
    expect(reader, _C_ARY_B);
    size_t size = read_number(reader);
    expect(reader, ',');
    level->shape = shape_of_vector(size, read_number(reader));
    return VECTOR;
}

static Form begin_object(TypeReader *reader, Level *level, Context context) {
    take(reader);
    level->shape = shape_of_pointer();
    if (*reader->at == _C_UNDEF) {
        take(reader);
        if (*reader->at != '<') return WHOLE;
        hide_parts(reader, level);
        take(reader);
        level->close = '>';
        return BLOCK;
    }
    if (*reader->at == '"') {
        // Among named fields, a quoted word that a type follows is the next field's name.
        char next = *skip_quoted(reader->at);
        if (!context.in_named_field || !next || is_one_of(next, "\"})")) read_quoted(reader);
    }
    return WHOLE;
}

static Shape read_simple(TypeReader *reader) {
    char code = *reader->at;
    if (code == _C_BFLD) return read_bit_field(reader);
    if (shape_of_scalar(code)) return *shape_of_scalar(take(reader));
    bool is_unwritten = !code || is_digit(code) || (reader->depth > 1 && is_one_of(code, "\"})]>"));
    return is_unwritten ? shape_of_unknown() : fail(reader, "it has an unknown type code");
}

// Reads a type up to its first part. The context becomes that of a single part.
static Form begin_type(TypeReader *reader, Level *level, Context *context) {
    if (reader->depth++ > NESTING_LIMIT) fail(reader, "it is nested too deeply");
    level->is_atomic = false;
    level->essence = NULL;
    while (is_qualifier(*reader->at)) {
        if (*reader->at == _C_ATOMIC)
            level->is_atomic = take(reader);
        else
            reader->at++;
    }
    switch (*reader->at) {
    case _C_ID: return begin_object(reader, level, *context);
    case _C_STRUCT_B:
    case _C_UNION_B: return begin_record(reader, level, *context);
    case _C_ARY_B:
        take(reader);
        level->count = read_number(reader);
        *context = (Context){0};
        return ARRAY;
    case _C_VECTOR: *context = (Context){0}; return begin_vector(reader, level);
    case _C_COMPLEX: take(reader); return COMPLEX;
    case _C_PTR:
        take(reader);
        level->shape = shape_of_pointer();
        context->behind_pointer = true;
        return read_letter(reader) ? WHOLE : POINTER;
    default: level->shape = read_simple(reader); return WHOLE;
    }
}

static bool has_list(const Level *level) { return level->form == RECORD || level->form == BLOCK; }

FAST_PATH void add_entry(TypeReader *reader, Level *level, const Shape *entry) {
    if (level->form == RECORD &&
        !shape_add_member(&level->shape, entry, level->close == _C_UNION_E))
        level->shape = fail(reader, TOO_LARGE);
}

// Reads a list up to an entry that needs a level of its own, and says whether there is one.
static bool find_entry(TypeReader *reader, Level *level, Context *context) {
    while (*reader->at && *reader->at != level->close) {
        const Shape *letter = read_letter(reader);
        if (!letter) {
            level->entry = reader->at;
            *context = read_field_name(reader);
            return true;
        }
        add_entry(reader, level, letter);
    }
    if (level->form == RECORD && !shape_finish_record(&level->shape))
        level->shape = fail(reader, TOO_LARGE);
    if (level->form == RECORD && level->is_empty_template) level->shape.size = 1;
    // A record's closer belongs to the essence, and a block's does not.
    if (level->form == BLOCK) expect(reader, level->close);
    if (level->essence) reader->essence = level->essence;
    if (level->form == RECORD) expect(reader, level->close);
    return false;
}

// Takes in a part that has ended. A type that has no list is whole afterwards.
static void add_part(TypeReader *reader, Level *level, const Shape *part) {
    if (has_list(level)) {
        // A list has no separators, so an entry of no characters would never end it.
        if (reader->at == level->entry) fail(reader, "a character is out of place");
        return add_entry(reader, level, part);
    }
    if (level->form == ARRAY || level->form == VECTOR) expect(reader, _C_ARY_E);
    if (level->form == ARRAY || level->form == COMPLEX) {
        level->shape = *part;
        if (!shape_repeat(&level->shape, level->form == ARRAY ? level->count : 2))
            level->shape = fail(reader, TOO_LARGE);
    }
    if (level->form == VECTOR && __builtin_popcountl(level->shape.align) != 1)
        level->shape = fail(reader, "an alignment is not a power of two");
    level->form = WHOLE;
}

static bool needs_part(TypeReader *reader, Level *level, Context *context) {
    return has_list(level) ? find_entry(reader, level, context) : level->form != WHOLE;
}

// There is a level past the limit, at which the reader fails.
static size_t size_of_all_levels(void) {
    return round_up((NESTING_LIMIT + 2) * sizeof(Level), getpagesize());
}

// Not from malloc, whose locks may be held when a snapshot reads the types of ivars.
SLOW_PATH static Level *move_off_stack(const Level *levels) {
    Level *moved = system_map(size_of_all_levels(), getpagesize());
    if (!moved) fatal("out of memory: cannot read a deeply nested type encoding");
    return memcpy(moved, levels, LEVELS_ON_STACK * sizeof *levels);
}

SLOW_PATH static Shape read_compound(TypeReader *reader) {
    Level few[LEVELS_ON_STACK], *levels = few, *level = few;
    Context context = read_field_name(reader);
    level->form = begin_type(reader, level, &context);
    for (;;) {
        if (needs_part(reader, level, &context)) {
            if (++level == few + LEVELS_ON_STACK)
                level = (levels = move_off_stack(few)) + LEVELS_ON_STACK;
            level->form = begin_type(reader, level, &context);
            continue;
        }
        reader->depth--;
        if (level->is_atomic) level->shape = shape_of_atomic(level->shape);
        if (level == levels) break;
        level--;
        add_part(reader, level, &level[1].shape);
    }
    Shape shape = level->shape;
    if (levels != few) system_unmap(levels, size_of_all_levels());
    return shape;
}

Shape read_type(TypeReader *reader) {
    const Shape *letter = read_letter(reader);
    return letter ? *letter : read_compound(reader);
}

// GCC marked an argument in a register with '+', and some offsets were negative.
const char *skip_frame_offset(const char *offset) {
    if (*offset == '+') offset++;
    if (*offset == '-') offset++;
    while (is_digit(*offset)) offset++;
    return offset;
}

// Reads digits for as long as their value is below `bound`, and at least one.
static size_t read_digits_below(const char **digits, size_t bound) {
    size_t value = 0;
    while (is_digit(**digits)) {
        value = value * 10 + (*(*digits)++ - '0');
        if (value >= bound) break;
    }
    return value;
}

// An argument whose type is written as nothing leaves its offset joined to the one before, as in
// ":816". Such a run is told by its leading zero or by lying beyond the frame. It is cut as soon as
// it clears the previous argument.
static void read_argument_offset(Signature *signature) {
    const char *run = signature->reader.at, *end = run;
    size_t offset = read_digits_below(&end, signature->frame_size + 1);
    if (UNLIKELY(offset > signature->frame_size || *run == '0' || end == run)) {
        const char *first_end = run;
        size_t first = read_digits_below(&first_end, signature->least_next_offset);
        bool is_joined = first_end != run && first < signature->frame_size;
        end = is_joined ? first_end : skip_frame_offset(run);
        if (is_joined) offset = first;
    }
    signature->reader.at = end;
    signature->least_next_offset = offset + smaller(signature->shape.size, INT_MAX);
}

bool signature_next(Signature *signature) {
    TypeReader *reader = &signature->reader;
    if (!*reader->at) return false;
    bool is_result = !signature->start;
    signature->start = reader->at;
    signature->shape = read_type(reader);
    signature->end = reader->at;
    if (reader->fault) return false;
    if (is_result) {
        const char *digits = reader->at;
        signature->frame_size = read_digits_below(&digits, INT_MAX);
        reader->at = skip_frame_offset(reader->at);
    } else {
        if (*skip_qualifiers(signature->start) == _C_ARY_B) signature->shape = shape_of_pointer();
        read_argument_offset(signature);
    }
    return true;
}
