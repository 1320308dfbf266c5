#include "http/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

address address_of(const char *valid_host, uint16_t port)
{
    address a = {.v6 = {0}};
    if (inet_pton(AF_INET, valid_host, &a.v4.sin_addr) == 1) {
        a.v4.sin_family = AF_INET;
        a.v4.sin_port = htons(port);
    } else if (inet_pton(AF_INET6, valid_host, &a.v6.sin6_addr) == 1) {
        a.v6.sin6_family = AF_INET6;
        a.v6.sin6_port = htons(port);
    }
    return a;
}

bool address_is_valid(const char *host)
{
    return address_of(host, 0).any.sa_family != AF_UNSPEC;
}

socklen_t address_size(const address *a)
{
    return a->any.sa_family == AF_INET6 ? sizeof a->v6 : sizeof a->v4;
}

void address_host(const struct sockaddr *a, char host[INET6_ADDRSTRLEN])
{
    if (a->sa_family == AF_INET6)
        inet_ntop(AF_INET6, &((const struct sockaddr_in6 *)a)->sin6_addr, host, INET6_ADDRSTRLEN);
    else
        inet_ntop(AF_INET, &((const struct sockaddr_in *)a)->sin_addr, host, INET6_ADDRSTRLEN);
}

void address_url(const address *a, char url[URL_SIZE])
{
    char host[INET6_ADDRSTRLEN];
    address_host(&a->any, host);
    if (a->any.sa_family == AF_INET6)
        snprintf(url, URL_SIZE, "http://[%s]:%u", host, ntohs(a->v6.sin6_port));
    else
        snprintf(url, URL_SIZE, "http://%s:%u", host, ntohs(a->v4.sin_port));
}

int address_listen(address *a)
{
    int listener = socket(a->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0)
        return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (a->any.sa_family == AF_INET6) /* so that :: takes IPv4 too, whatever the system's default */
        setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    socklen_t size = address_size(a);
    if (bind(listener, &a->any, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, &a->any, &size) == 0)
        return listener;
    int reason = errno;
    close(listener);
    errno = reason;
    return -1;
}
