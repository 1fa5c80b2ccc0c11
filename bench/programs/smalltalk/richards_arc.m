// As richards.st.
#import <Foundation/Foundation.h>

@interface Packet : NSObject
@property(nonatomic, strong) Packet *next;
@property(nonatomic) int address, datum;
@property(nonatomic) BOOL isWork;
@end

@implementation Packet {
    int bytes[4];
}

+ (Packet *)to:(int)task isWork:(BOOL)isWork before:(Packet *)queue {
    Packet *packet = [self new];
    packet.address = task, packet.isWork = isWork, packet.next = queue, packet.datum = 1;
    return packet;
}

- (int *)bytes {
    return bytes;
}

- (Packet *)joinQueue:(Packet *)head {
    _next = nil;
    if (!head) return self;
    Packet *last = head;
    while (last.next) last = last.next;
    last.next = self;
    return head;
}

@end

@class Task;

@interface System : NSObject
- (Task *)taskAt:(int)number;
- (void)countPacket;
- (void)countHold;
@end

@interface Task : NSObject {
    __unsafe_unretained System *system;
    Packet *inbox;
    int number;
    BOOL hasMail, isWaiting, isHeld;
}
@property(nonatomic, readonly) Task *lower;
@property(nonatomic, readonly) int priority;
@end

@implementation Task

- (Task *)system:(System *)owner
           lower:(Task *)task
          number:(int)index
        priority:(int)rank
           inbox:(Packet *)packets {
    system = owner, _lower = task, number = index, _priority = rank, inbox = packets;
    hasMail = packets != nil, isWaiting = YES;
    return self;
}

- (BOOL)isBlocked {
    return isHeld || (isWaiting && !hasMail);
}

- (void)wake {
    isWaiting = NO;
}

- (Task *)handle:(Packet *)packet {
    return nil;
}

- (Task *)takeTurn {
    Packet *packet = nil;
    if (isWaiting && hasMail) {
        packet = inbox, inbox = packet.next;
        hasMail = inbox != nil, isWaiting = NO;
    }
    return [self handle:packet];
}

- (Task *)wait {
    isWaiting = YES;
    return self;
}

- (Task *)hold {
    [system countHold];
    isHeld = YES;
    return _lower;
}

- (Task *)releaseFrom:(Task *)sender {
    isHeld = NO;
    return _priority > sender.priority ? self : sender;
}

- (Task *)send:(Packet *)packet {
    Task *target = [system taskAt:packet.address];
    [system countPacket];
    packet.address = number;
    return [target receive:packet from:self];
}

- (Task *)receive:(Packet *)packet from:(Task *)sender {
    BOOL wasEmpty = inbox == nil;
    inbox = [packet joinQueue:inbox];
    if (!wasEmpty) return sender;
    hasMail = YES;
    return _priority > sender.priority ? self : sender;
}

@end

@interface Idler : Task
@end

@implementation Idler {
    int noise, turns;
}

- (instancetype)init {
    if ((self = [super init])) noise = 1, turns = 10000;
    return self;
}

- (Task *)handle:(Packet *)packet {
    if (--turns == 0) return [self hold];
    if ((noise & 1) == 0) {
        noise >>= 1;
        return [[system taskAt:5] releaseFrom:self];
    }
    noise = noise >> 1 ^ 0xD008;
    return [[system taskAt:6] releaseFrom:self];
}

@end

@interface Worker : Task
@end

@implementation Worker {
    int handler, letter;
}

- (instancetype)init {
    if ((self = [super init])) handler = 3;
    return self;
}

- (Task *)handle:(Packet *)packet {
    if (!packet) return [self wait];
    handler = 7 - handler;
    packet.address = handler, packet.datum = 1;
    for (int i = 0; i < 4; i++) {
        letter = letter == 26 ? 1 : letter + 1;
        [packet bytes][i] = 64 + letter;
    }
    return [self send:packet];
}

@end

@interface Handler : Task
@end

@implementation Handler {
    Packet *work, *buffers;
}

- (Task *)handle:(Packet *)packet {
    if (packet) {
        if (packet.isWork)
            work = [packet joinQueue:work];
        else
            buffers = [packet joinQueue:buffers];
    }
    if (!work) return [self wait];
    int position = work.datum;
    if (position > 4) {
        Packet *ready = work;
        work = ready.next;
        return [self send:ready];
    }
    if (!buffers) return [self wait];
    Packet *ready = buffers;
    buffers = ready.next;
    ready.datum = [work bytes][position - 1];
    work.datum = position + 1;
    return [self send:ready];
}

@end

@interface Device : Task
@end

@implementation Device {
    Packet *busyWith;
}

- (Task *)handle:(Packet *)packet {
    if (packet) {
        busyWith = packet;
        return [self hold];
    }
    if (!busyWith) return [self wait];
    Packet *done = busyWith;
    busyWith = nil;
    return [self send:done];
}

@end

@implementation System {
    Task *tasks[6], *highest;
    int taskCount;
    long packets, holds;
}

- (Task *)taskAt:(int)number {
    return tasks[number - 1];
}

- (void)countPacket {
    packets++;
}

- (void)countHold {
    holds++;
}

- (Task *)add:(Class)kind
     priority:(int)rank
      packets:(int)count
           to:(int)address
       isWork:(BOOL)isWork {
    Packet *inbox = nil;
    while (count-- > 0) inbox = [Packet to:address isWork:isWork before:inbox];
    highest = [[kind new] system:self lower:highest number:taskCount + 1 priority:rank inbox:inbox];
    return tasks[taskCount++] = highest;
}

- (long)run {
    [[self add:[Idler class] priority:0 packets:0 to:0 isWork:NO] wake];
    [self add:[Worker class] priority:1000 packets:2 to:2 isWork:YES];
    [self add:[Handler class] priority:2000 packets:3 to:5 isWork:NO];
    [self add:[Handler class] priority:3000 packets:3 to:6 isWork:NO];
    [self add:[Device class] priority:4000 packets:0 to:0 isWork:NO];
    [self add:[Device class] priority:5000 packets:0 to:0 isWork:NO];
    for (Task *task = highest; task;) task = [task isBlocked] ? task.lower : [task takeTurn];
    return packets * 100000 + holds;
}

@end

int main(void) {
    long total = 0;
    for (int i = 0; i < 150; i++) {
        @autoreleasepool {
            total += [[System new] run];
        }
    }
    printf("%ld\n", total / 150);
}
