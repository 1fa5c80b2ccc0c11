#include "smalltalk/output.h"

#include "common/text.h"
#include "smalltalk/selectors.h"

#include <stdarg.h>

typedef struct {
    FILE *stream;
    char *text;
    size_t size;
} Section;

// In the order in which they stand in the file.
enum { MACROS, MESSAGES, DECLARATIONS, CODE, SECTION_COUNT };

static Section sections[SECTION_COUNT];
static Table declared;
static unsigned name_count;

static void section_open(Section *section) {
    section->stream = allocated(open_memstream(&section->text, &section->size));
}

static char *section_close(Section *section) {
    return allocated(fclose(section->stream) == 0 ? section->text : NULL);
}

void output_start(void) {
    for (size_t i = 0; i < SECTION_COUNT; i++) section_open(&sections[i]);
    table_clear(&declared);
    name_count = 0;
}

// The root's ivars are left out, as any Objective-C class's are: the runtime places those of a
// subclass. The root is said to have every method, with boxed types.
void output_finish(FILE *file) {
    static const char *const HEADINGS[] = {
        [MACROS] = "#pragma clang diagnostic ignored \"-Weverything\"\n"
                   "#include <autumn/smalltalk/compiled.h>\n",
        [MESSAGES] = "__attribute__((objc_root_class)) @interface NSObject { Class isa; } @end\n"
                     "@interface NSObject (st_messages)\n",
        [DECLARATIONS] = "@end\n",
        [CODE] = ""};
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        fputs(HEADINGS[i], file);
        char *text = section_close(&sections[i]);
        fputs(text, file);
        free(text);
    }
}

#define FORMATTED(format)                                                                          \
    ({                                                                                             \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        char *formatted;                                                                           \
        int length = vasprintf(&formatted, format, arguments);                                     \
        va_end(arguments);                                                                         \
        (char *)allocated(length < 0 ? NULL : formatted);                                          \
    })

void emit(Place place, const char *format, ...) {
    char *line = FORMATTED(format);
    fprintf(sections[CODE].stream, "#line %u\n%s\n", place.line, line);
    free(line);
}

static void emit_once(size_t section, char *line) {
    if (add_name(&declared, line)) fprintf(sections[section].stream, "%s\n", line);
    free(line);
}

void emit_declaration(const char *format, ...) { emit_once(DECLARATIONS, FORMATTED(format)); }

const char *new_name(void) { return text_format("st_%u", ++name_count); }

Operand emit_value(Place place, Form form, const char *format, ...) {
    static const char *const TYPES[] = {
        [AS_OBJECT] = "id", [AS_TRUTH] = "_Bool", [AS_SMALL_INTEGER] = "long"};
    Operand operand = {form, .text = new_name()};
    char *value = FORMATTED(format);
    emit(place, "ST_UNSEEN %s %s = %s;", TYPES[form], operand.text, value);
    free(value);
    return operand;
}

Operand kept(Place place, Operand operand) {
    return operand.may_change ? emit_value(place, operand.form, "%s", operand.text) : operand;
}

const char *as_object(Operand operand) {
    if (operand.form == AS_OBJECT) return operand.text;
    return text_format(operand.form == AS_TRUTH ? "st_boolean(%s)" : "st_small(%s)", operand.text);
}

const char *as_truth(Operand operand) {
    return operand.form == AS_TRUTH ? operand.text
                                    : text_format("st_test(%s, ST_HERE)", as_object(operand));
}

const char *as_integer(Operand operand) {
    if (operand.form == AS_SMALL_INTEGER) return operand.text;
    return operand.integer ?: text_format("st_value(%s)", as_object(operand));
}

// A question mark could start a trigraph.
const char *as_literal(const char *text) {
    Section literal;
    section_open(&literal);
    fputc('"', literal.stream);
    for (const unsigned char *byte = (const void *)text; *byte; byte++) {
        bool is_plain = *byte >= ' ' && *byte <= '~' && !strchr("\"\\?", *byte);
        fprintf(literal.stream, is_plain ? "%c" : "\\%03o", *byte);
    }
    fputc('"', literal.stream);
    return section_close(&literal);
}

const char *as_identifier(const char *name) {
    if (!text_equals(name, "defined")) emit_once(MACROS, text_format("#undef %s", name));
    return name;
}

Result result_start(Place place, Use use) {
    if (use == FOR_EFFECT) return (Result){use, NIL};
    return (Result){use, emit_value(place, use == FOR_TEST ? AS_TRUTH : AS_OBJECT, "0")};
}

void result_set(Place place, Result result, Operand operand) {
    if (result.operand.integer)
        emit(place, "%s = %s;", result.operand.integer, as_integer(operand));
    if (result.use != FOR_EFFECT)
        emit(place, "%s = %s;", result.operand.text,
             result.use == FOR_TEST ? as_truth(operand) : as_object(operand));
}

// Each keyword with the next of the texts.
static const char *interleave(const char *selector, const char *const *texts) {
    if (!strchr(selector, ':')) return as_identifier(selector);
    const char *whole = "";
    for (const char *colon; (colon = strchr(selector, ':')); selector = colon + 1) {
        const char *keyword = as_identifier(text_format("%.*s", (int)(colon - selector), selector));
        whole = text_format("%s %s:%s", whole, keyword, *texts++);
    }
    return whole;
}

// Smalltalk need not keep to ARC's rules for initializers, so those have only their effects.
const char *method_head(const char *selector, bool is_on_class, const Variables *parameters) {
    const char *declarators[MOST_ARGUMENTS] = {0};
    for (size_t i = 0; i < count_colons(selector); i++)
        declarators[i] = parameters
                             ? text_format("(id)%s", as_identifier(parameters->items[i]->c_name))
                             : text_format("(id)st_%zu", i);
    const char *ownership = !ownership_by_name(selector).takes_receiver ? ""
                            : is_on_class                               ? " ST_OWNED"
                                                                        : " ST_INITIALIZER";
    return text_format("%c (ST_BOXED)%s%s", is_on_class ? '+' : '-',
                       interleave(selector, declarators), ownership);
}

const char *message(const char *receiver, const char *selector, const char *const *arguments) {
    emit_once(MESSAGES, text_format("%s;", method_head(selector, false, NULL)));
    return text_format("[%s %s]", receiver, interleave(selector, arguments));
}

void emit_interface(const Declaration *cls) {
    if (text_equals(cls->name, "NSObject") || !add_name(&declared, cls->name)) return;
    if (cls->superclass) emit_interface(cls->superclass);
    FILE *stream = sections[DECLARATIONS].stream;
    fprintf(stream, "@interface %s : %s { @public\n", as_identifier(cls->name),
            cls->superclass ? cls->superclass->name : "NSObject");
    if (cls->definition) {
        EACH(variable, cls->definition->variables) {
            if (variable->kind == VARIABLE_INSTANCE)
                fprintf(stream, "id %s;\n", as_identifier(variable->c_name));
        }
    }
    fputs("} @end\n", stream);
}
