#include "cli/commands.h"
#include "http/address.h"

#include <errno.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

/* Returns what went wrong, or NULL. */
static const char *probe(int client, const address *server)
{
    static const char question[] =
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    static const char healthy[] = "HTTP/1.1 200 ";
    const struct timeval patience = {.tv_sec = 3};
    char answer[1024] = "";
    setsockopt(client, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(client, &server->any, address_size(server)) != 0 ||
        send(client, question, sizeof question - 1, MSG_NOSIGNAL) < 0 ||
        recv(client, answer, sizeof answer, MSG_WAITALL) < 0)
        return errno == EAGAIN || errno == EINPROGRESS ? "no answer in 3 s" : strerror(errno);
    return memcmp(answer, healthy, sizeof healthy - 1) == 0 ? NULL : "the status was not 200";
}

/* To connect to 0.0.0.0 or :: is to connect to loopback. */
bool healthcheck(const http_settings *server)
{
    address where = address_of(server->host, (uint16_t)server->port);
    int client = socket(where.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (client < 0)
        return complain("cannot open a socket: %s", strerror(errno));
    const char *failure = probe(client, &where);
    close(client);
    char url[URL_SIZE];
    address_url(&where, url);
    return !failure || complain("%s is not healthy: %s", url, failure);
}
