#include "smalltalk/control.h"

#include "common/text.h"
#include "smalltalk/arithmetic.h"
#include "smalltalk/expressions.h"

// What a branch of a condition is, unless it is the block with that index.
enum { GIVES_NIL = -1, GIVES_TRUE = -2, GIVES_FALSE = -3, GIVES_RECEIVER = -4 };

typedef struct Control {
    const char *selector;
    // A letter for the receiver and each argument: '-' for any value, or else the number of
    // parameters of a literal block. '?' is for none or one.
    const char *shape;
    Operand (*translate)(const struct Control *control, const Node *send, Use use);
    int first, second; // Branches. For a loop or a test, the first is the truth that it looks for.
} Control;

static void emit_block(const Node *block, Operand argument, Result result) {
    emit(block->place, "{");
    EACH(parameter, block->parameters)
        emit(block->place, "id %s = %s;", as_identifier(parameter->c_name), as_object(argument));
    translate_body(block, result);
    emit(block->end, "}");
}

static void emit_branch(const Node *send, int branch, Operand receiver, Result result) {
    if (branch > 0) return emit_block(child(send, (size_t)branch), receiver, result);
    Operand truth = {AS_TRUTH, .text = branch == GIVES_TRUE ? "1" : "0"};
    emit(send->place, "{");
    result_set(send->place, result,
               branch == GIVES_NIL        ? NIL
               : branch == GIVES_RECEIVER ? receiver
                                          : truth);
    emit(send->place, "}");
}

static Operand emit_choice(const Control *control, const Node *send, const char *condition,
                           Operand receiver, Use use) {
    Result result = result_start(send->place, use);
    emit(send->place, "if (%s)", condition);
    emit_branch(send, control->first, receiver, result);
    emit(send->place, "else");
    emit_branch(send, control->second, receiver, result);
    return result.operand;
}

static Operand if_true(const Control *control, const Node *send, Use use) {
    return emit_choice(control, send, translate(child(send, 0), FOR_TEST).text, NIL, use);
}

static Operand if_nil(const Control *control, const Node *send, Use use) {
    Operand receiver = translate(child(send, 0), FOR_VALUE);
    return emit_choice(control, send, text_format("!%s", as_object(receiver)), receiver, use);
}

static Operand identity(const Control *control, const Node *send, Use use) {
    (void)use;
    Operand operands[] = {NIL, NIL};
    translate_children(send, send->children.count, operands);
    return emit_value(send->place, AS_TRUTH, "%s %s %s", as_object(operands[0]),
                      control->first ? "==" : "!=", as_object(operands[1]));
}

static Operand inequality(const Control *control, const Node *send, Use use) {
    (void)control, (void)use;
    Node equality = *send;
    equality.text = "isEqual:";
    equality.is_in_line = false;
    return emit_value(send->place, AS_TRUTH, "!%s", translate(&equality, FOR_TEST).text);
}

static Operand negation(const Control *control, const Node *send, Use use) {
    Operand receiver = translate(child(send, 0), FOR_VALUE);
    if (receiver.form == AS_TRUTH) return emit_value(send->place, AS_TRUTH, "!%s", receiver.text);
    Result result = result_start(send->place, use);
    const char *object = as_object(receiver);
    emit(send->place, "if (ST_LIKELY(st_is_boolean(%s))) {", object);
    result_set(send->place, result,
               (Operand){AS_TRUTH, .text = text_format("(ST_BITS(%s) == ST_FALSE)", object)});
    emit(send->place, "} else {");
    result_set(send->place, result,
               emit_send(send->place, control->selector, &receiver, FOR_VALUE));
    emit(send->place, "}");
    return result.operand;
}

// Under ARC, a pool for each turn keeps a long loop in constant memory.
static void open_loop(const Node *send, const char *head) {
    emit(send->place, "for (%s) %s{", head, send->may_autorelease ? "ST_POOL " : "");
}

static const Result UNUSED = {FOR_EFFECT, {AS_OBJECT, .text = NULL}};

static Operand while_loop(const Control *control, const Node *send, Use use) {
    (void)use;
    open_loop(send, ";;");
    Result test = result_start(send->place, FOR_TEST);
    emit_block(child(send, 0), NIL, test);
    emit(send->place, "if (%s%s) break;", control->first ? "!" : "", test.operand.text);
    if (send->children.count > 1) emit_block(child(send, 1), NIL, UNUSED);
    emit(send->place, "}");
    return NIL;
}

static Operand endless_loop(const Control *control, const Node *send, Use use) {
    (void)control, (void)use;
    open_loop(send, ";;");
    emit_block(child(send, 0), NIL, UNUSED);
    emit(send->place, "}");
    return NIL;
}

static Operand emit_limit(Place place, Operand limit, bool goes_up) {
    if (limit.form == AS_SMALL_INTEGER) return limit;
    return emit_value(place, AS_SMALL_INTEGER, "st_limit(%s, %d, ST_HERE)", as_object(limit),
                      goes_up);
}

static Operand times_loop(const Control *control, const Node *send, Use use) {
    (void)control, (void)use;
    Operand count = kept(send->place, translate(child(send, 0), FOR_VALUE));
    const char *limit = emit_limit(send->place, count, true).text, *left = new_name();
    open_loop(send, text_format("long %s = %s; %s > 0; %s--", left, limit, left, left));
    emit_block(child(send, 1), NIL, UNUSED);
    emit(send->place, "}");
    return count;
}

static void count_in_c(const Node *send, const Node *body, Operand first, Operand last, long step) {
    Variable *counter = body->parameters.items[0];
    counter->is_counter = true;
    const char *name = as_identifier(counter->c_name),
               *limit = emit_limit(send->place, last, step > 0).text;
    open_loop(send, text_format("long %s = %s; %s %s %s; %s += %ld", name, first.text, name,
                                step > 0 ? "<=" : ">=", limit, name, step));
    translate_body(body, UNUSED);
    emit(send->place, "}");
}

static void count_in_objects(const Node *send, const Node *body, Operand first, Operand last,
                             Operand step, const char *goes_up) {
    Place place = send->place;
    Operand counter = emit_value(place, AS_OBJECT, "%s", as_object(first));
    open_loop(send, ";;");
    Result test = result_start(place, FOR_TEST);
    emit(place, "if (%s) {", goes_up);
    result_set(place, test,
               emit_arithmetic(place, "isLessThanOrEqualTo:", counter, last, FOR_TEST));
    emit(place, "} else {");
    result_set(place, test,
               emit_arithmetic(place, "isGreaterThanOrEqualTo:", counter, last, FOR_TEST));
    emit(place, "} if (!%s) break;", test.operand.text);
    emit_block(body, counter, UNUSED);
    const char *next = emit_arithmetic(place, "plus:", counter, step, FOR_VALUE).text;
    emit(place, "%s = %s; }", counter.text, next);
}

// A limit beyond the small integers is lowered to them. Such a loop would take weeks to get there.
static bool may_count_in_c(const Node *first, const Node *last, long step) {
    enum { LONGEST_STEP = 16, HIGHEST_LITERAL = 1 << 30 };
    bool starts_low = first->kind == NODE_VARIABLE ? first->variable->is_counter
                                                   : first->kind == NODE_SMALL_INTEGER &&
                                                         labs(first->integer) <= HIGHEST_LITERAL;
    bool ends_low = last->kind == NODE_SMALL_INTEGER && labs(last->integer) <= HIGHEST_LITERAL;
    return step && starts_low && (ends_low || labs(step) <= LONGEST_STEP);
}

static Operand counting_loop(const Control *control, const Node *send, Use use) {
    (void)control, (void)use;
    size_t count = send->children.count - 1;
    Operand operands[] = {NIL, NIL, {AS_SMALL_INTEGER, .text = "1"}};
    translate_children(send, count, operands);
    for (size_t i = 0; i < count; i++) operands[i] = kept(send->place, operands[i]);
    // Zero if it is not known.
    long step = count == 2                                   ? 1
                : child(send, 2)->kind == NODE_SMALL_INTEGER ? child(send, 2)->integer
                                                             : 0;
    if (may_count_in_c(child(send, 0), child(send, 1), step)) {
        count_in_c(send, child(send, count), operands[0], operands[1], step);
    } else {
        const char *goes_up =
            step ? (step > 0 ? "1" : "0")
                 : emit_value(send->place, AS_TRUTH, "autumn_smalltalk_goes_up(%s, ST_HERE)",
                              as_object(operands[2]))
                       .text;
        count_in_objects(send, child(send, count), operands[0], operands[1], operands[2], goes_up);
    }
    return operands[0];
}

static const Control CHOICES[] = {
    {"ifTrue:", "-0", if_true, 1, GIVES_NIL},
    {"ifFalse:", "-0", if_true, GIVES_NIL, 1},
    {"ifTrue:ifFalse:", "-00", if_true, 1, 2},
    {"ifFalse:ifTrue:", "-00", if_true, 2, 1},
    {"and:", "-0", if_true, 1, GIVES_FALSE},
    {"or:", "-0", if_true, GIVES_TRUE, 1},
    {"ifNil:", "-0", if_nil, 1, GIVES_RECEIVER},
    {"ifNotNil:", "-?", if_nil, GIVES_NIL, 1},
    {"ifNil:ifNotNil:", "-0?", if_nil, 1, 2},
    {"ifNotNil:ifNil:", "-?0", if_nil, 2, 1},
    {"isNil", "-", identity, true, 0},
    {"notNil", "-", identity, false, 0},
    {"isIdenticalTo:", "--", identity, true, 0},
    {"isNotIdenticalTo:", "--", identity, false, 0},
    {"isNotEqualTo:", "--", inequality, 0, 0},
    {"not", "-", negation, 0, 0},
    {0},
};

static const Control LOOPS[] = {
    {"whileTrue:", "00", while_loop, true, 0},
    {"whileFalse:", "00", while_loop, false, 0},
    {"whileTrue", "0", while_loop, true, 0},
    {"whileFalse", "0", while_loop, false, 0},
    {"repeat", "0", endless_loop, 0, 0},
    {"timesRepeat:", "-0", times_loop, 0, 0},
    {"to:do:", "--1", counting_loop, 0, 0},
    {"to:by:do:", "---1", counting_loop, 0, 0},
    {0},
};

static const Control *find_control(const Control *controls, const Node *send) {
    while (controls->selector && !text_equals(controls->selector, send->text)) controls++;
    return controls->selector ? controls : NULL;
}

static const Control *control_for(const Node *send) {
    return find_control(CHOICES, send) ?: find_control(LOOPS, send);
}

static bool has_shape(const Node *node, char shape) {
    size_t count = node->parameters.count;
    if (shape == '-') return node->kind != NODE_SUPER;
    return node->kind == NODE_BLOCK && (shape == '?' ? count <= 1 : count == (size_t)(shape - '0'));
}

bool choose_blocks_in_line(Node *send) {
    const Control *control = control_for(send);
    for (size_t i = 0; control && i < send->children.count; i++)
        if (!has_shape(child(send, i), control->shape[i])) control = NULL;
    if (!control) return false;
    send->is_in_line = true;
    for (size_t i = 0; i < send->children.count; i++)
        if (control->shape[i] != '-') child(send, i)->is_in_line = true;
    // These two may send a message after all.
    send->may_autorelease = control->translate == inequality || control->translate == negation;
    return find_control(LOOPS, send);
}

Operand translate_control(const Node *send, Use use) {
    const Control *control = control_for(send);
    return control->translate(control, send, use);
}
