/* What a request calls its lights and buttons. Its reply and its errors call them the same. */
#ifndef SERVER_API_CALL_NAMING_H
#define SERVER_API_CALL_NAMING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Empty where things go by number. */
typedef struct {
    const char **names;
    uint32_t *sorted; /* their positions, in the order of their bytes */
    size_t count, capacity;
    size_t longest;
    bool has_numeral; /* a name is all digits, so that a number could be meant as that name */
} name_list;

/* A field that came as an object, whose entries are therefore known by their keys. */
typedef struct keyed_field {
    const char *field;
    const name_list *keys;
    const struct keyed_field *next;
} keyed_field;

typedef struct {
    unsigned count_from;
    name_list lights, buttons;
    const keyed_field *keyed;
    /* How a graph's lights came by their names, where the request has no list of them. */
    enum { NAMES_SETTLED, NAMES_OPEN, NAMES_FROM_WIRING } source;
} naming;

#endif
