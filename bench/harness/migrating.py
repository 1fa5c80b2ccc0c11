"""How long `autumn migrate` takes over 100,000 lines, beside clang's check of their syntax."""
import subprocess
import tempfile
import time
from pathlib import Path

from .report import Target, at_most, number, print_table, times
from .setup import BenchError, Setup

FILE_COUNTS = {"many_files": 100, "one_file": 1}
ROWS = list(FILE_COUNTS)
LINES = 100_000
LIMIT = 3.0
CLASS = """
@interface Item# : NSObject {
    NSMutableArray *_parts;
    id _owner;
}
@property(nonatomic, retain) NSString *name;
@property(nonatomic, assign) id delegate;
@end

@implementation Item#
- (instancetype)initWithOwner:(id)owner {
    self = [super init];
    if (!self) return nil;
    _parts = [[NSMutableArray alloc] init];
    _owner = owner;
    return self;
}

- (NSUInteger)fill:(int)count {
    NSUInteger total = 0;
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    for (int index = 0; index < count; index++) {
        NSObject *part = [NSObject new];
        if (index % 3 == 0) [_parts addObject:part];
        total += [_parts count] + [self.name length];
        [part release];
    }
    [pool drain];
    return total;
}

- (NSArray *)parts {
    return [[_parts copy] autorelease];
}

- (void)dealloc {
    [_parts release];
    [_name release];
    [super dealloc];
}
@end
"""


def write_sources(folder: Path, count: int) -> list[str]:
    classes = -(-LINES // (count * CLASS.count("\n")))
    for file in range(count):
        (folder / f"{file}.m").write_text("#import <Foundation/Foundation.h>\n" + "".join(
            CLASS.replace("#", f"{file}x{index}") for index in range(classes)))
    return [f"{file}.m" for file in range(count)]


def seconds(command: list[str], folder: str) -> float:
    start = time.perf_counter()
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise BenchError(f"{command[0]} failed: {result.stderr[:2000]}")
    return time.perf_counter() - start


def run(setup: Setup, names: list[str]) -> list[Target]:
    tools = setup.autumn.prefix.resolve() / "bin"
    commands = [[str(tools / "autumn"), "migrate"], [str(tools / "autumn-cc"), "-fsyntax-only"]]
    rows, targets = [], []
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            files = write_sources(Path(folder), FILE_COUNTS[name])
            own, plain = (min(seconds(command + files, folder) for _ in range(setup.rounds))
                          for command in commands)
        rows.append([name, number(own), number(plain), times(own / plain)])
        targets.append(at_most(f"Migrating, {name}", LIMIT, "clang -fsyntax-only", own / plain))
    print_table("Migrating 100,000 lines (s; a ratio is autumn migrate over clang)",
                ["Row", "autumn migrate", "clang -fsyntax-only", "Ratio"], rows)
    return targets
