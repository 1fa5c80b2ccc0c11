#include "autumn/heap/request.h"

#include "autumn/names.h"
#include "autumn/output.h"
#include "common/fail.h"
#include "common/text.h"
#include "inspect/graph.h"

#include <autumn/inspect.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { LONGEST_REPLY = 1024 };

// Returns -1 if nothing listens.
static int connect_to(pid_t process) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    size_t length = 1 + sprintf(name.sun_path + 1, "autumn-%d", process);
    int link = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (link < 0) fail("cannot make a socket: %s", strerror(errno));
    if (connect(link, (struct sockaddr *)&name, offsetof(struct sockaddr_un, sun_path) + length)) {
        close(link);
        return -1;
    }
    // Anyone can take a name, and would be handed our file.
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (getsockopt(link, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.pid != process)
        fail("the socket of process %d belongs to another process", process);
    return link;
}

typedef struct {
    pid_t process;
    int link;
} Listener;

// A script may stand between `autumn` and the program.
static void find_listener_under(pid_t parent, Listener *found) {
    char *next = text_read_file(text_format("/proc/%d/task/%d/children", parent, parent));
    for (pid_t child; next && (child = (pid_t)strtol(next, &next, 10)) > 0;) {
        int link = connect_to(child);
        if (link < 0) {
            find_listener_under(child, found);
        } else if (found->link < 0) {
            *found = (Listener){child, link};
        } else {
            fail("processes %d and %d both listen; give one of these to --pid", found->process,
                 child);
        }
    }
}

static Listener find_listener(pid_t process) {
    if (kill(process, 0) != 0 && errno == ESRCH) fail("there is no process %d", process);
    Listener found = {process, connect_to(process)};
    const char *name = text_read_file(text_format("/proc/%d/comm", process));
    if (found.link < 0 && name && text_equals(name, "autumn\n"))
        find_listener_under(process, &found);
    if (found.link < 0)
        fail("process %d does not listen; start it with 'autumn heap listen', or on Autumn with "
             "AUTUMN_LISTEN=1",
             process);
    return found;
}

static void send_request(int link, uint32_t options, int file) {
    union {
        char bytes[CMSG_SPACE(sizeof file)];
        struct cmsghdr header;
    } rights = {0};
    rights.header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof file), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&rights.header), &file, sizeof file);
    struct msghdr message = {.msg_iov = &(struct iovec){&options, sizeof options},
                             .msg_iovlen = 1,
                             .msg_control = &rights,
                             .msg_controllen = sizeof rights};
    // If this fails, the reply or its absence says why.
    sendmsg(link, &message, MSG_NOSIGNAL);
}

void request_snapshot(pid_t process, const char *path, bool with_strings) {
    Listener listener = find_listener(process);
    FILE *file = output_open_snapshot(path);
    send_request(listener.link, with_strings ? AUTUMN_SNAPSHOT_STRINGS : 0, fileno(file));
    char reply[LONGEST_REPLY + 1] = "";
    ssize_t length = recv(listener.link, reply, LONGEST_REPLY, 0);
    // A peer that refuses without reading resets the link, and its reply comes after that error.
    if (length < 0) length = recv(listener.link, reply, LONGEST_REPLY, 0);
    if (length <= 0) fail("process %d ended or hung up before it answered", listener.process);
    const char *fault = *reply ? text_for_terminal(reply) : graph_open(&(Graph){0}, fileno(file));
    if (fault) fail("process %d gave no snapshot: %s", listener.process, fault);
    output_finish(file);
}
