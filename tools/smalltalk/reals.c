// Formulas of one shape share a function, so that code for integers stays short.
#include "common/text.h"
#include "smalltalk/terms.h"

typedef struct {
    unsigned count; // Of the variables so far.
    const char *shape, *parameters, *arguments, *steps;
} Function;

static bool suits_reals(const Term *term) {
    if (!term->operation) return term->operand.form != AS_TRUTH;
    bool are_integers = !term->left->operation && term->left->operand.form == AS_SMALL_INTEGER &&
                        !term->right->operation && term->right->operand.form == AS_SMALL_INTEGER;
    return term->operation->for_reals && !are_integers && suits_reals(term->left) &&
           suits_reals(term->right);
}

static void add_step(Function *function, const char *step) {
    function->steps = text_format("%s %s", function->steps, step);
}

// Gives the number of the variable that has the result.
static unsigned add_term(Function *function, const Term *term) {
    const Operator *operation = term->operation;
    function->shape = text_format("%s_%s", function->shape, operation ? operation->name : "x");
    unsigned own = function->count++;
    if (!operation) {
        const char *comma = *function->arguments ? ", " : "";
        function->parameters =
            text_format("%s%sST_BORROWED st_o%u", function->parameters, comma, own);
        function->arguments =
            text_format("%s%s%s", function->arguments, comma, as_object(term->operand));
        add_step(function,
                 text_format("double st_r%u; if (!st_read_real(st_o%u, &st_r%u)) return 0;", own,
                             own, own));
        return own;
    }
    unsigned left = add_term(function, term->left), right = add_term(function, term->right);
    // Two integers would have an exact result.
    if (!term->left->operation && !term->right->operation)
        add_step(function, text_format("if (!st_is_real(st_o%u) && !st_is_real(st_o%u)) return 0;",
                                       left, right));
    if (text_equals(operation->name, "div"))
        add_step(function, text_format("if (st_r%u == 0) return 0;", right));
    // A statement each, so that clang does not fuse two roundings into one.
    add_step(function, text_format("%s st_r%u = st_r%u %s st_r%u;",
                                   operation->comparison ? "_Bool" : "double", own, left,
                                   operation->for_reals, right));
    return own;
}

const char *real_path(const Term *formula) {
    if (!suits_reals(formula)) return NULL;
    Function function = {0, "st_reals", "", "", ""};
    add_term(&function, formula);
    emit_declaration("static ST_UNSEEN ST_OWNED id %s(%s) {%s return %s(st_r0); }", function.shape,
                     function.parameters, function.steps,
                     formula->operation->comparison ? "st_boolean" : "st_real");
    return text_format("%s(%s)", function.shape, function.arguments);
}
