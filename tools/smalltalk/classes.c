#include "smalltalk/classes.h"

#include "common/text.h"
#include "smalltalk/expressions.h"

#include <stdint.h>

// Two categories of one class must differ in name, wherever they come from.
static const char *new_category(const File *file) {
    uint32_t hash = 0;
    for (const char *byte = file->source->path; *byte; byte++) hash = hash * 31 + (uint8_t)*byte;
    return text_format("%s_%08x", new_name(), hash);
}

static const char *declared_types(const Declaration *cls, const char *name) {
    const char *types = NULL;
    for (; cls && !types; cls = cls->superclass) types = find_named(&cls->method_types, name);
    return types;
}

static void emit_conventions(const Program *program, Place place) {
    emit(place, "static const ST_Convention st_conventions[] = {");
    EACH(each, program->conventions) {
        emit(place, "{%s, %s, %d, %d, %u},", as_literal(each->name), as_literal(each->owner),
             each->ownership.takes_receiver, each->ownership.gives_result,
             each->ownership.taken_arguments);
    }
    emit(place, "{0}};");
}

// The definition may have a +load of its own.
static void emit_adoption(const File *file, const Definition *definition) {
    Place place = definition->place;
    emit(place, "@implementation %s (%s) + (void)load { static const ST_Method st_methods[] = {",
         definition->cls->name, new_category(file));
    EACH(method, definition->methods) {
        const char *name = method_name(method->selector, method->is_on_class),
                   *types = declared_types(definition->cls, name);
        emit(method->place, "{\"%s\", ST_HERE, %s},", name, types ? as_literal(types) : "0");
    }
    emit(place, "{0}}; autumn_smalltalk_note_conventions(st_conventions);");
    emit(place, "autumn_smalltalk_adopt(self, st_methods); } @end");
}

// Clang's name for its function has _ for each colon, so move:to: and move_to: would share one.
static bool claim_function_name(Table *names, const Definition *definition, const Method *method) {
    char *name =
        text_format("%d%s__%s", method->is_on_class, definition->cls->name, method->selector);
    for (char *colon; (colon = strchr(name, ':'));) *colon = '_';
    return add_name(names, name);
}

static void translate_definition(const File *file, const Definition *definition, Table *functions) {
    Place place = definition->place;
    emit_interface(definition->cls);
    EACH(variable, definition->variables) {
        if (variable->kind == VARIABLE_CLASS)
            emit(variable->place, "__attribute__((visibility(\"hidden\"))) id %s;",
                 variable->c_name);
    }
    if (definition->superclass_name)
        emit(place, "@implementation %s", definition->cls->name);
    else
        emit(place, "@implementation %s (%s)", definition->cls->name, new_category(file));
    LIST(Method) namesakes = {0};
    EACH(method, definition->methods) {
        if (claim_function_name(functions, definition, method))
            translate_method(definition->cls, method);
        else
            ADD(namesakes, method);
    }
    EACH(method, namesakes) {
        emit(place, "@end @implementation %s (%s)", definition->cls->name, new_category(file));
        translate_method(definition->cls, method);
    }
    free((void *)namesakes.items);
    emit(place, "@end");
    if (definition->methods.count) emit_adoption(file, definition);
}

// A program's own `main` takes its place.
static void emit_main(const Definition *definition) {
    const char *tool = class_text(definition->cls);
    emit(definition->place,
         "__attribute__((weak)) int main(int st_count, char **st_arguments) { return "
         "autumn_smalltalk_main(st_count, st_arguments, %s); }",
         tool);
}

void translate_file(const Program *program, const File *file, FILE *output) {
    output_start();
    // This has clang list the header among the file's dependencies.
    EACH(header, file->imports) emit_declaration("#if __has_include(\"%s\")\n#endif", header->text);
    if (file->definitions.count) emit_conventions(program, file->definitions.items[0]->place);
    Table functions = {0};
    EACH(definition, file->definitions) {
        translate_definition(file, definition, &functions);
        if (definition->superclass_name && text_equals(definition->name, MAIN_CLASS))
            emit_main(definition);
    }
    table_clear(&functions);
    output_finish(output);
}
