// Format strings: printf's, with %@ for objects, and %C and %S for UTF-16.
#include "core/strings.h"

enum { MOST_POSITIONS = 100, NOT_GIVEN = -1 };

typedef enum { NO_VALUE, INT_VALUE, LONG_VALUE, POINTER, DOUBLE, LONG_DOUBLE } Kind;

typedef struct {
    union {
        int64_t integer;
        const void *pointer;
        double real;
    };
    // Apart, or all would be copied as this, which valgrind rounds to a double.
    long double long_real;
} Value;

// A width or precision, which may come from an argument. Positions count from 1, and 0 is the next.
typedef struct {
    int value, position;
    bool is_argument;
} Amount;

typedef struct {
    int position;
    unsigned flags; // A bit for each of FLAGS.
    Amount width, precision;
    unsigned bits; // Of an integer.
    char conversion;
    Kind kind;
} Directive;

static const char FLAGS[] = "-+ #0'";
enum { FLAG_LEFT = 1 };

typedef struct {
    Text text;
    size_t at;
} Cursor;

FAST_PATH uint16_t peek(const Cursor *cursor) {
    return cursor->at < cursor->text.length ? text_at(cursor->text, cursor->at) : 0;
}

FAST_PATH bool take(Cursor *cursor, char wanted) {
    return peek(cursor) == wanted ? ++cursor->at : false;
}

static _Noreturn void refuse(Text format, const char *problem) {
    NSString *shown =
        autorelease(string_create(text_slice(format, 0, smaller(format.length, 200))));
    raise_with(NSInvalidArgumentException, @"the format \"%@\" %s", shown, problem);
}

FAST_PATH int read_number(Cursor *cursor) {
    int64_t number = 0;
    for (; is_digit(peek(cursor)); cursor->at++)
        if ((number = 10 * number + peek(cursor) - '0') > INT_MAX)
            refuse(cursor->text, "has a number that is too large");
    return (int)number;
}

FAST_PATH int read_position(Cursor *cursor) {
    size_t start = cursor->at;
    int position = read_number(cursor);
    if (!position || !take(cursor, '$')) return cursor->at = start, 0;
    if (position > MOST_POSITIONS) refuse(cursor->text, "names an argument after the 100th");
    return position;
}

FAST_PATH Amount read_amount(Cursor *cursor) {
    if (take(cursor, '*')) return (Amount){0, read_position(cursor), true};
    return (Amount){read_number(cursor), 0, false};
}

FAST_PATH unsigned flag_for(uint16_t unit) {
    for (unsigned i = 0; unit <= '0' && FLAGS[i]; i++)
        if (FLAGS[i] == unit) return 1 << i;
    return 0;
}

// The cursor is after the percent sign.
FAST_PATH Directive read_directive(Cursor *cursor) {
    Directive directive = {.position = read_position(cursor), .bits = 32};
    for (unsigned flag; (flag = flag_for(peek(cursor))); cursor->at++) directive.flags |= flag;
    directive.width = read_amount(cursor);
    directive.precision = take(cursor, '.') ? read_amount(cursor) : (Amount){NOT_GIVEN, 0, false};
    bool is_long_double = take(cursor, 'L');
    if (take(cursor, 'h'))
        directive.bits = take(cursor, 'h') ? 8 : 16;
    else if (take(cursor, 'l') || take(cursor, 'q') || take(cursor, 'z') || take(cursor, 't') ||
             take(cursor, 'j') || is_long_double)
        directive.bits = 64, take(cursor, 'l');
    uint16_t conversion = peek(cursor);
    cursor->at++;
    directive.conversion = (char)conversion;
    // clang-format off
    switch (conversion) {
    case 'D': case 'U': case 'O': directive.conversion |= 0x20; // Falls through.
    case 'd': case 'i': case 'u': case 'o': case 'x': case 'X': case 'c': case 'C':
        directive.kind = directive.bits == 64 ? LONG_VALUE : INT_VALUE;
        break;
    case 'f': case 'F': case 'e': case 'E': case 'g': case 'G': case 'a': case 'A':
        directive.kind = is_long_double ? LONG_DOUBLE : DOUBLE;
        break;
    case '@': case 's': case 'S': case 'p': directive.kind = POINTER; break;
    case '%': break;
    default: refuse(cursor->text, "has a directive that is unfinished or not supported");
    }
    // clang-format on
    return directive;
}

// Gives the text up to the next directive. Returns whether there is one.
FAST_PATH bool find_directive(Cursor *cursor, Text *passed) {
    size_t start = cursor->at;
    while (cursor->at < cursor->text.length && text_at(cursor->text, cursor->at) != '%')
        cursor->at++;
    *passed = text_slice(cursor->text, start, cursor->at - start);
    return take(cursor, '%');
}

typedef struct {
    va_list list;
    Text format;
    Value *by_position; // NULL until a directive names one.
} Arguments;

FAST_PATH Value next_argument(Arguments *arguments, Kind kind) {
    switch (kind) {
    case INT_VALUE: return (Value){.integer = va_arg(arguments->list, int)};
    case LONG_VALUE: return (Value){.integer = va_arg(arguments->list, long)};
    case DOUBLE: return (Value){.real = va_arg(arguments->list, double)};
    case LONG_DOUBLE: return (Value){.long_real = va_arg(arguments->list, long double)};
    default: return (Value){.pointer = va_arg(arguments->list, void *)};
    }
}

// An argument that is used twice is read as the wider kind, so that no pointer is cut short.
static void note_kind(uint8_t *kinds, int position, Kind kind, Text format) {
    Kind before = kinds[position];
    if (position && before && before != kind && greater(before, kind) >= DOUBLE)
        refuse(format, "uses one argument as two types");
    kinds[position] = greater(before, kind);
}

// An argument can be reached only through the types of those before it. As in Cocoa, one that the
// format leaves out is taken for a pointer.
SLOW_PATH static void read_by_position(Arguments *arguments) {
    uint8_t kinds[MOST_POSITIONS + 1] = {0};
    Text passed;
    for (Cursor cursor = {arguments->format, 0}; find_directive(&cursor, &passed);) {
        Directive directive = read_directive(&cursor);
        if (directive.kind) note_kind(kinds, directive.position, directive.kind, cursor.text);
        if (directive.width.is_argument)
            note_kind(kinds, directive.width.position, INT_VALUE, cursor.text);
        if (directive.precision.is_argument)
            note_kind(kinds, directive.precision.position, INT_VALUE, cursor.text);
    }
    if (kinds[0]) refuse(arguments->format, "numbers some of its arguments and not others");
    size_t last = MOST_POSITIONS;
    while (!kinds[last]) last--;
    arguments->by_position = memory_take(last + 1, sizeof(Value), POINTERS);
    for (size_t i = 1; i <= last; i++)
        arguments->by_position[i] = next_argument(arguments, kinds[i]);
}

FAST_PATH Value argument(Arguments *arguments, int position, Kind kind) {
    if (LIKELY(!position)) return next_argument(arguments, kind);
    if (!arguments->by_position) read_by_position(arguments);
    return arguments->by_position[position];
}

static void append_padded(String *builder, const Directive *directive, Text text) {
    size_t padding = greater(directive->width.value, text.length) - text.length;
    if (directive->flags & FLAG_LEFT) string_append(builder, text);
    if (padding) string_reserve(builder, builder->length + padding, false);
    while (padding--) string_append(builder, ASCII_TEXT(" "));
    if (!(directive->flags & FLAG_LEFT)) string_append(builder, text);
}

static int print(char *to, size_t room, const Directive *directive, const Value *value) {
    char format[sizeof FLAGS + 8] = "%", *end = format + 1;
    for (unsigned i = 0; FLAGS[i]; i++)
        if (directive->flags >> i & 1) *end++ = FLAGS[i];
    end = stpcpy(end, directive->kind == DOUBLE        ? "*.*"
                      : directive->kind == LONG_DOUBLE ? "*.*L"
                                                       : "*.*l");
    *end = directive->conversion;
    int width = directive->width.value, precision = directive->precision.value;
    if (directive->kind == DOUBLE)
        return autumn_plain_print(to, room, format, width, precision, value->real);
    if (directive->kind == LONG_DOUBLE)
        return autumn_plain_print(to, room, format, width, precision, value->long_real);
    return autumn_plain_print(to, room, format, width, precision, value->integer);
}

static void append_printed(String *builder, const Directive *directive, const Value *value) {
    char few[128];
    int length = print(few, sizeof few, directive, value);
    if (length < 0) raise_out_of_memory(INT_MAX, 1);
    if ((size_t)length < sizeof few) return string_append(builder, (Text){few, length, false});
    DROPPED_AT_END char *many = memory_take((size_t)length + 1, 1, BYTES);
    print(many, (size_t)length + 1, directive, value);
    string_append(builder, (Text){many, length, false});
}

FAST_PATH void append_integer(String *builder, const Directive *directive, int64_t integer) {
    bool is_signed = directive->conversion == 'd' || directive->conversion == 'i';
    unsigned spare = 64 - directive->bits;
    uint64_t raised = (uint64_t)integer << spare;
    integer = is_signed ? (int64_t)raised >> spare : (int64_t)(raised >> spare);
    if (directive->flags || directive->width.value || directive->precision.value != NOT_GIVEN ||
        !(is_signed || directive->conversion == 'u'))
        return append_printed(builder, directive, &(Value){.integer = integer});
    char digits[LONGEST_DECIMAL];
    bool is_negative = is_signed && integer < 0;
    size_t length =
        autumn_plain_write_decimal(digits, is_negative ? -(uint64_t)integer : integer, is_negative);
    string_append(builder, (Text){digits, length, false});
}

FAST_PATH NSString *description_of(id object) {
    return is_tiny(object) || string_fields(object) ? object : [object description] ?: @"(null)";
}

void string_append_object(String *builder, id object) {
    string_append(builder, text_of(description_of(object)));
}

// For %s, %S, %c, %C and %p.
static NSString *create_piece(const Directive *directive, const Value *value) {
    size_t most = directive->precision.value, length = 0;
    unichar unit = directive->conversion == 'c' ? (uint8_t)value->integer : (unichar)value->integer;
    char address[24];
    if (directive->kind != POINTER) return string_create((Text){&unit, 1, true});
    if (directive->conversion == 'p') {
        length = autumn_plain_print(address, sizeof address, "0x%lx", value->integer);
        return string_create((Text){address, length, false});
    }
    if (!value->pointer) return @"(null)";
    if (directive->conversion == 's')
        return string_create_leniently(value->pointer, strnlen(value->pointer, most));
    while (length < most && ((const unichar *)value->pointer)[length]) length++;
    return string_create((Text){value->pointer, length, true});
}

FAST_PATH void append_directive(String *builder, Directive directive, Arguments *arguments) {
    Amount *width = &directive.width, *precision = &directive.precision;
    if (width->is_argument) {
        int64_t given = (int)argument(arguments, width->position, INT_VALUE).integer;
        if (given < 0) directive.flags |= FLAG_LEFT;
        width->value = (int)smaller(labs(given), INT_MAX);
    }
    if (precision->is_argument)
        precision->value =
            MAX((int)argument(arguments, precision->position, INT_VALUE).integer, NOT_GIVEN);
    if (!directive.kind) return string_append(builder, ASCII_TEXT("%"));
    Value value = argument(arguments, directive.position, directive.kind);
    if (directive.conversion == '@')
        return append_padded(builder, &directive, text_of(description_of((id)value.pointer)));
    if (directive.kind >= DOUBLE) return append_printed(builder, &directive, &value);
    if (directive.kind != POINTER && (directive.conversion | 0x20) != 'c')
        return append_integer(builder, &directive, value.integer);
    RELEASED_AT_END NSString *piece = create_piece(&directive, &value);
    append_padded(builder, &directive, text_of(piece));
}

static void end_arguments(Arguments *arguments) {
    va_end(arguments->list);
    if (arguments->by_position) memory_drop(arguments->by_position);
}

void string_append_format(String *builder, NSString *format, va_list list) {
    // An argument's -description could change a mutable one.
    if (cluster_has_mutable(&strings, format)) format = autorelease([format copy]);
    AT_SCOPE_END(end_arguments) Arguments arguments = {.format = text_of(format)};
    va_copy(arguments.list, list);
    for (Cursor cursor = {arguments.format, 0};;) {
        Text passed;
        bool has_directive = find_directive(&cursor, &passed);
        if (passed.length) string_append(builder, passed);
        if (!has_directive) return; // NOLINT(clang-analyzer-valist.*): end_arguments runs.
        append_directive(builder, read_directive(&cursor), &arguments);
    }
}

NSString *string_create_formatted(NSString *format, va_list arguments) {
    BUILDER(builder);
    string_append_format(&builder, format, arguments);
    return string_create_built(&builder);
}
