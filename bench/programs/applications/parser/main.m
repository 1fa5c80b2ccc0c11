// Generates scripts in a small language, then tokenises, parses, folds, prints and runs each.
// A script must give the same result after it has been folded, printed and parsed again.
#import "../Check.h"
#import "Folder.h"
#import "Generator.h"
#import "Interpreter.h"
#import "Parser.h"
#import "Printer.h"

enum { ScriptCount = 52 };

static List<Function *> *parse(Text *source) {
    List<Token *> *tokens = [[Lexer new] tokenise:source];
    return [[[Parser alloc] initWithTokens:tokens] parseScript];
}

int main(void) {
    Generator *generator = [[Generator alloc] initWithSeed:1];
    Folder *folder = [Folder new];
    size_t generatedLength = 0, printedLength = 0;
    unsigned digest = 0;
    for (int i = 0; i < ScriptCount; i++) {
        @autoreleasepool {
            Text *source = [generator script];
            List<Function *> *script = parse(source);
            Text *printed = [Printer sourceOf:[folder foldAll:script]];
            List<Function *> *reparsed = parse(printed);
            check([[Printer sourceOf:reparsed] isEqualToText:printed], "parsing changed a tree");

            unsigned result = [[Interpreter new] run:script];
            check([[Interpreter new] run:reparsed] == result, "folding changed a result");
            generatedLength += source.length;
            printedLength += printed.length;
            digest = digest * 33 + result;
        }
    }
    printf("%d scripts, %zu characters\n", ScriptCount, generatedLength);
    printf("%ld simplifications, %zu characters printed\n", folder.simplifications, printedLength);
    printf("digest of results: %08x\n", digest);
    return 0;
}
