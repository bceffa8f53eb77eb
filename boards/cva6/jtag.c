/* The protocol is that of OpenOCD 0.12, doc/manual/jtag/drivers/remote_bitbang.txt. */
/* board: host */
#include "jtag.h"

#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    NOT_RUN = 126,
    BUFFER = 4096
};

static int listener = -1, client = -1;
static char commands[BUFFER], answers[BUFFER]; /* a command has one answer at most */
static size_t received, done, answered;

void jtag_listen(const char *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int on = 1;
    char *end;
    unsigned long number = strtoul(port, &end, 10);

    if (end == port || *end || number > UINT16_MAX)
        errx(NOT_RUN, "--jtag needs a port from 0 to 65535, not '%s'", port);
    address.sin_port = htons((uint16_t)number);
    listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) ||
        setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) ||
        bind(listener, (struct sockaddr *)&address, size) || listen(listener, 1) ||
        getsockname(listener, (struct sockaddr *)&address, &size))
        err(NOT_RUN, "cannot listen on port %s", port);
    warnx("JTAG on 127.0.0.1:%u", ntohs(address.sin_port));
}

/* Sends the answers to the last commands, and takes those that have come since. */
static bool exchange(void)
{
    if (client < 0)
        client = accept(listener, NULL, NULL);
    if (client < 0)
        return false;
    if (answered)
        (void)send(client, answers, answered, MSG_NOSIGNAL); /* a failure shows in recv */

    ssize_t length = recv(client, commands, sizeof commands, MSG_DONTWAIT);
    if (length == 0 || (length < 0 && errno != EAGAIN)) {
        (void)close(client);
        client = -1;
    }
    received = length > 0 ? (size_t)length : 0;
    done = answered = 0;
    return received;
}

bool jtag_next(bool tdo, struct jtag_pins *pins)
{
    while (done < received || exchange()) {
        char command = commands[done++];

        if (command >= '0' && command <= '7') {
            *pins = (struct jtag_pins){command & 4, command & 2, command & 1};
            return true;
        }
        if (command == 'R')
            answers[answered++] = tdo ? '1' : '0';
        /* The others work a lamp and two reset wires that this board lacks, or come before a close.
         */
    }
    return false;
}
