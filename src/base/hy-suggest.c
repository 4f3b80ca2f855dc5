#include "base/hy-suggest.h"

#define MAX_LENGTH 63
#define ALPHA 0x3B1
#define MICRO_SIGN 0xB5

typedef struct {
  gunichar letters[MAX_LENGTH];
  int length;
} Word;

static const char *greek_name(gunichar letter) {
  static const char *const names[] = {"alpha",   "beta", "gamma", "delta",  "epsilon", "zeta", "eta",
                                      "theta",   "iota", "kappa", "lambda", "mu",      "nu",   "xi",
                                      "omicron", "pi",   "rho",   "sigma",  "sigma",   "tau",  "upsilon",
                                      "phi",     "chi",  "psi",   "omega"};
  if (letter == MICRO_SIGN)
    return "mu";
  return letter >= ALPHA && letter - ALPHA < G_N_ELEMENTS(names) ? names[letter - ALPHA] : NULL;
}

static gboolean word_append(Word *word, gunichar letter) {
  if (word->length == MAX_LENGTH)
    return FALSE;
  word->letters[word->length++] = letter;
  return TRUE;
}

/* In lower case, with Greek letters spelled out so that γ is close to gamma. FALSE if it is no name. */
static gboolean word_init(Word *word, const char *text) {
  word->length = 0;
  gboolean fits = g_utf8_validate(text, -1, NULL);
  for (; fits && *text; text = g_utf8_next_char(text)) {
    gunichar letter = g_unichar_tolower(g_utf8_get_char(text));
    const char *spelling = greek_name(letter);
    if (!spelling)
      fits = word_append(word, letter);
    for (; spelling && *spelling; spelling++)
      fits = word_append(word, *spelling);
  }
  return fits;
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
