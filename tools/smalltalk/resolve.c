// Gives each name in a method its meaning, and finds out what is in line and what closures share.
#include "common/text.h"
#include "smalltalk/arithmetic.h"
#include "smalltalk/control.h"
#include "smalltalk/program.h"
#include "smalltalk/selectors.h"

typedef struct {
    Program *program;
    const Definition *definition;
    Method *method;
    Table variables; // By name, the innermost.
    unsigned scope, closures, loops;
} Resolver;

static void resolve(Resolver *resolver, Node *node);

static void declare(Resolver *resolver, Variable *variable) {
    void **slot = slot_named(&resolver->variables, variable->name);
    variable->hidden = *slot;
    *slot = variable;
    if (variable->hidden && variable->hidden->scope == resolver->scope)
        error_at(variable->place, "'%s' is declared twice", variable->name);
    variable->scope = resolver->scope;
    variable->closures = resolver->closures;
    variable->loops = resolver->loops;
    name_variable(variable);
}

static void forget(Resolver *resolver, const Variables *variables) {
    for (size_t i = variables->count; i-- > 0;)
        *slot_named(&resolver->variables, variables->items[i]->name) = variables->items[i]->hidden;
}

static void resolve_children(Resolver *resolver, Node *node) {
    EACH(each, node->children) {
        resolve(resolver, each);
        node->may_autorelease |= each->may_autorelease;
    }
}

static void resolve_block(Resolver *resolver, Node *block) {
    resolver->scope++;
    resolver->closures += !block->is_in_line;
    EACH(parameter, block->parameters) declare(resolver, parameter);
    EACH(temporary, block->temporaries) declare(resolver, temporary);
    resolve_children(resolver, block);
    forget(resolver, &block->temporaries);
    forget(resolver, &block->parameters);
    resolver->closures -= !block->is_in_line;
    resolver->scope--;
    block->may_autorelease &= block->is_in_line;
}

static Variable *variable_named(const Resolver *resolver, const char *name) {
    return find_named(&resolver->variables, name) ?: find_variable(resolver->definition->cls, name);
}

static void resolve_variable(Resolver *resolver, Node *node, Variable *variable) {
    node->kind = NODE_VARIABLE;
    node->variable = variable;
    if (variable->kind == VARIABLE_INSTANCE && resolver->method->is_on_class)
        error_at(node->place, "a class method cannot use the instance variable '%s'", node->text);
    if (variable->kind == VARIABLE_TEMPORARY)
        variable->is_captured |= resolver->closures > variable->closures;
}

static void resolve_c_name(Node *node, const Declaration *declaration) {
    if (declaration->kind == DECLARES_CONSTANT) return set_integer(node, declaration->types, 10);
    if (!declaration->symbol)
        error_at(node->place, "'%s' is static or thread-local, so only C can use it",
                 declaration->name);
    node->kind = declaration->kind == DECLARES_FUNCTION ? NODE_C_CALL : NODE_C_VARIABLE;
    node->declaration = declaration;
    node->may_autorelease = true;
}

static void resolve_global(Resolver *resolver, Node *node) {
    const char *name = node->text;
    const Declaration *in_c = find_named(&resolver->program->c_names, name);
    node->kind = NODE_NIL;
    if (text_equals(name, "C")) {
        error_at(node->place, "'C' is no object; send it the name of a function");
    } else if (in_c && in_c->kind == DECLARES_FUNCTION && !find_class(resolver->program, name)) {
        error_at(node->place, "'%s' is not defined; the function is called as 'C %s'", name, name);
    } else if (name[0] < 'A' || name[0] > 'Z') {
        error_at(node->place, "'%s' is not defined", name);
    } else if (in_c && !find_class(resolver->program, name)) {
        resolve_c_name(node, in_c);
    } else {
        node->kind = NODE_CLASS;
        node->declaration = class_at(resolver->program, name, node->place);
    }
}

static bool is_name(const Node *node, const char *name) {
    return node->kind == NODE_NAME && text_equals(node->text, name);
}

static void resolve_name(Resolver *resolver, Node *node) {
    Variable *variable = variable_named(resolver, node->text);
    if (is_name(node, "self") || is_name(node, "super")) {
        node->kind = NODE_SELF;
    } else if (is_name(node, "nil")) {
        node->kind = NODE_NIL;
    } else if (is_name(node, "true") || is_name(node, "false")) {
        node->integer = is_name(node, "true");
        node->kind = NODE_TRUTH;
    } else if (variable) {
        resolve_variable(resolver, node, variable);
    } else {
        resolve_global(resolver, node);
    }
}

static void resolve_assignment(Resolver *resolver, Node *node) {
    Node *target = child(node, 0);
    bool is_self = is_name(target, "self");
    bool is_declared = variable_named(resolver, target->text);
    resolve(resolver, child(node, 1));
    node->may_autorelease = child(node, 1)->may_autorelease;
    if (!is_self && !is_declared)
        return error_at(target->place, "'%s' is not a declared variable", target->text);
    resolve(resolver, target);
    Method *method = resolver->method;
    method->assigns_self |= is_self;
    if (is_self && (!ownership_by_name(method->selector).takes_receiver || method->is_on_class ||
                    resolver->closures))
        error_at(target->place, "only an initializer can assign to 'self', and not from a closure");
    if (target->kind != NODE_VARIABLE) return;
    Variable *variable = target->variable;
    if (variable->kind == VARIABLE_FIXED)
        error_at(target->place, "the parameter '%s' cannot be assigned", target->text);
    variable->changes_in_loop |= resolver->loops > variable->loops;
    // Until then, a closure may as well have a copy.
    variable->may_change_later |= variable->is_captured || variable->changes_in_loop;
}

// Its name is the first keyword. The arguments follow the keywords, or stand in one {array}.
static void resolve_c_call(Resolver *resolver, Node *node) {
    const char *name = allocated(strndup(node->text, strcspn(node->text, ":")));
    const Declaration *declaration = find_named(&resolver->program->c_names, name);
    node->children.items++;
    node->children.count--;
    bool is_function = declaration && declaration->kind == DECLARES_FUNCTION;
    if (is_function && node->children.count == 1 && child(node, 0)->kind == NODE_ARRAY &&
        (declaration->parameter_count != 1 || declaration->is_variadic))
        node->children = child(node, 0)->children;
    resolve_children(resolver, node);
    if (!declaration)
        return error_at(node->place, "C declares no '%s'; <import: 'HEADER'> may be missing", name);
    size_t given = node->children.count, wanted = declaration->parameter_count;
    if (given < wanted || (given > wanted && !declaration->is_variadic))
        error_at(node->place, "'%s' takes %zu argument%s, not %zu", name, wanted,
                 wanted == 1 ? "" : "s", given);
    else if (given > MOST_ARGUMENTS)
        error_at(node->place, "a call has at most %d arguments", MOST_ARGUMENTS);
    resolve_c_name(node, declaration);
}

// Foundation's would take any result for an object.
static const char *safe_selector(const char *selector) {
    if (text_equals(selector, "performSelector:")) return "perform:";
    if (text_equals(selector, "performSelector:withObject:")) return "perform:with:";
    return text_equals(selector, "performSelector:withObject:withObject:") ? "perform:with:with:"
                                                                           : selector;
}

static void check_selector(const Resolver *resolver, const Node *send) {
    const Program *program = resolver->program;
    if (is_counting(send->text))
        error_at(send->place, "#%s cannot be sent: memory is managed automatically", send->text);
    if (find_named(&program->variadic_selectors, send->text) &&
        !find_named(&program->defined_selectors, send->text))
        error_at(send->place, "#%s takes a variable number of arguments, which no message can give",
                 send->text);
}

static void resolve_super(const Resolver *resolver, Node *send) {
    const Declaration *cls = resolver->definition->cls;
    child(send, 0)->kind = NODE_SUPER;
    if (!cls->superclass && cls->is_implemented)
        error_at(child(send, 0)->place, "%s has no superclass", cls->name);
    // That is done anyway.
    if (text_equals(send->text, "dealloc") && text_equals(resolver->method->selector, "dealloc"))
        *send = (Node){.kind = NODE_NIL, .place = send->place};
}

static void resolve_send(Resolver *resolver, Node *send) {
    if (is_name(child(send, 0), "C") && !variable_named(resolver, "C"))
        return resolve_c_call(resolver, send);
    if (is_name(child(send, 0), "super")) resolve_super(resolver, send);
    if (send->kind != NODE_SEND) return;
    send->text = safe_selector(send->text);
    // It is the same class as Array, but this one's new: leaves it empty.
    if (is_name(child(send, 0), "OrderedCollection") && text_equals(send->text, "new:") &&
        !find_named(&resolver->program->classes, "OrderedCollection"))
        send->text = "arrayWithCapacity:";
    if (child(send, 0)->kind != NODE_SUPER)
        add_name(&resolver->program->used_selectors, send->text);
    check_selector(resolver, send);
    bool is_loop = choose_blocks_in_line(send);
    resolver->loops += is_loop;
    resolve_children(resolver, send);
    resolver->loops -= is_loop;
    send->may_autorelease |= !send->is_in_line && !has_fast_path(send);
}

static void resolve(Resolver *resolver, Node *node) {
    switch (node->kind) {
    case NODE_NAME: return resolve_name(resolver, node);
    case NODE_ASSIGNMENT: return resolve_assignment(resolver, node);
    case NODE_SEND: return resolve_send(resolver, node);
    case NODE_BLOCK: return resolve_block(resolver, node);
    case NODE_SYMBOL: add_name(&resolver->program->used_selectors, node->text); break;
    case NODE_RETURN: resolver->method->is_home |= resolver->closures > 0; break;
    default: break;
    }
    resolve_children(resolver, node);
}

void resolve_method(Program *program, const Definition *definition, Method *method) {
    Resolver resolver = {program, definition, method, {0}, 0, 0, 0};
    method->body->is_in_line = true;
    resolve_block(&resolver, method->body);
    table_clear(&resolver.variables);
}
