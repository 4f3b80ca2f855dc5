#include "hy-suggest.h"

#define MAX_LENGTH 63

typedef struct {
  gunichar letters[MAX_LENGTH];
  int length;
} Word;

static gboolean word_init(Word *word, const char *text) {
  if (!g_utf8_validate(text, -1, NULL))
    return FALSE;
  for (word->length = 0; *text && word->length < MAX_LENGTH; text = g_utf8_next_char(text))
    word->letters[word->length++] = g_unichar_tolower(g_utf8_get_char(text));
  return *text == '\0';
}

/* How many letters must be added, dropped, changed or swapped with their neighbour. */
static int distance(const Word *a, const Word *b) {
  int cost[MAX_LENGTH + 1][MAX_LENGTH + 1];
  for (int i = 0; i <= a->length; i++) {
    for (int k = 0; k <= b->length; k++) {
      if (i == 0 || k == 0) {
        cost[i][k] = i + k;
        continue;
      }
      int least = MIN(cost[i - 1][k], cost[i][k - 1]) + 1;
      least = MIN(least, cost[i - 1][k - 1] + (a->letters[i - 1] != b->letters[k - 1]));
      if (i > 1 && k > 1 && a->letters[i - 1] == b->letters[k - 2] && a->letters[i - 2] == b->letters[k - 1])
        least = MIN(least, cost[i - 2][k - 2] + 1);
      cost[i][k] = least;
    }
  }
  return cost[a->length][b->length];
}

const char *hy_suggest(const char *name, const char *const *candidates, gssize count) {
  Word typed, known;
  if (!word_init(&typed, name))
    return NULL;
  const char *nearest = NULL;
  int allowed = typed.length > 1 ? CLAMP(typed.length / 3, 1, 3) : 0;
  for (gssize i = 0; count < 0 ? candidates[i] != NULL : i < count; i++) {
    if (!word_init(&known, candidates[i]) || ABS(known.length - typed.length) > allowed)
      continue;
    int found = distance(&typed, &known);
    if (found <= allowed) {
      nearest = candidates[i];
      allowed = found - 1;
    }
  }
  return nearest;
}
