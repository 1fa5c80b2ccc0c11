#include "smalltalk/expressions.h"

#include "common/text.h"
#include "smalltalk/arithmetic.h"
#include "smalltalk/control.h"
#include "smalltalk/literals.h"
#include "smalltalk/selectors.h"

static const Declaration *owner;
static const Method *method;
static unsigned closures; // Around the code that is being translated.

static bool is_dealloc(void) { return text_equals(method->selector, "dealloc"); }

static bool is_shared(const Variable *variable) {
    return variable->is_captured && variable->may_change_later;
}

bool is_pure(const Node *node) {
    switch (node->kind) {
    case NODE_ARRAY:
    case NODE_ASSIGNMENT:
    case NODE_SEND:
    case NODE_CASCADE:
    case NODE_C_CALL: return false;
    default: return true;
    }
}

const char *variable_text(const Node *node) {
    if (node->kind != NODE_VARIABLE) return NULL;
    const Variable *variable = node->variable;
    const char *name = as_identifier(variable->c_name);
    if (variable->kind == VARIABLE_CLASS)
        emit_declaration("extern __attribute__((visibility(\"hidden\"))) id %s;", name);
    if (variable->kind != VARIABLE_INSTANCE) return name;
    if (!method->assigns_self) return text_format("self->%s", name);
    return text_format("(ST_BITS(self) == st_first_self ? (void)0 : "
                       "autumn_smalltalk_check_self(self, %s, ST_HERE), self)->%s",
                       class_text(owner), name);
}

// What a send can overwrite is copied, or under ARC the object could die while it is in use.
static Operand translate_variable(const Node *node) {
    const Variable *variable = node->variable;
    const char *text = variable_text(node);
    if (variable->kind == VARIABLE_FIXED)
        return (Operand){variable->is_counter ? AS_SMALL_INTEGER : AS_OBJECT, .text = text};
    if (variable->kind == VARIABLE_TEMPORARY && !is_shared(variable))
        return (Operand){AS_OBJECT, text, true, variable->integer};
    return emit_value(node->place, AS_OBJECT, "%s", text);
}

static Operand translate_assignment(const Node *node) {
    Operand value = translate(child(node, 1), FOR_VALUE);
    const Node *target = child(node, 0);
    if (target->kind == NODE_VARIABLE && target->variable->integer)
        emit(node->place, "%s = %s;", target->variable->integer, as_integer(value));
    emit(node->place, "%s = %s;", variable_text(target) ?: "self", as_object(value));
    return value;
}

void translate_children(const Node *node, size_t count, Operand *operands) {
    for (size_t i = 0; i < count; i++) {
        operands[i] = translate(child(node, i), FOR_VALUE);
        for (size_t later = i + 1; later < count; later++)
            if (!is_pure(child(node, later)))
                operands[i] = kept(child(node, i)->place, operands[i]);
    }
}

const char *send_text(const char *selector, const char *receiver, const char *const *arguments) {
    if (nil_understands(selector))
        receiver = text_format("%s ?: autumn_smalltalk_undefined", receiver);
    const char *send = message(text_format("(%s)", receiver), selector, arguments);
    if (!text_equals(selector, "isEqual:")) return send;
    return text_format("st_is_unique(%s) ? st_boolean(%s == %s) : %s", receiver, receiver,
                       arguments[0], send);
}

static Operand emit_call(Place place, const char *call, Use use) {
    if (use != FOR_EFFECT) return emit_value(place, AS_OBJECT, "(ST_MARK, %s)", call);
    emit(place, "ST_MARK; (void)(%s);", call);
    return NIL;
}

Operand emit_send(Place place, const char *selector, const Operand *operands, Use use) {
    const char *arguments[MOST_ARGUMENTS];
    for (size_t i = 0; i < count_colons(selector); i++) arguments[i] = as_object(operands[i + 1]);
    return emit_call(place, send_text(selector, as_object(operands[0]), arguments), use);
}

// Each with a comma before it.
static const char *listed(const Operand *operands, size_t count) {
    const char *list = "";
    for (size_t i = 0; i < count; i++) list = text_format("%s, %s", list, as_object(operands[i]));
    return list;
}

// The same variable as clang reads for a class, which takes no send.
const char *class_text(const Declaration *cls) {
    if (text_equals(cls->name, "_NSBlock")) return "autumn_smalltalk_block_class()";
    emit_declaration("extern ST_BORROWED st_class_%s __asm__(\"._OBJC_REF_CLASS_%s\");", cls->name,
                     cls->name);
    return text_format("st_class_%s", cls->name);
}

static Operand emit_send_to_super(const Node *send, const Operand *operands, Use use) {
    Ownership ownership = ownership_by_name(send->text);
    size_t count = send->children.count - 1;
    const char *selector = new_name(), *type = new_name(), *receiver = operands[0].text,
               *parameters = "";
    for (size_t i = 0; i < count; i++) parameters = text_format("%s, id", parameters);
    emit(send->place,
         "static ST_Selector %s = {\"%s\", \"" BOXED_TYPES
         "\"}; typedef %s id %s(%s id, ST_Selector *%s);",
         selector, send->text, ownership.gives_result ? "ST_OWNED" : "", type,
         ownership.takes_receiver ? "ST_TAKEN" : "", parameters);
    return emit_call(send->place,
                     text_format("((%s *)st_find_super(%s, %s, %d, &%s))(%s, &%s%s)", type,
                                 receiver, class_text(owner), method->is_on_class, selector,
                                 receiver, selector, listed(operands + 1, count)),
                     use);
}

static Operand translate_send(const Node *send, Use use) {
    if (send->is_in_line) return translate_control(send, use);
    if (has_fast_path(send)) return translate_arithmetic(send, use);
    Operand operands[1 + MOST_ARGUMENTS];
    translate_children(send, send->children.count, operands);
    return child(send, 0)->kind == NODE_SUPER ? emit_send_to_super(send, operands, use)
                                              : emit_send(send->place, send->text, operands, use);
}

static Operand translate_cascade(const Node *cascade, Use use) {
    Operand receiver = translate(child(cascade, 0), FOR_VALUE);
    cascade->variable->c_name =
        emit_value(cascade->place, AS_OBJECT, "%s", as_object(receiver)).text;
    size_t last = cascade->children.count - 1;
    for (size_t i = 1; i < last; i++) translate(child(cascade, i), FOR_EFFECT);
    return translate(child(cascade, last), use);
}

static Operand translate_array(const Node *node) {
    if (is_literal(node)) return translate_literal(node);
    Operand array =
        emit_value(node->place, AS_OBJECT, "autumn_smalltalk_array(%zu)", node->children.count);
    EACH(element, node->children) {
        emit(element->place, "{");
        const char *value = as_object(translate(element, FOR_VALUE));
        emit(element->place, "autumn_smalltalk_append(%s, %s); }", array.text, value);
    }
    return array;
}

// C's names may be anything, so each gets one of ours.
static const char *c_symbol(const Declaration *declaration) {
    const char *name = text_format("st_c_%s", declaration->name);
    emit_declaration(declaration->kind == DECLARES_FUNCTION ? "extern void %s(void) __asm__(%s);"
                                                            : "extern char %s[] __asm__(%s);",
                     name, as_literal(declaration->symbol));
    return name;
}

static Operand translate_c_call(const Node *node, Use use) {
    Operand operands[MOST_ARGUMENTS];
    translate_children(node, node->children.count, operands);
    const char *arguments = listed(operands, node->children.count), *cache = new_name();
    emit(node->place, "static void *%s;", cache);
    Ownership ownership = node->declaration->ownership;
    return emit_call(
        node->place,
        text_format("%s(&%s, %s, (void *)%s, %u, %zu%s)",
                    ownership.gives_result ? "st_call_for_owned" : "autumn_smalltalk_call", cache,
                    as_literal(node->declaration->types), c_symbol(node->declaration),
                    ownership.taken_arguments, node->children.count, arguments),
        use);
}

static Operand translate_c_variable(const Node *node) {
    const char *place = c_symbol(node->declaration);
    if (node->declaration->is_address) place = text_format("&(void *){%s}", place);
    return emit_call(
        node->place,
        text_format("autumn_smalltalk_read(%s, %s)", as_literal(node->declaration->types), place),
        FOR_VALUE);
}

static void emit_return(Place place, const char *value) {
    emit(place, is_dealloc() && !closures ? "(void)(%s); return;" : "return %s;", value);
}

static void translate_return(const Node *node) {
    const char *value = as_object(translate(child(node, 0), FOR_VALUE));
    if (closures)
        emit(node->place, "autumn_smalltalk_return(st_home, %s, ST_HERE);", value);
    else
        emit_return(node->place, value);
}

void translate_body(const Node *block, Result result) {
    EACH(temporary, block->temporaries) {
        emit(temporary->place, "%sid %s = 0;", is_shared(temporary) ? "__block " : "",
             as_identifier(temporary->c_name));
        // One turn of a loop then need not wait for the last one's result to be tagged and
        // untagged.
        if (temporary->changes_in_loop && !temporary->is_captured)
            temporary->integer = emit_value(temporary->place, AS_SMALL_INTEGER, "0").text;
    }
    // Under ARC, the braces let go of what a statement has made on its way.
    for (size_t i = 0; i < block->children.count; i++) {
        const Node *statement = child(block, i);
        Result own = i + 1 == block->children.count ? result : (Result){FOR_EFFECT, NIL};
        emit(statement->place, "{");
        result_set(statement->place, own, translate(statement, own.use));
        emit(statement->place, "}");
    }
}

static Operand translate_closure(const Node *block) {
    const char *parameters = block->parameters.count ? "" : "void", *name = new_name();
    EACH(parameter, block->parameters) {
        parameters = text_format("%s%sid %s", parameters, *parameters ? ", " : "",
                                 as_identifier(parameter->c_name));
    }
    emit(block->place, "ST_UNSEEN id %s = st_copy_block(ST_BRIDGED ^id(%s) {", name, parameters);
    closures++;
    Result result = result_start(block->place, FOR_VALUE);
    translate_body(block, result);
    closures--;
    emit(block->end, "return %s; });", result.operand.text);
    return (Operand){AS_OBJECT, .text = name};
}

static Operand translate_as_it_comes(const Node *node, Use use) {
    switch (node->kind) {
    case NODE_VARIABLE: return translate_variable(node);
    case NODE_ASSIGNMENT: return translate_assignment(node);
    case NODE_SEND: return translate_send(node, use);
    case NODE_CASCADE: return translate_cascade(node, use);
    case NODE_ARRAY: return translate_array(node);
    case NODE_BLOCK: return translate_closure(node);
    case NODE_RETURN: return translate_return(node), NIL;
    case NODE_CLASS: return (Operand){AS_OBJECT, .text = class_text(node->declaration)};
    case NODE_C_CALL: return translate_c_call(node, use);
    case NODE_C_VARIABLE: return translate_c_variable(node);
    case NODE_SUPER:
    case NODE_SELF:
        return (Operand){AS_OBJECT, "((id)self)",
                         .may_change = ownership_by_name(method->selector).takes_receiver};
    default: return translate_literal(node);
    }
}

Operand translate(const Node *node, Use use) {
    Operand operand = translate_as_it_comes(node, use);
    if (use != FOR_TEST || operand.form == AS_TRUTH) return operand;
    return emit_value(node->place, AS_TRUTH, "%s", as_truth(operand));
}

// A -dealloc keeps Objective-C's types, so that ARC ends it as usual. Its pool lets go of `self`,
// which many a method answers, while that is still there.
void translate_method(const Declaration *cls, const Method *own) {
    owner = cls;
    method = own;
    closures = 0;
    const Node *body = method->body;
    emit(method->place, "%s {",
         is_dealloc() ? "- (void)dealloc { ST_POOL"
                      : method_head(method->selector, method->is_on_class, &body->parameters));
    if (method->assigns_self) emit(method->place, "ST_UNSEEN long st_first_self = ST_BITS(self);");
    // The runtime sends it to each subclass too, in the middle of another send.
    if (method->is_on_class && text_equals(method->selector, "initialize"))
        emit(method->place, "ST_KEEP_LINE; if ((id)self != %s) return (id)self;", class_text(cls));
    if (method->is_home) {
        emit(method->place,
             "ST_UNSEEN id st_home __attribute__((cleanup(autumn_smalltalk_leave_home))) = "
             "autumn_smalltalk_enter_home();");
        emit(method->place, "@try {");
    }
    translate_body(body, (Result){FOR_EFFECT, NIL});
    emit_return(body->end, "(id)self");
    if (method->is_home) {
        emit_interface(&(Declaration){.name = "STUnwinding"});
        emit(body->end, "} @catch (STUnwinding *st_thrown) { if (st_thrown != st_home) @throw;");
        emit_return(body->end, "autumn_smalltalk_take_result(st_home)");
        emit(body->end, "}");
    }
    emit(body->end, is_dealloc() ? "} }" : "}");
}
