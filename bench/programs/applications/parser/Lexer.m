#import "Lexer.h"
#include <ctype.h>
#include <string.h>

@implementation Token
@end

@implementation Lexer {
    SymbolTable *_symbols;
    List<Symbol *> *_keywords;
    const char *_cursor;
    int _line;
}

- (instancetype)init {
    if ((self = [super init])) {
        // In the order of their token kinds.
        static const char *const words[] = {"function", "yields", "let", "if", "else", "repeat"};
        _symbols = [SymbolTable new];
        _keywords = [List list];
        for (size_t i = 0; i < sizeof words / sizeof *words; i++)
            [_keywords add:[_symbols intern:words[i] length:strlen(words[i])]];
    }
    return self;
}

- (TokenKind)kindOfWord:(Symbol *)word {
    for (size_t i = 0; i < _keywords.count; i++)
        if (_keywords[i] == word) return TokenFunction + (int)i;
    return TokenName;
}

- (Token *)nextToken {
    for (; isspace(*_cursor); _cursor++)
        if (*_cursor == '\n') _line++;
    Token *token = [Token new];
    token.line = _line;
    if (isdigit(*_cursor)) {
        unsigned number = 0;
        while (isdigit(*_cursor)) number = number * 10 + (unsigned)(*_cursor++ - '0');
        token.kind = TokenNumber;
        token.number = number;
    } else if (isalpha(*_cursor)) {
        const char *start = _cursor;
        while (isalnum(*_cursor)) _cursor++;
        token.symbol = [_symbols intern:start length:(size_t)(_cursor - start)];
        token.kind = [self kindOfWord:token.symbol];
    } else {
        token.kind = *_cursor ? (unsigned char)*_cursor++ : TokenEnd;
    }
    return token;
}

- (List<Token *> *)tokenise:(Text *)source {
    _cursor = source.characters;
    _line = 1;
    List<Token *> *tokens = [List list];
    Token *token;
    do {
        token = [self nextToken];
        [tokens add:token];
    } while (token.kind != TokenEnd);
    return tokens;
}
@end
