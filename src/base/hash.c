#include "base/hash.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define GOLDEN UINT64_C(0x9E3779B97F4A7C15)

struct hash_slot {
	uint64_t key;
	uint32_t value;
	bool used;
};

static struct hash_slot *
probe(const struct hash *hash, uint64_t key)
{
	size_t i = (size_t)((key ^ key >> 29) * GOLDEN >> 32);

	for (;; i++) {
		struct hash_slot *slot = &hash->slots[i & (hash->capacity - 1)];

		if (!slot->used || slot->key == key)
			return slot;
	}
}

static void
grow(struct hash *hash)
{
	const struct hash old = *hash;

	hash->capacity = old.capacity > 0 ? 4 * old.capacity : 64;
	hash->slots = pages_new(hash->capacity, sizeof(*hash->slots));
	for (size_t i = 0; i < old.capacity; i++)
		if (old.slots[i].used)
			*probe(hash, old.slots[i].key) = old.slots[i];
	pages_free(old.slots);
}

uint32_t
hash_get(const struct hash *hash, uint64_t key)
{
	return hash->count > 0 ? probe(hash, key)->value : 0;
}

uint32_t *
hash_at(struct hash *hash, uint64_t key)
{
	struct hash_slot *slot;

	if (2 * hash->count >= hash->capacity)
		grow(hash);
	slot = probe(hash, key);
	hash->count += !slot->used;
	slot->used = true;
	slot->key = key;
	return &slot->value;
}

void
hash_clear(struct hash *hash)
{
	/* Wiping a table that is mostly empty costs more than regrowing it. */
	if (hash->capacity > 32 * hash->count)
		hash_free(hash);
	else if (hash->count > 0)
		memset(hash->slots, 0, hash->capacity * sizeof(*hash->slots));
	hash->count = 0;
}

void
hash_free(struct hash *hash)
{
	pages_free(hash->slots);
	*hash = (struct hash){0};
}

uint64_t
hash_digest(uint64_t digest, const void *bytes, size_t count)
{
	for (size_t done = 0; done < count; done += sizeof(uint64_t)) {
		uint64_t word = 0;

		if (count - done >= sizeof(word))
			memcpy(&word, (const char *)bytes + done, sizeof(word));
		else
			memcpy(&word, (const char *)bytes + done, count - done);
		digest = (digest ^ word) * GOLDEN + 1;
		digest ^= digest >> 32;
	}
	return digest;
}
