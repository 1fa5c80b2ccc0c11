#import "Printer.h"

@implementation Printer {
    Text *_text;
}

+ (Text *)sourceOf:(List<Function *> *)script {
    Printer *printer = [self new];
    printer->_text = [Text new];
    [script each:^(Function *function) {
        [function accept:printer];
    }];
    return printer->_text;
}

- (void)printName:(Symbol *)name {
    [_text append:name.name.characters];
}

- (void)printBracketed:(List *)items using:(void (^)(id item))printItem {
    [_text append:"("];
    for (size_t i = 0; i < items.count; i++) {
        if (i > 0) [_text append:", "];
        printItem(items[i]);
    }
    [_text append:")"];
}

- (id)visitLiteral:(Literal *)node {
    [_text appendNumber:node.value];
    return nil;
}

- (id)visitVariable:(Variable *)node {
    [self printName:node.name];
    return nil;
}

- (id)visitOperation:(Operation *)node {
    [_text append:"("];
    [node.left accept:self];
    [_text appendCharacter:node.sign];
    [node.right accept:self];
    [_text append:")"];
    return nil;
}

- (id)visitCall:(Call *)node {
    [self printName:node.name];
    [self printBracketed:node.arguments
                   using:^(Expression *argument) {
                       [argument accept:self];
                   }];
    return nil;
}

- (id)visitAssignment:(Assignment *)node {
    [self printName:node.name];
    [_text append:" = "];
    [node.value accept:self];
    [_text append:";\n"];
    return nil;
}

- (id)visitDeclaration:(Declaration *)node {
    [_text append:"let "];
    return [self visitAssignment:node];
}

- (id)visitCompound:(Compound *)node {
    [_text append:" {\n"];
    [node.statements each:^(Statement *statement) {
        [statement accept:self];
    }];
    [_text append:"}\n"];
    return nil;
}

- (id)visitConditional:(Conditional *)node {
    [_text append:"if "];
    [node.test accept:self];
    [node.body accept:self];
    if (node.alternative) [_text append:"else"];
    return [node.alternative accept:self];
}

- (id)visitLoop:(Loop *)node {
    [_text append:"repeat "];
    [node.times accept:self];
    return [node.body accept:self];
}

- (id)visitFunction:(Function *)node {
    [_text append:"function "];
    [self printName:node.name];
    [self printBracketed:node.parameters
                   using:^(Symbol *parameter) {
                       [self printName:parameter];
                   }];
    [node.body accept:self];
    [_text append:"yields "];
    [node.result accept:self];
    [_text append:";\n"];
    return nil;
}
@end
