#include "smalltalk/program.h"

#include "common/text.h"
#include "smalltalk/selectors.h"

// clang-format off
static const char *const ALIASES[][2] = {
    {"Object", "NSObject"}, {"Number", "NSNumber"}, {"String", "NSString"},
    {"Array", "NSMutableArray"}, {"OrderedCollection", "NSMutableArray"},
    {"Dictionary", "NSMutableDictionary"}, {"Set", "NSMutableSet"},
    {"Exception", "NSException"}, {"Error", "NSException"},
    {"Transcript", "ETTranscript"}, {"BlockClosure", "_NSBlock"}};

static const char *const RESERVED[] = {"self", "super", "nil", "true", "false", "thisContext", NULL};
static const char *const NO_CLASS_NAMES[] = {"C", "Class", "SEL", "Protocol", NULL};

static const char *const WORDS_OF_C[] = {
    "alignas", "alignof", "asm", "auto", "bool", "break", "case", "char", "const", "constexpr",
    "continue", "default", "defined", "do", "double", "else", "enum", "extern", "float", "for",
    "goto", "id", "if", "inline", "int", "isa", "long", "nullptr", "register", "restrict", "return",
    "short", "signed", "sizeof", "static", "static_assert", "struct", "switch", "thread_local",
    "typedef", "typeof", "typeof_unqual", "union", "unsigned", "void", "volatile", "while", "_cmd", NULL};
// clang-format on

const char *method_name(const char *selector, bool is_on_class) {
    return text_format("%c%s", is_on_class ? '+' : '-', selector);
}

Declaration *declare_class(Program *program, const char *name) {
    void **slot = slot_named(&program->classes, name);
    if (!*slot) *slot = NEW(Declaration, .kind = DECLARES_CLASS, .name = name);
    return *slot;
}

Declaration *find_class(const Program *program, const char *name) {
    Declaration *cls = find_named(&program->classes, name);
    for (size_t i = 0; !cls && i < sizeof ALIASES / sizeof *ALIASES; i++)
        if (text_equals(name, ALIASES[i][0])) cls = find_named(&program->classes, ALIASES[i][1]);
    if (cls) return cls;
    cls = find_named(&program->classes, text_format("ST%s", name));
    return cls && !cls->definition ? cls : NULL;
}

Declaration *class_at(Program *program, const char *name, Place place) {
    Declaration *cls = find_class(program, name);
    if (cls) return cls;
    if (program->is_whole || text_is_one_of(name, NO_CLASS_NAMES))
        error_at(place, "'%s' is not defined", name);
    return declare_class(program, name);
}

Variable *find_variable(const Declaration *cls, const char *name) {
    for (; cls; cls = cls->superclass) {
        Variable *variable = find_named(&cls->variables, name);
        if (variable) return variable;
    }
    return NULL;
}

// Debuggers show the name, so it changes only where it must. No Smalltalk name has a $.
void name_variable(Variable *variable) {
    const char *name = variable->name;
    if (text_is_one_of(name, RESERVED))
        error_at(variable->place, "'%s' cannot name a variable", name);
    bool is_taken = text_is_one_of(name, WORDS_OF_C) || (name[0] >= 'A' && name[0] <= 'Z') ||
                    text_after(name, "st_") || text_after(name, "autumn_");
    variable->c_name = variable->hidden ? text_format("%s$%u", name, variable->scope)
                       : is_taken       ? text_format("%s$", name)
                                        : name;
}

static void enter_class(Program *program, Definition *definition) {
    Declaration *cls = definition->cls = declare_class(program, definition->name);
    if (cls->definition || cls->is_implemented || text_is_one_of(cls->name, NO_CLASS_NAMES))
        error_at(definition->place, "'%s' is already defined", cls->name);
    else
        cls->definition = definition;
}

static void enter_superclass(Program *program, Definition *definition) {
    Declaration *superclass =
        class_at(program, definition->superclass_name, definition->superclass_place);
    if (text_equals(superclass->name, "_NSBlock"))
        error_at(definition->superclass_place, "blocks can have no subclass");
    definition->cls->superclass = superclass;
}

static void check_ancestors(const Definition *definition) {
    Place place = definition->superclass_name ? definition->superclass_place : definition->place;
    unsigned depth = 0;
    for (const Declaration *cls = definition->cls->superclass; cls; cls = cls->superclass) {
        if (cls == definition->cls) fail_at(place, "'%s' would inherit from itself", cls->name);
        if (++depth > DEEPEST_NESTING)
            fail_at(place, "a class has at most %d ancestors", DEEPEST_NESTING);
    }
}

static void enter_variables(const Definition *definition) {
    EACH(variable, definition->variables) {
        void **slot = slot_named(&definition->cls->variables, variable->name);
        if (*slot) error_at(variable->place, "'%s' is declared twice", variable->name);
        *slot = variable;
        name_variable(variable);
        if (variable->kind == VARIABLE_CLASS)
            variable->c_name = text_format("%s$%s$", definition->cls->name, variable->name);
        else if (!definition->superclass_name)
            error_at(variable->place, "an extension cannot add an instance variable");
    }
}

static void check_variables(const Definition *definition) {
    EACH(variable, definition->variables) {
        if (find_variable(definition->cls->superclass, variable->name))
            error_at(variable->place, "'%s' is already inherited", variable->name);
    }
}

static void enter_methods(Program *program, const Definition *definition) {
    EACH(method, definition->methods) {
        const char *selector = method->selector;
        if (!add_name(&definition->cls->methods, method_name(selector, method->is_on_class)))
            error_at(method->place, "#%s is defined twice in %s", selector, definition->name);
        bool is_dealloc =
            text_equals(selector, "dealloc") && !method->is_on_class && definition->superclass_name;
        if (is_counting(selector) && !is_dealloc)
            error_at(method->place, "#%s cannot be defined here: memory is managed automatically",
                     selector);
        if (is_always_in_line(selector))
            error_at(method->place, "#%s cannot be defined: it is never sent", selector);
        else if (text_equals(definition->cls->name, "STUndefinedObject") && !method->is_on_class &&
                 !nil_understands(selector))
            error_at(method->place, "#%s would never run: nil answers nil to it", selector);
        add_name(&program->defined_selectors, selector);
    }
}

// Other Smalltalks send these by themselves.
static void warn_of_idle_methods(const Program *program, const Definition *definition) {
    static const char *const HINTS[][2] = {{"initialize", "#new sends #init"},
                                           {"printOn:", "printing sends #printString"}};
    EACH(method, definition->methods) {
        for (size_t i = 0; i < sizeof HINTS / sizeof *HINTS; i++)
            if (!method->is_on_class && text_equals(method->selector, HINTS[i][0]) &&
                !find_named(&program->used_selectors, method->selector))
                warn_at(method->place, "nothing here sends #%s; %s", HINTS[i][0], HINTS[i][1]);
    }
}

// One class of Objective-C holds all numbers.
static const char *extended_name(const Program *program, const char *name) {
    bool is_kind_of_number = text_equals(name, "Integer") || text_equals(name, "Float");
    return is_kind_of_number && !find_class(program, name) ? "NSNumber" : name;
}

#define EACH_DEFINITION(name)                                                                      \
    EACH(file, program->files)                                                                     \
        EACH(name, file->definitions)

void resolve_program(Program *program) {
    declare_class(program, "_NSBlock")->superclass = declare_class(program, "NSObject");
    EACH_DEFINITION(definition) {
        if (definition->superclass_name) enter_class(program, definition);
    }
    EACH_DEFINITION(definition) {
        if (!definition->superclass_name)
            definition->cls =
                class_at(program, extended_name(program, definition->name), definition->place);
        else if (definition->cls->definition == definition)
            enter_superclass(program, definition);
    }
    EACH_DEFINITION(definition) {
        check_ancestors(definition);
        enter_variables(definition);
        enter_methods(program, definition);
    }
    EACH_DEFINITION(definition) {
        check_variables(definition);
        EACH(method, definition->methods) resolve_method(program, definition, method);
    }
    fail_if_errors();
    EACH_DEFINITION(definition) warn_of_idle_methods(program, definition);
}
