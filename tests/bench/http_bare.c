/* The HTTP baselines: libmicrohttpd with as many threads as the service, and nothing more.
 *
 * Usage: http_bare REPLY
 *
 * /echo parses the body with cJSON and prints it back. Every other path drops the body and gives
 * REPLY, from one response that is built once. It prints its port, and runs until stdin ends. */
#include <arpa/inet.h>
#include <cJSON.h>
#include <err.h>
#include <malloc.h>
#include <microhttpd.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t size;
    char bytes[];
} body;

static struct MHD_Response *json_response(char *text, enum MHD_ResponseMemoryMode mode)
{
    struct MHD_Response *response = MHD_create_response_from_buffer(strlen(text), text, mode);
    MHD_add_response_header(response, "Content-Type", "application/json");
    return response;
}

static enum MHD_Result echo(struct MHD_Connection *connection, body *received)
{
    cJSON *tree = cJSON_ParseWithLength(received->bytes, received->size);
    char *text = cJSON_PrintBuffered(tree, (int)received->size + 64, 0);
    cJSON_Delete(tree);
    free(received);
    if (!text)
        return MHD_NO;
    struct MHD_Response *response = json_response(text, MHD_RESPMEM_MUST_FREE);
    enum MHD_Result queued = MHD_queue_response(connection, MHD_HTTP_OK, response);
    MHD_destroy_response(response);
    return queued;
}

static body *expect_body(struct MHD_Connection *connection)
{
    const char *length = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Length");
    body *received = malloc(sizeof *received + (length ? strtoul(length, NULL, 10) : 0));
    if (received)
        received->size = 0;
    return received;
}

static enum MHD_Result handle(void *fixed, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *bytes,
                              size_t *size, void **state)
{
    (void)method, (void)version;
    if (!*state) {
        *state = strcmp(path, "/echo") == 0 ? expect_body(connection) : fixed;
        return *state ? MHD_YES : MHD_NO;
    }
    body *received = *state == fixed ? NULL : *state;
    if (!*size)
        return received ? echo(connection, received)
                        : MHD_queue_response(connection, MHD_HTTP_OK, fixed);
    if (received) {
        memcpy(received->bytes + received->size, bytes, *size);
        received->size += *size;
    }
    *size = 0;
    return MHD_YES;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(2, "usage: http_bare REPLY");
    /* Freed memory is kept, so that large bodies cost no page faults. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    mallopt(M_TOP_PAD, 64 << 20);
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD, 0, NULL, NULL, handle,
        json_response(argv[1], MHD_RESPMEM_PERSISTENT), MHD_OPTION_SOCK_ADDR, &loopback,
        MHD_OPTION_THREAD_POOL_SIZE, CPU_COUNT(&cpus) < 16 ? CPU_COUNT(&cpus) : 16, MHD_OPTION_END);
    if (!daemon)
        errx(1, "cannot listen");
    printf("%u\n", MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    fflush(stdout);
    while (getchar() != EOF)
        continue;
    return 0;
}
