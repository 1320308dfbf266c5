/* Kernels between characters and bits. */
#ifndef SERVER_API_BASE_CHARACTERS_H
#define SERVER_API_BASE_CHARACTERS_H

#include <stddef.h>
#include <stdint.h>

/* How many bytes at the start are ASCII and stand for themselves in a JSON string. */
size_t plain_prefix(const char *text, size_t size);

/* Sets the bits of zeroed words from '0' and '1'. Returns how many came before any other byte. */
size_t bits_from_digits(uint64_t *words, const char *text, size_t count);

/* The two writers may spoil this many bytes past their end. */
enum { WRITER_SLACK = 32 };

void bits_to_digits(char *text, const uint64_t *words, size_t count); /* "01" */
void bits_to_list(char *text, const uint64_t *words, size_t count);   /* "0,1," */

/* Turns each byte round: boards keep a row's first light lowest, and the packed form highest. */
void mirror_bytes(uint8_t *bytes, size_t count);

#endif
