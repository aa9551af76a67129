/* hash.h - a table from 64-bit keys to 32-bit values, and a digest. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Zeroed, it is empty. A key that was never stored has the value 0. */
struct hash {
	struct hash_slot *slots;
	size_t count, capacity;
};

uint32_t hash_get(const struct hash *hash, uint64_t key);
/* Where key's value is kept; valid until the next call. */
uint32_t *hash_at(struct hash *hash, uint64_t key);
void hash_clear(struct hash *hash);
void hash_free(struct hash *hash);

/* Notices accidental change; no defence against a forger. Saved in plans. */
uint64_t hash_digest(uint64_t digest, const void *bytes, size_t count);

#endif
