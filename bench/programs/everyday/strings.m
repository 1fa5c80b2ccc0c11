// A log digest: write lines, take them apart again and render a page. Manual counts.
#import "sample.h"

enum { FILES = 50, LINES_PER_FILE = 500 };

static NSString *log_file(void) {
    NSString *levels[] = {@"info", @"info", @"warning", @"error"};
    NSMutableString *text = [NSMutableString string];
    for (int i = 0; i < LINES_PER_FILE; i++) {
        NSString *path = [[@"/srv" stringByAppendingPathComponent:random_word()]
            stringByAppendingPathExtension:@"html"];
        NSString *level = levels[random_below(4)];
        unsigned milliseconds = random_below(900);
        [text appendFormat:@"%@ | %@ | %u ms | %@\n", level, path, milliseconds, random_sentence()];
    }
    return text;
}

@interface Digest : NSObject {
    NSMutableString *page;
    long milliseconds, mentions;
}
- (void)addLine:(NSString *)line;
@end

@implementation Digest
- (id)init {
    if ((self = [super init])) page = [[NSMutableString alloc] init];
    return self;
}

- (void)dealloc {
    [page release];
    [super dealloc];
}

- (void)addLine:(NSString *)line {
    NSMutableArray *fields = [NSMutableArray array];
    for (NSString *field in [line componentsSeparatedByString:@"|"])
        [fields
            addObject:[field
                          stringByTrimmingCharactersInSet:[NSCharacterSet whitespaceCharacterSet]]];
    if ([fields count] != 4) return;

    int duration;
    if ([[NSScanner scannerWithString:[fields objectAtIndex:2]] scanInt:&duration])
        milliseconds += duration;
    NSString *message = [fields lastObject];
    for (NSString *word in [message componentsSeparatedByString:@" "])
        if ([word hasPrefix:@"mer"] || [word rangeOfString:@"ston"].location != NSNotFound)
            mentions++;

    NSString *level = [fields objectAtIndex:0];
    if ([level isEqualToString:@"info"]) return;
    NSString *title = [[[fields objectAtIndex:1] lastPathComponent] stringByDeletingPathExtension];
    [page appendFormat:@"<li>%@ in %@: %@</li>\n", [level uppercaseString],
                       [title capitalizedString],
                       [message stringByReplacingOccurrencesOfString:@"dal"
                                                          withString:@"<b>dal</b>"]];
}

- (NSString *)description {
    NSData *bytes = [page dataUsingEncoding:NSUTF8StringEncoding];
    return [NSString stringWithFormat:@"%ld ms, %ld mentions, %lu bytes, ending %@", milliseconds,
                                      mentions, [bytes length],
                                      [page substringFromIndex:[page length] - 30]];
}
@end

int main(void) {
    for (int file = 0; file < FILES; file++) {
        NSAutoreleasePool *pool = [[NSAutoreleasePool alloc] init];
        Digest *digest = [[Digest alloc] init];
        for (NSString *line in [log_file() componentsSeparatedByString:@"\n"])
            [digest addLine:line];
        print_line([digest description]);
        [digest release];
        [pool drain];
    }
}
