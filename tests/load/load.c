/* Sends requests to a port on loopback, compares every reply with the one expected, and prints
 * counts and latencies as JSON.
 *
 * Usage: load PORT CONNECTIONS REQUESTS MILLISECONDS PAUSE_MICROSECONDS <cases
 *
 * It stops at whichever bound comes first. Each case is a line "REQUEST_SIZE STATUS BODY_SIZE",
 * the request, and the expected body, which is not compared if it is empty. Cases go in turn. */
#include "os/units.h"

#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { MAX_CASES = 20000, MAX_CONNECTIONS = 1024, STALL_MS = 60000 };

typedef struct {
    char *request, *body;
    size_t request_size, body_size;
    unsigned long status;
} test_case;

typedef struct {
    const test_case *current;
    size_t sent, received, length;
    unsigned long status; /* 0 until the headers have come */
    uint64_t start_ns;
    int socket;
    bool differs, watching_output;
} client;

static test_case cases[MAX_CASES];
static client clients[MAX_CONNECTIONS];
static size_t case_count, begun, finished, busy, wrong;
static uint64_t *latencies;
static int poller;

static void *allocate(size_t size)
{
    void *memory = malloc(size + 1);
    if (!memory)
        errx(1, "out of memory");
    return memory;
}

static char *read_bytes(size_t size)
{
    char *bytes = allocate(size);
    if (fread(bytes, 1, size, stdin) != size)
        errx(1, "a case is cut short");
    return bytes;
}

static void read_cases(void)
{
    for (char line[80], *rest; case_count < MAX_CASES && fgets(line, sizeof line, stdin);) {
        test_case *next = &cases[case_count++];
        next->request_size = strtoul(line, &rest, 10);
        next->status = strtoul(rest, &rest, 10);
        next->body_size = strtoul(rest, NULL, 10);
        next->request = read_bytes(next->request_size);
        next->body = read_bytes(next->body_size);
    }
}

static void watch(client *c, int operation, bool output)
{
    struct epoll_event event = {.events = output ? EPOLLOUT : EPOLLIN, .data.ptr = c};
    epoll_ctl(poller, operation, c->socket, &event);
    c->watching_output = output;
}

static void connect_client(client *c, uint16_t port)
{
    struct sockaddr_in server = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    c->socket = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(c->socket, (struct sockaddr *)&server, sizeof server) != 0)
        err(1, "connect");
    setsockopt(c->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    watch(c, EPOLL_CTL_ADD, false);
}

static void send_more(client *c)
{
    ssize_t sent = send(c->socket, c->current->request + c->sent,
                        c->current->request_size - c->sent, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN)
        err(1, "send");
    c->sent += sent > 0 ? (size_t)sent : 0;
    bool unfinished = c->sent < c->current->request_size;
    if (unfinished != c->watching_output)
        watch(c, EPOLL_CTL_MOD, unfinished);
}

static void begin(client *c)
{
    *c = (client){.socket = c->socket,
                  .current = &cases[begun++ % case_count],
                  .start_ns = read_clock(CLOCK_MONOTONIC)};
    send_more(c);
}

/* Returns where the body starts. On loopback, headers come in one piece. */
static const char *read_headers(client *c, const char *text)
{
    static const char label[] = "\r\nContent-Length:";
    const char *end = strstr(text, "\r\n\r\n");
    const char *length = strstr(text, label);
    if (!end || !length)
        errx(1, "unexpected headers: %.200s", text);
    c->status = strtoul(text + strlen("HTTP/1.1"), NULL, 10);
    c->length = strtoul(length + sizeof label - 1, NULL, 10);
    c->differs = c->current->body_size && c->length != c->current->body_size;
    return end + 4;
}

/* Returns whether the reply is complete. */
static bool receive_more(client *c)
{
    static char buffer[256 * KIB + 1];
    ssize_t got = recv(c->socket, buffer, sizeof buffer - 1, 0);
    if (got <= 0)
        errx(1, "the server closed a connection");
    buffer[got] = '\0';
    const char *body = c->status ? buffer : read_headers(c, buffer);
    size_t size = (size_t)(buffer + got - body);
    c->differs |= c->received + size > c->length;
    if (c->current->body_size && !c->differs)
        c->differs = memcmp(body, c->current->body + c->received, size) != 0;
    c->received += size;
    return c->received >= c->length;
}

static void finish(const client *c)
{
    latencies[finished++] = read_clock(CLOCK_MONOTONIC) - c->start_ns;
    if (c->status == 503)
        busy++;
    else if ((c->status != c->current->status || c->differs) && ++wrong <= 3)
        warnx("wrong reply, status %lu, to: %.200s", c->status, c->current->request);
}

static int ascending(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a;
    uint64_t y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static double percentile_ms(size_t percent)
{
    size_t index = (finished - 1) * percent / 100;
    return (double)latencies[index] / 1e6;
}

static void drive(size_t requests, uint64_t until_ns, useconds_t pause)
{
    static struct epoll_event events[MAX_CONNECTIONS];
    while (finished < begun) {
        int ready = epoll_wait(poller, events, MAX_CONNECTIONS, STALL_MS);
        if (ready == 0)
            errx(1, "the server stalled");
        for (int i = 0; i < ready; i++) {
            client *c = events[i].data.ptr;
            if (c->watching_output) {
                send_more(c);
            } else if (receive_more(c)) {
                finish(c);
                if (pause)
                    usleep(pause);
                if (begun < requests && read_clock(CLOCK_MONOTONIC) < until_ns)
                    begin(c);
            }
        }
    }
}

int main(int argc, char **argv)
{
    enum { PORT = 1, CONNECTIONS, REQUESTS, MILLISECONDS, PAUSE, ARGUMENTS };
    size_t given[ARGUMENTS] = {0};
    for (int i = 1; i < argc && i < ARGUMENTS; i++)
        given[i] = strtoul(argv[i], NULL, 10);
    read_cases();
    size_t connections = given[CONNECTIONS];
    if (!case_count || !connections || connections > lesser(MAX_CONNECTIONS, given[REQUESTS]))
        errx(2, "usage: load PORT CONNECTIONS REQUESTS MILLISECONDS PAUSE_MICROSECONDS <cases");
    latencies = allocate(given[REQUESTS] * sizeof *latencies);
    poller = epoll_create1(0);
    for (size_t i = 0; i < connections; i++)
        connect_client(&clients[i], (uint16_t)given[PORT]);
    uint64_t start = read_clock(CLOCK_MONOTONIC);
    for (size_t i = 0; i < connections; i++)
        begin(&clients[i]);
    drive(given[REQUESTS], start + given[MILLISECONDS] * MILLISECOND, (useconds_t)given[PAUSE]);
    double seconds = (double)(read_clock(CLOCK_MONOTONIC) - start) / 1e9;
    qsort(latencies, finished, sizeof *latencies, ascending);
    printf("{\"requests\":%zu,\"busy\":%zu,\"wrong\":%zu,\"seconds\":%f,"
           "\"p50_ms\":%f,\"p99_ms\":%f,\"max_ms\":%f}\n",
           finished, busy, wrong, seconds, percentile_ms(50), percentile_ms(99),
           percentile_ms(100));
    return 0;
}
