// A chat client: rooms post messages, and views that open and close observe them. Manual counts.
#import "sample.h"

enum { ROOMS = 50, VIEWS = 200, EVENTS = 3500, MESSAGES_PER_EVENT = 50, VISIBLE_LINES = 20 };

static NSString *const MessageArrived = @"MessageArrivedNotification";
static NSString *const ThemeChanged = @"ThemeChangedNotification";
static long shown, redraws;

@interface Room : NSObject
- (void)receive:(NSString *)text from:(NSString *)sender;
@end

@implementation Room
- (void)receive:(NSString *)text from:(NSString *)sender {
    NSDictionary *info =
        [NSDictionary dictionaryWithObjectsAndKeys:text, @"text", sender, @"sender", nil];
    [[NSNotificationCenter defaultCenter] postNotificationName:MessageArrived
                                                        object:self
                                                      userInfo:info];
}
@end

@interface RoomView : NSObject {
    NSMutableArray *lines;
}
@property(nonatomic, copy) NSString *lastSender;
@end

@implementation RoomView
- (id)initWithRoom:(Room *)room {
    if (!(self = [super init])) return nil;
    lines = [[NSMutableArray alloc] init];
    NSNotificationCenter *center = [NSNotificationCenter defaultCenter];
    [center addObserver:self selector:@selector(messageArrived:) name:MessageArrived object:room];
    [center addObserver:self selector:@selector(themeChanged:) name:ThemeChanged object:nil];
    return self;
}

- (void)dealloc {
    [[NSNotificationCenter defaultCenter] removeObserver:self];
    [lines release];
    [_lastSender release];
    [super dealloc];
}

- (void)messageArrived:(NSNotification *)notification {
    NSString *text = [[notification userInfo] objectForKey:@"text"];
    self.lastSender = [[notification userInfo] objectForKey:@"sender"];
    [lines addObject:text];
    if ([lines count] > VISIBLE_LINES) [lines removeObjectAtIndex:0];
    shown += [text length];
}

- (void)themeChanged:(NSNotification *)notification {
    redraws += [lines count];
}
@end

static id any(NSArray *array) { return [array objectAtIndex:random_below([array count])]; }

static RoomView *open_view(NSArray *rooms) {
    return [[[RoomView alloc] initWithRoom:any(rooms)] autorelease];
}

int main(void) {
    @autoreleasepool {
        NSMutableArray *rooms = [NSMutableArray array], *views = [NSMutableArray array];
        NSMutableArray *phrases = [NSMutableArray array];
        @autoreleasepool {
            for (int i = 0; i < 1000; i++) [phrases addObject:random_sentence()];
            for (int i = 0; i < ROOMS; i++) [rooms addObject:[[[Room alloc] init] autorelease]];
            for (int i = 0; i < VIEWS; i++) [views addObject:open_view(rooms)];
        }
        for (int event = 0; event < EVENTS; event++) {
            @autoreleasepool {
                for (int i = 0; i < MESSAGES_PER_EVENT; i++)
                    [any(rooms) receive:any(phrases) from:random_word()];
                [views replaceObjectAtIndex:random_below(VIEWS) withObject:open_view(rooms)];
                if (event % 50 == 0)
                    [[NSNotificationCenter defaultCenter] postNotificationName:ThemeChanged
                                                                        object:nil];
            }
        }
        print_line([NSString stringWithFormat:@"%ld characters, %ld lines redrawn, last from %@",
                                              shown, redraws, [[views lastObject] lastSender]]);
    }
}
