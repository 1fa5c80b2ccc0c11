// A whole formula has one fast path, which checks each operand's tag once and works on 64-bit
// integers. If anything there fails, it is tried in reals, and at last by sending each message.
#include "smalltalk/arithmetic.h"

#include "common/text.h"
#include "smalltalk/expressions.h"
#include "smalltalk/terms.h"

enum { HIGHEST_FORMULA = 6 };

// clang-format off
static const Operator OPERATORS[] = {
    {"plus", true, NULL, "+"}, {"sub", true, NULL, "-"}, {"mul", false, NULL, "*"}, {"div", false, NULL, "/"},
    {"min", .is_linear = true}, {"max", .is_linear = true},
    {"bitAnd", .is_linear = true}, {"bitOr", .is_linear = true}, {"bitXor", .is_linear = true},
    {.name = "floorDiv"}, {.name = "mod"}, {.name = "quo"}, {.name = "rem"},
    {.name = "bitShift"}, {.name = "shiftLeft"}, {.name = "shiftRight"},
    {"isEqual", true, "==", NULL}, {"isLessThan", true, "<", "<"}, {"isLessThanOrEqualTo", true, "<=", "<="},
    {"isGreaterThan", true, ">", ">"}, {"isGreaterThanOrEqualTo", true, ">=", ">="}};
// clang-format on

static const Operator *operator_for(const char *selector) {
    for (size_t i = 0; i < sizeof OPERATORS / sizeof *OPERATORS; i++) {
        const char *rest = text_after(selector, OPERATORS[i].name);
        if (rest && text_equals(rest, ":")) return &OPERATORS[i];
    }
    return NULL;
}

static bool is_leaf(const Node *node) {
    return node->kind == NODE_SMALL_INTEGER || node->kind == NODE_REAL ||
           node->kind == NODE_VARIABLE || node->kind == NODE_SELF;
}

static bool may_be_tagged(const Node *node) {
    return is_leaf(node) || node->kind == NODE_C_VARIABLE ||
           (!is_pure(node) && node->kind != NODE_ARRAY);
}

bool has_fast_path(const Node *node) {
    return node->kind == NODE_SEND && operator_for(node->text) && may_be_tagged(child(node, 0)) &&
           may_be_tagged(child(node, 1));
}

static bool gives_number(const Node *node) {
    return has_fast_path(node) && !operator_for(node->text)->comparison;
}

// Such a part may be worked out late, and twice.
static bool is_plain(const Node *node, unsigned room) {
    if (is_leaf(node)) return true;
    return room && gives_number(node) && is_plain(child(node, 0), room - 1) &&
           is_plain(child(node, 1), room - 1);
}

static const Term *value_term(const Node *node) {
    return NEW(Term, .operand = kept(node->place, translate(node, FOR_VALUE)));
}

static const Term *gather_operation(const Node *send, unsigned room);

static const Term *gather(const Node *node, unsigned room) {
    if (room && gives_number(node)) return gather_operation(node, room - 1);
    if (node->kind != NODE_VARIABLE || node->variable->is_counter) return value_term(node);
    return NEW(Term, .variable = node,
               .operand = {AS_OBJECT, variable_text(node), true, node->variable->integer});
}

// Whatever is not plain is evaluated now, and so everything to its left must be too.
static const Term *gather_operation(const Node *send, unsigned room) {
    const Term *left =
        is_plain(child(send, 1), room) ? gather(child(send, 0), room) : value_term(child(send, 0));
    return NEW(Term, send->place, operator_for(send->text), left, gather(child(send, 1), room),
               NULL, {0});
}

static bool is_linear(const Term *term) {
    return !term->operation ||
           (term->operation->is_linear && is_linear(term->left) && is_linear(term->right));
}

typedef struct {
    Place place;
    bool is_scaled;
    const char *conditions;
} FastPath;

static void require(FastPath *path, const char *condition) {
    path->conditions = text_format("%s && ST_LIKELY(%s)", path->conditions, condition);
}

// Gives an expression that is valid once the conditions hold.
static const char *work_out(FastPath *path, const Term *term) {
    if (!term->operation) {
        if (term->operand.form == AS_SMALL_INTEGER)
            return path->is_scaled ? text_format("st_scale(%s)", term->operand.text)
                                   : term->operand.text;
        const char *object = as_object(term->operand);
        require(path, text_format("st_is_small(%s)", object));
        return path->is_scaled ? text_format("st_scaled(%s)", object) : as_integer(term->operand);
    }
    const char *left = work_out(path, term->left), *right = work_out(path, term->right);
    if (term->operation->comparison)
        return text_format("(%s %s %s)", left, term->operation->comparison, right);
    const char *result = new_name();
    emit(path->place, "ST_UNSEEN long %s;", result);
    require(path, text_format("st_%s(%s, %s, &%s)", term->operation->name, left, right, result));
    return result;
}

// The send is apart, to keep the formula short. Its pool serves loops that otherwise need none.
static Operand send_each(const Term *term) {
    if (!term->operation)
        return term->variable ? translate(term->variable, FOR_VALUE) : term->operand;
    const char *left = as_object(send_each(term->left)), *right = as_object(send_each(term->right));
    const char *name = term->operation->name;
    emit_declaration(
        "ST_APART id st_send_%s(ST_BORROWED left, ST_BORROWED right) { ST_POOL { return %s; } }",
        name, send_text(text_format("%s:", name), "left", (const char *[]){"right"}));
    return emit_value(term->place, AS_OBJECT, "(ST_MARK, st_send_%s(%s, %s))", name, left, right);
}

static Operand emit_formula(const Term *formula, Use use) {
    Place place = formula->place;
    Result result = result_start(place, use);
    FastPath path = {place, is_linear(formula), "1"};
    const char *worked_out = work_out(&path, formula);
    Operand value = {AS_TRUTH, .text = worked_out};
    if (!formula->operation->comparison) {
        if (!path.is_scaled) require(&path, text_format("st_fits(%s)", worked_out));
        if (!path.is_scaled && use == FOR_VALUE)
            result.operand.integer = emit_value(place, AS_SMALL_INTEGER, "0").text;
        value = path.is_scaled
                    ? (Operand){AS_OBJECT, .text = text_format("st_from_scaled(%s)", worked_out)}
                    : (Operand){AS_SMALL_INTEGER, .text = worked_out};
    }
    emit(place, "if (%s) {", path.conditions);
    result_set(place, result, value);
    emit(place, "} else {");
    const char *in_reals = real_path(formula);
    if (in_reals) {
        Operand real = emit_value(place, AS_OBJECT, "%s", in_reals);
        emit(place, "if (%s) {", real.text);
        result_set(place, result, real);
        emit(place, "} else");
    }
    emit(place, "{");
    result_set(place, result, send_each(formula));
    emit(place, "} }");
    return result.operand;
}

Operand translate_arithmetic(const Node *send, Use use) {
    return emit_formula(gather_operation(send, HIGHEST_FORMULA - 1), use);
}

Operand emit_arithmetic(Place place, const char *selector, Operand left, Operand right, Use use) {
    return emit_formula(&(Term){place,
                                operator_for(selector),
                                &(Term){.operand = left},
                                &(Term){.operand = right},
                                NULL,
                                {0}},
                        use);
}
