#include "service/options.h"

#include "service/address.h"
#include "service/cors.h"
#include "service/log.h"
#include "service/units.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { NUMBER, SIZE, CHOICE, TEXT, COMMAND } option_kind;

typedef struct {
    const char *name;
    option_kind kind;
    size_t field;         /* its offset in `options`; for a COMMAND, which one */
    const char *values;   /* as the help shows them; a CHOICE stores a position in this list */
    const char *fallback; /* NULL where the default depends on the machine */
    const char *help;
    uint64_t least, most;
    bool (*accepts)(const char *text);
    const char *expected; /* what `accepts` wants */
} option;

#define FIELD(name) offsetof(options, name)

static const option table[] = {
    {"host", TEXT, FIELD(host), "ADDRESS", "127.0.0.1", "address to listen on",
     .accepts = address_is_valid, .expected = "an IPv4 or IPv6 address, such as 0.0.0.0 or ::1"},
    {"port", NUMBER, FIELD(port), "N", "8080", "port, or $PORT; 0 takes a free one", .most = 65535},
    {"workers", NUMBER, FIELD(workers), "N", NULL, "long jobs run at once (default: usable CPUs)",
     .least = 1, .most = 1024},
    {"max-body", SIZE, FIELD(max_body), "SIZE", NULL,
     "one body (default: 64M, or a quarter of the memory)", .least = 1, .most = 4 * GIB},
    {"max-memory", SIZE, FIELD(max_memory), "SIZE", NULL,
     "all requests (default: 1G, or half of what there is)", .least = MIB, .most = 1024 * GIB},
    {"max-time-ms", NUMBER, FIELD(max_time_ms), "N", "30000", "one request, queueing included",
     .least = 1, .most = 86400000},
    {"max-queue", NUMBER, FIELD(max_queue), "N", "256", "requests waiting for a worker",
     .most = 10000},
    {"max-connections", NUMBER, FIELD(max_connections), "N", "2048",
     "past this the idlest are closed", .least = 1, .most = 100000},
    {"client-timeout-ms", NUMBER, FIELD(client_timeout_ms), "N", "10000",
     "patience with a slow client", .least = 1, .most = 86400000},
    {"cors-origin", TEXT, FIELD(cors_origin), "LIST", "*", "comma-separated origins, or none",
     .accepts = cors_is_valid,
     .expected = "*, none, or origins with no path, such as https://a.example,http://b.example:81"},
    {"log", CHOICE, FIELD(log), "text|json|off", "text", .help = "access log, on stderr"},
    {"cpu", CHOICE, FIELD(cpu), "auto|portable|avx2", "auto", .help = "solver kernels"},
    {"healthcheck", COMMAND, COMMAND_HEALTHCHECK, "", .help = "probe a server; exit 0 or 1"},
    {"version", COMMAND, COMMAND_VERSION, "", .help = "print the version"},
    {"help", COMMAND, COMMAND_HELP, "", .help = "print this text"},
};

enum { OPTION_COUNT = sizeof table / sizeof *table, NAME_SIZE = 40 };

/* Bytes, or K, M or G of 1024, which may also be written Ki or KiB. */
static bool apply_suffix(const char *suffix, uint64_t *number)
{
    static const char letters[] = "KMG";
    const char *letter = strchr(letters, toupper((unsigned char)*suffix));
    if (!letter || (suffix[1] && strcmp(suffix + 1, "i") != 0 && strcmp(suffix + 1, "iB") != 0))
        return false;
    return !__builtin_mul_overflow(*number, KIB << 10 * (letter - letters), number);
}

static bool parse_number(const option *o, const char *text, uint64_t *number)
{
    char *suffix = NULL;
    errno = 0;
    *number = strtoull(text, &suffix, 10);
    if (!isdigit((unsigned char)*text) || errno)
        return false;
    if (*suffix && !(o->kind == SIZE && apply_suffix(suffix, number)))
        return false;
    return *number >= o->least && *number <= o->most;
}

static bool parse_choice(const char *choices, const char *text, uint64_t *position)
{
    for (*position = 0; *choices; ++*position) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(text) && memcmp(choices, text, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

/* `source` is the flag or variable that the text came from. */
static bool set_option(options *settings, const option *o, const char *source, const char *text)
{
    void *field = (char *)settings + o->field;
    if (o->kind == TEXT) {
        *(const char **)field = text;
        return o->accepts(text) || complain("%s must be %s, not '%s'", source, o->expected, text);
    }
    if (o->kind == CHOICE)
        return parse_choice(o->values, text, field) ||
               complain("%s must be one of %s, not '%s'", source, o->values, text);
    return parse_number(o, text, field) ||
           complain("%s must be a whole number%s from %" PRIu64 " to %" PRIu64 ", not '%s'", source,
                    o->kind == SIZE ? " of bytes (or K, M or G)" : "", o->least, o->most, text);
}

static const option *find_flag(const char *argument, size_t length)
{
    for (const option *o = table; o < table + OPTION_COUNT; o++)
        if (length == 2 + strlen(o->name) && memcmp(argument, "--", 2) == 0 &&
            memcmp(argument + 2, o->name, length - 2) == 0)
            return o;
    return NULL;
}

static bool read_flags(options *settings, int argc, char **argv, const char **given)
{
    for (int i = 1; i < argc; i++) {
        const char *flag = strcmp(argv[i], "-h") == 0 ? "--help" : argv[i];
        size_t length = strcspn(flag, "=");
        const option *o = find_flag(flag, length);
        if (!o)
            return complain("unknown option '%s'; --help lists the options", flag);
        if (o->kind == COMMAND && flag[length])
            return complain("--%s takes no value", o->name);
        if (o->kind == COMMAND)
            settings->command = (command)o->field;
        else if (flag[length])
            given[o - table] = flag + length + 1;
        else if (++i < argc)
            given[o - table] = argv[i];
        else
            return complain("--%s needs a value: %s", o->name, o->values);
    }
    return true;
}

/* An empty variable counts as unset. So does the LIGHTSOUT_PORT=tcp://... that Kubernetes and
 * Docker links define for a service named lightsout. */
static const char *variable(const char *name)
{
    const char *text = getenv(name);
    return text && *text && strncmp(text, "tcp://", 6) != 0 ? text : NULL;
}

static bool resolve(options *settings, const option *o, const char *flag_value)
{
    char source[NAME_SIZE];
    snprintf(source, sizeof source, "%s%s", flag_value ? "--" : "LIGHTSOUT_", o->name);
    if (flag_value)
        return set_option(settings, o, source, flag_value);
    for (char *c = source; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    const char *name = o->field == FIELD(port) && !variable(source) ? "PORT" : source;
    const char *text = variable(name);
    if (!text)
        text = o->fallback;
    return !text || set_option(settings, o, name, text);
}

static bool fit_to_machine(options *settings, machine available)
{
    settings->io_threads = lesser(available.cpus, MAX_IO_THREADS);
    if (!settings->workers)
        settings->workers = available.cpus;
    if (!settings->max_memory)
        settings->max_memory = lesser(GIB, available.memory / 2);
    if (!settings->max_body)
        settings->max_body = lesser(64 * MIB, settings->max_memory / 4);
    /* A body is held beside its parsed form, the solver's boards and a reply as large. */
    return settings->max_body <= settings->max_memory / 4 ||
           complain("--max-memory (%" PRIu64 ") must be at least 4 times --max-body (%" PRIu64 ")",
                    settings->max_memory, settings->max_body);
}

bool options_read(options *settings, int argc, char **argv, machine available)
{
    const char *given[OPTION_COUNT] = {0};
    *settings = (options){.command = COMMAND_SERVE};
    if (!read_flags(settings, argc, argv, given))
        return false;
    if (settings->command == COMMAND_HELP || settings->command == COMMAND_VERSION)
        return true;
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (table[i].kind != COMMAND && !resolve(settings, &table[i], given[i]))
            return false;
    return fit_to_machine(settings, available);
}

void options_print_help(void)
{
    puts("Usage: lightsout [OPTION]...\n"
         "Serves an HTTP API that solves switching puzzles, with a playground at /.\n");
    for (const option *o = table; o < table + OPTION_COUNT; o++) {
        printf("  --%s %-*s %s", o->name, (int)(22 - strlen(o->name)), o->values, o->help);
        if (o->fallback)
            printf(" (default: %s)", o->fallback);
        putchar('\n');
    }
    puts("\nA SIZE is in bytes, or ends in K, M or G. Each setting is also a variable, such as\n"
         "LIGHTSOUT_MAX_BODY; a flag wins.");
}
