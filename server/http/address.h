/* Socket addresses of either family. */
#ifndef SERVER_HTTP_ADDRESS_H
#define SERVER_HTTP_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} address;

enum { URL_SIZE = INET6_ADDRSTRLEN + sizeof "http://[]:65535" };

bool address_is_valid(const char *host);
address address_of(const char *valid_host, uint16_t port);
socklen_t address_size(const address *a);
void address_host(const struct sockaddr *a, char host[INET6_ADDRSTRLEN]);
void address_url(const address *a, char url[URL_SIZE]);

/* Returns a listening socket and fills in the port that it took, or returns -1 with errno set. */
int address_listen(address *a);

#endif
