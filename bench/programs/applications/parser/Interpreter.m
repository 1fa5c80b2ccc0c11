#import "Interpreter.h"
#import "../Check.h"
#import "Scope.h"

@implementation Interpreter {
    Scope *_globals, *_scope;
}

- (unsigned)run:(List<Function *> *)script {
    _globals = [[Scope alloc] initWithParent:nil];
    unsigned digest = 1;
    for (size_t i = 0; i < script.count; i++) {
        Function *function = script[i];
        [function accept:self];
        List<Literal *> *arguments = [List list];
        for (unsigned n = 0; n < function.parameters.count; n++)
            [arguments add:[Literal literalWithValue:(digest >> n) % 100]];
        digest = digest * 31 + [self call:function with:arguments].value;
    }
    return digest;
}

- (Literal *)call:(Function *)function with:(List<Literal *> *)arguments {
    check(arguments.count == function.parameters.count, "wrong number of arguments");
    Scope *caller = _scope;
    _scope = [[Scope alloc] initWithParent:_globals];
    for (size_t i = 0; i < arguments.count; i++)
        [_scope define:function.parameters[i] as:arguments[i]];
    [function.body accept:self];
    Literal *result = [self evaluate:function.result];
    _scope = caller;
    return result;
}

- (Literal *)evaluate:(Expression *)expression {
    return [expression accept:self];
}

- (id)visitLiteral:(Literal *)node {
    return node;
}

- (id)visitVariable:(Variable *)node {
    return [_scope lookUp:node.name].value;
}

- (id)visitOperation:(Operation *)node {
    Literal *left = [self evaluate:node.left], *right = [self evaluate:node.right];
    return [Literal literalWithValue:[node applyTo:left.value and:right.value]];
}

- (id)visitCall:(Call *)node {
    List<Literal *> *arguments = [node.arguments map:^(Expression *argument) {
        return [self evaluate:argument];
    }];
    return [self call:[_globals lookUp:node.name].value with:arguments];
}

- (id)visitAssignment:(Assignment *)node {
    [_scope lookUp:node.name].value = [self evaluate:node.value];
    return nil;
}

- (id)visitDeclaration:(Declaration *)node {
    Literal *value = [self evaluate:node.value];
    [_scope define:node.name as:value];
    return nil;
}

- (id)visitCompound:(Compound *)node {
    Scope *outer = _scope;
    _scope = [[Scope alloc] initWithParent:outer];
    [node.statements each:^(Statement *statement) {
        [statement accept:self];
    }];
    _scope = outer;
    return nil;
}

- (id)visitConditional:(Conditional *)node {
    return [([self evaluate:node.test].value ? node.body : node.alternative) accept:self];
}

- (id)visitLoop:(Loop *)node {
    for (unsigned left = [self evaluate:node.times].value; left > 0; left--)
        [node.body accept:self];
    return nil;
}

- (id)visitFunction:(Function *)node {
    [_globals define:node.name as:node];
    return nil;
}
@end
