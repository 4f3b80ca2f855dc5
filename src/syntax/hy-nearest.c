/* "Did you mean": the nearest of some names. */
#include "hy-diagnostic.h"

#include <string.h>

#define LONGEST_NAME 64

typedef struct {
  gunichar letters[LONGEST_NAME];
  guint length;
} Spelling;

static void append_letter(Spelling *spelling, gunichar letter) {
  if (spelling->length < LONGEST_NAME)
    spelling->letters[spelling->length++] = letter;
}

/* In lower case and with Greek letters spelled out, so that gamma is near to γ. */
static Spelling spell(const char *name) {
  static const char *const greek[] = {"alpha",   "beta", "gamma", "delta",  "epsilon", "zeta", "eta",
                                      "theta",   "iota", "kappa", "lambda", "mu",      "nu",   "xi",
                                      "omicron", "pi",   "rho",   "sigma",  "sigma",   "tau",  "upsilon",
                                      "phi",     "chi",  "psi",   "omega"};
  const gunichar alpha = 0x3B1;
  const gunichar micro_sign = 0xB5;
  Spelling spelling = {0};
  g_autofree char *valid = g_utf8_make_valid(name, -1);

  for (const char *at = valid; *at && spelling.length < LONGEST_NAME; at = g_utf8_next_char(at)) {
    gunichar letter = g_unichar_tolower(g_utf8_get_char(at));
    const char *word = letter == micro_sign ? "mu" : NULL;

    if (letter >= alpha && letter < alpha + G_N_ELEMENTS(greek))
      word = greek[letter - alpha];
    if (!word)
      append_letter(&spelling, letter);
    for (; word && *word; word++)
      append_letter(&spelling, *word);
  }
  return spelling;
}

/* The number of insertions, deletions, changes and swaps of neighbours that turn one into the other. */
static guint edit_distance(const Spelling *a, const Spelling *b) {
  guint8 cost[LONGEST_NAME + 1][LONGEST_NAME + 1];

  for (guint i = 0; i <= a->length; i++)
    for (guint k = 0; k <= b->length; k++) {
      if (i == 0 || k == 0) {
        cost[i][k] = i + k;
        continue;
      }
      int best = cost[i - 1][k - 1] + (a->letters[i - 1] != b->letters[k - 1]);
      best = MIN(best, MIN(cost[i - 1][k], cost[i][k - 1]) + 1);
      if (i > 1 && k > 1 && a->letters[i - 1] == b->letters[k - 2] && a->letters[i - 2] == b->letters[k - 1])
        best = MIN(best, cost[i - 2][k - 2] + 1);
      cost[i][k] = best;
    }
  return cost[a->length][b->length];
}

const char *hy_nearest_name(const char *name, const char *const *candidates, gssize count) {
  Spelling wanted = spell(name);
  guint best_distance = (wanted.length + 1) / 3 + 1;
  const char *best = NULL;

  for (gssize i = 0; count < 0 ? candidates[i] != NULL : i < count; i++) {
    Spelling candidate = spell(candidates[i]);
    guint distance = edit_distance(&wanted, &candidate);

    if (distance < best_distance && strcmp(name, candidates[i]) != 0) {
      best_distance = distance;
      best = candidates[i];
    }
  }
  return best;
}
