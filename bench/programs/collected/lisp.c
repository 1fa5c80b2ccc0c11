// A Lisp interpreter with boxed numbers, closures and environments that are association lists.
#include "../workload.h"
#include <ctype.h>

typedef enum { NUMBER, SYMBOL, PAIR, CLOSURE, PRIMITIVE } Type;

typedef struct Value Value;
struct Value {
    Type type;
    union {
        long number;
        struct {
            char *name;
            Value *global;
        };
        struct {
            Value *car, *cdr;
        };
        struct {
            Value *parameters, *body, *environment;
        };
        Value *(*primitive)(Value *first, Value *second);
    };
};

static const char program[] =
    "(define fib (lambda (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))))"
    "(define fold (lambda (f sum l) (if l (fold f (f sum (car l)) (cdr l)) sum)))"
    "(define reverse (lambda (l) (fold (lambda (r x) (cons x r)) () l)))"
    "(define map (lambda (f l) (reverse (fold (lambda (r x) (cons (f x) r)) () l))))"
    "(define filter (lambda (f l) (reverse (fold (lambda (r x) (if (f x) (cons x r) r)) () l))))"
    "(define generator (lambda (seed) (lambda () (set! seed (% (* seed 48271) 2147483647)))))"
    "(define take (lambda (next n l) (if (< n 1) l (take next (- n 1) (cons (next) l)))))"
    "(define sort (lambda (l tail) (if l"
    "  (sort (filter (lambda (x) (< x (car l))) (cdr l))"
    "        (cons (car l) (sort (filter (lambda (x) (< (car l) x)) (cdr l)) tail)))"
    "  tail)))"
    "(define digest (lambda (l) (fold (lambda (h x) (% (+ (* h 31) x) 1000000007)) 0 l)))"
    "(define adder (lambda (n) (lambda (x) (+ x n))))"
    "(define adders (map adder (take (generator 7) 50000 ())))"
    "(define sorted (sort (take (generator 1) 10000 ()) ()))"
    "(fib 26)"
    "(digest sorted)"
    "(digest (map (lambda (f) (f 1)) adders))";

static Value *symbols, *if_symbol, *lambda_symbol, *define_symbol, *set_symbol;

static Value *make(Type type) {
    Value *value = GC_NEW(Value);
    value->type = type;
    return value;
}

static Value *expect(Value *value, Type type) {
    if (!value || value->type != type) fail("a value has the wrong type");
    return value;
}

static Value *box(long number) {
    Value *value = make(NUMBER);
    value->number = number;
    return value;
}

static Value *cons(Value *first, Value *rest) {
    Value *pair = make(PAIR);
    pair->car = first;
    pair->cdr = rest;
    return pair;
}

static long unbox(Value *value) { return expect(value, NUMBER)->number; }
static Value *car(Value *pair) { return expect(pair, PAIR)->car; }
static Value *cdr(Value *pair) { return expect(pair, PAIR)->cdr; }

static Value *intern(const char *name) {
    for (Value *rest = symbols; rest; rest = cdr(rest))
        if (strcmp(car(rest)->name, name) == 0) return car(rest);
    Value *symbol = make(SYMBOL);
    symbol->name = GC_STRDUP(name);
    symbols = cons(symbol, symbols);
    return symbol;
}

static Value *read_form(const char **text);

static Value *read_list(const char **text) {
    if (**text == ')') {
        ++*text;
        return NULL;
    }
    Value *first = read_form(text);
    return cons(first, read_list(text));
}

static Value *read_form(const char **text) {
    *text += strspn(*text, " ");
    if (**text == '(') {
        ++*text;
        return read_list(text);
    }
    size_t length = strcspn(*text, " ()");
    if (length == 0) fail("the parentheses do not match");
    char *token = GC_STRNDUP(*text, length);
    *text += length;
    return isdigit((unsigned char)*token) ? box(strtol(token, NULL, 10)) : intern(token);
}

static Value **lookup(Value *symbol, Value *environment) {
    for (; environment; environment = environment->cdr)
        if (environment->car->car == symbol) return &environment->car->cdr;
    return &expect(symbol, SYMBOL)->global;
}

static Value *evaluate(Value *form, Value *environment);

static Value *evaluate_each(Value *forms, Value *environment) {
    Value *values = NULL, **tail = &values;
    for (; forms; forms = cdr(forms)) {
        *tail = cons(evaluate(car(forms), environment), NULL);
        tail = &(*tail)->cdr;
    }
    return values;
}

// A call in tail position goes round the loop, and so takes no stack.
static Value *evaluate(Value *form, Value *environment) {
    while (form && form->type == PAIR) {
        Value *head = car(form), *rest = cdr(form);
        if (head == if_symbol) {
            form = evaluate(car(rest), environment) ? car(cdr(rest)) : car(cdr(cdr(rest)));
            continue;
        }
        if (head == define_symbol || head == set_symbol) {
            Value *value = evaluate(car(cdr(rest)), environment);
            return *lookup(car(rest), environment) = value;
        }
        if (head == lambda_symbol) {
            Value *closure = make(CLOSURE);
            closure->parameters = car(rest);
            closure->body = car(cdr(rest));
            closure->environment = environment;
            return closure;
        }
        Value *function = evaluate(head, environment);
        Value *arguments = evaluate_each(rest, environment);
        if (!function) fail("the empty list was called");
        if (function->type == PRIMITIVE)
            return function->primitive(car(arguments), cdr(arguments) ? car(cdr(arguments)) : NULL);
        environment = expect(function, CLOSURE)->environment;
        for (Value *names = function->parameters; names; names = cdr(names)) {
            environment = cons(cons(car(names), car(arguments)), environment);
            arguments = cdr(arguments);
        }
        form = function->body;
    }
    return form && form->type == SYMBOL ? *lookup(form, environment) : form;
}

static Value *add(Value *a, Value *b) { return box(unbox(a) + unbox(b)); }
static Value *subtract(Value *a, Value *b) { return box(unbox(a) - unbox(b)); }
static Value *multiply(Value *a, Value *b) { return box(unbox(a) * unbox(b)); }
static Value *modulo(Value *a, Value *b) { return box(unbox(a) % unbox(b)); }
static Value *less(Value *a, Value *b) { return unbox(a) < unbox(b) ? a : NULL; }
static Value *first_of(Value *pair, Value *unused) { return car(pair); }
static Value *rest_of(Value *pair, Value *unused) { return cdr(pair); }

static void define_primitive(const char *name, Value *(*function)(Value *, Value *)) {
    Value *value = make(PRIMITIVE);
    value->primitive = function;
    intern(name)->global = value;
}

int main(void) {
    start_collector();
    if_symbol = intern("if");
    lambda_symbol = intern("lambda");
    define_symbol = intern("define");
    set_symbol = intern("set!");
    define_primitive("+", add);
    define_primitive("-", subtract);
    define_primitive("*", multiply);
    define_primitive("%", modulo);
    define_primitive("<", less);
    define_primitive("cons", cons);
    define_primitive("car", first_of);
    define_primitive("cdr", rest_of);

    uint32_t checksum = 0;
    for (const char *text = program; *text;) {
        Value *result = evaluate(read_form(&text), NULL);
        if (result && result->type == NUMBER) checksum = mix(checksum, result->number);
    }
    print_checksum(checksum);
}
