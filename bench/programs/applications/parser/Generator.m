#import "Generator.h"
#import "../Random.h"

enum { FunctionCount = 24, LeafFunctionCount = 8, ParameterCount = 2 };

@implementation Generator {
    Random *_random;
    Text *_text;
    int _variablesInScope, _callableFunctions;
}

- (instancetype)initWithSeed:(uint64_t)seed {
    if ((self = [super init])) _random = [[Random alloc] initWithSeed:seed];
    return self;
}

- (void)write:(const char *)before number:(int)number then:(const char *)after {
    [_text append:before];
    [_text appendNumber:(unsigned)number];
    [_text append:after];
}

- (void)writeExpression:(int)depth {
    if (depth == 0 || [_random chance:20]) {
        if ([_random chance:50])
            [self write:"" number:[_random below:50] then:""];
        else
            [self write:"v" number:[_random below:_variablesInScope] then:""];
    } else if (_callableFunctions > 0 && [_random chance:3]) {
        [self write:"f" number:[_random below:_callableFunctions] then:"("];
        [self writeExpression:depth - 1];
        [_text append:", "];
        [self writeExpression:depth - 1];
        [_text append:")"];
    } else {
        static const char *const operators[] = {" + ", " + ", " - ", " * ", " * ", " / ", " % "};
        BOOL bracketed = [_random chance:40];
        if (bracketed) [_text append:"("];
        [self writeExpression:depth - 1];
        [_text append:operators[[_random below:sizeof operators / sizeof *operators]]];
        [self writeExpression:depth - 1];
        if (bracketed) [_text append:")"];
    }
}

- (void)writeConditional:(int)depth {
    [_text append:"if "];
    [self writeExpression:2];
    [_text append:" < "];
    [self writeExpression:2];
    [self writeBlock:depth - 1];
    if ([_random chance:50]) {
        [_text append:"else"];
        [self writeBlock:depth - 1];
    }
}

- (void)writeStatement:(int)depth {
    int choice = [_random below:depth > 0 ? 10 : 6];
    if (choice < 2) {
        [self write:"let v" number:_variablesInScope then:" = "];
        [self writeExpression:3];
        [_text append:";\n"];
        _variablesInScope++;
    } else if (choice < 6) {
        [self write:"v" number:[_random below:_variablesInScope] then:" = "];
        [self writeExpression:3];
        [_text append:";\n"];
    } else if (choice < 9) {
        [self writeConditional:depth];
    } else {
        [self write:"repeat " number:[_random from:2 through:4] then:""];
        [self writeBlock:depth - 1];
    }
}

- (void)writeBlock:(int)depth {
    int outerVariables = _variablesInScope;
    [_text append:" {\n"];
    for (int left = [_random from:2 through:4]; left > 0; left--) [self writeStatement:depth];
    [_text append:"}\n"];
    _variablesInScope = outerVariables;
}

- (Text *)script {
    _text = [Text new];
    for (int i = 0; i < FunctionCount; i++) {
        BOOL leaf = i < LeafFunctionCount;
        _callableFunctions = leaf ? 0 : LeafFunctionCount;
        _variablesInScope = ParameterCount;
        [self write:"function f" number:i then:"(v0, v1)"];
        [self writeBlock:leaf ? 1 : 3];
        [_text append:"yields v0 + v1 + "];
        [self writeExpression:2];
        [_text append:";\n"];
    }
    return _text;
}
@end
