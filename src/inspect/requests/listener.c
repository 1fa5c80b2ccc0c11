#include "inspect/requests/listener.h"

#include "inspect/capture/capture.h"
#include "inspect/format.h"
#include "os/report.h"
#include "os/signals.h"

#include <autumn/inspect.h>
#include <errno.h>
#include <linux/close_range.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

static sem_t is_ready;
static int start_error;

// The thread has descriptors of its own, so the program can neither close nor inherit them.
static int open_socket(void) {
    if (syscall(SYS_close_range, 0, ~0U, CLOSE_RANGE_UNSHARE) != 0) return -1;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int length = snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "autumn-%d", getpid());
    int door = socket(AF_UNIX, SOCK_SEQPACKET, 0);
    bool is_open = door >= 0 &&
                   bind(door, (struct sockaddr *)&address,
                        offsetof(struct sockaddr_un, sun_path) + 1 + length) == 0 &&
                   listen(door, SOMAXCONN) == 0;
    return is_open ? door : -1;
}

static bool is_trusted(int client) {
    struct ucred peer;
    return getsockopt(client, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0 &&
           (peer.uid == geteuid() || peer.uid == 0);
}

static const char *serve(int client) {
    enum { PATIENCE_SECONDS = 5 };
    if (!is_trusted(client)) return "the process belongs to another user";
    setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){PATIENCE_SECONDS, 0},
               sizeof(struct timeval));
    uint32_t options;
    _Alignas(struct cmsghdr) char control[CMSG_LEN(sizeof(int))] = "";
    struct msghdr message = {.msg_iov = &(struct iovec){&options, sizeof options},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    ssize_t size = recvmsg(client, &message, 0);
    const struct cmsghdr *rights = size < 0 ? NULL : CMSG_FIRSTHDR(&message);
    if (!rights || rights->cmsg_type != SCM_RIGHTS) return "the request has no file";
    Freeze freeze = {.function = (const void *)freeze_and_run};
    memcpy(&freeze.file, CMSG_DATA(rights), sizeof freeze.file);
    const char *fault = "the request has unknown options";
    if (size == sizeof options && !(options & ~AUTUMN_SNAPSHOT_STRINGS)) {
        freeze.options = options ? SNAPSHOT_HAS_STRINGS : 0;
        fault = freeze_and_run(freeze, capture);
    }
    close(freeze.file);
    return fault ? fault : "";
}

static void *listen_for_ever(void *unused) {
    pthread_setname_np(pthread_self(), "autumn listener");
    int door = open_socket();
    start_error = door < 0 ? errno : 0;
    sem_post(&is_ready);
    if (door < 0) return unused;
    for (;;) {
        int client = accept(door, NULL, NULL);
        if (client < 0) {
            sleep(errno != EINTR);
            continue;
        }
        const char *reply = serve(client);
        send(client, reply, strlen(reply) + 1, MSG_NOSIGNAL | MSG_DONTWAIT);
        close(client);
    }
}

void listener_start(void) {
    BLOCK_SIGNALS_FOR_SCOPE;
    pthread_t thread;
    sem_init(&is_ready, 0, 0);
    int error = pthread_create(&thread, NULL, listen_for_ever, NULL);
    while (!error && sem_wait(&is_ready) != 0) continue;
    if (error || start_error)
        fatal("AUTUMN_LISTEN is set, but listening failed: %s",
              strerror(error ? error : start_error));
    pthread_detach(thread);
}
