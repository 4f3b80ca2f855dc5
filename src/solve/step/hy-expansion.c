#include "solve/step/hy-expansion.h"

#include "solve/plan/hy-recurrences.h"

#include <string.h>

/* The last terms of a series that is dying out are under this share of its first. */
#define DYING 1e-2

typedef double Row[HY_MAX_DEGREE + 1];

/* A sine and its cosine side by side, and the weighted derivative of their argument. */
typedef struct {
  HyPair terms[HY_MAX_DEGREE], slopes[HY_MAX_DEGREE];
} Wave;

/* A recurrence, with numbers for its weights. */
typedef struct {
  HySeriesKind kind;
  guint row;
  double *r;
  const double *a;
  double *b;
  double v, w;
  Wave *wave; /* or NULL; it finds b too, whose weight is w */
} Rule;

struct HyExpansion {
  HyRegime *regime;
  guint n_rows, first_row; /* the second is that of the first recurrence */
  Row *rows;
  double *constants; /* for each row, at the point to expand about */

  /* For each recurrence: its first operand, which for a choice is the latest; and whether f then needs it. */
  guint *operands;
  gboolean *is_needed;
  gboolean is_pruned, has_series;
  Rule *rules, *rates;
  guint n_rules;
  Wave *waves;
};

/* Whether a recurrence and the next are chains that read each other. */
static gboolean starts_wave(const GArray *each, guint place) {
  const HyRecurrence *own = &g_array_index(each, HyRecurrence, place), *next = own + 1;
  return place + 1 < each->len && (own->kind == HY_SERIES_CHAIN || own->kind == HY_SERIES_RAMP) &&
         next->kind == own->kind && next->a == own->a && next->b == own->row && own->b == next->row;
}

HyExpansion *hy_expansion_new(HyRegime *regime) {
  const HyRecurrences *recurrences = hy_regime_recurrences(regime);
  const gsize n_rows = recurrences->nodes->len, count = recurrences->each->len;
  gsize n_waves = 0;
  for (guint i = 0; i < count; i++)
    n_waves += starts_wave(recurrences->each, i);
  if (!hy_graph_may_allocate(regime->plan->graph,
                             n_rows * (sizeof(Row) + 2 * sizeof(Rule)) + n_waves * sizeof(Wave)))
    return NULL;
  HyExpansion *expansion = g_new(HyExpansion, 1);
  *expansion = (HyExpansion){regime,
                             n_rows,
                             n_rows - count,
                             g_new0(Row, n_rows),
                             g_new0(double, n_rows),
                             g_new0(guint, count + 1),
                             g_new0(gboolean, count + 1),
                             .rules = g_new0(Rule, n_rows),
                             .waves = g_new0(Wave, n_waves)};
  expansion->rates = expansion->rules + count;
  for (guint i = 0; i < count; i++)
    expansion->operands[i] = g_array_index(recurrences->each, HyRecurrence, i).a;
  return expansion;
}

void hy_expansion_free(HyExpansion *expansion) {
  g_free(expansion->rows);
  g_free(expansion->constants);
  g_free(expansion->operands);
  g_free(expansion->is_needed);
  g_free(expansion->rules);
  g_free(expansion->waves);
  g_free(expansion);
}

void hy_expansion_evaluate(HyExpansion *expansion, double *rates) {
  const HyRegime *regime = expansion->regime;
  const HyNode *nodes = (const HyNode *)regime->recurrences->nodes->data;
  hy_machine_run(&regime->plan->machine, regime->recurrences->tape);
  const double *values = regime->plan->machine.values;
  for (guint i = 0, n = regime->plan->n_moving; i < n; i++)
    rates[i] = values[regime->rates[i]];
  /* Sums need none. */
  for (guint row = 0, count = regime->recurrences->is_linear ? 0 : expansion->n_rows; row < count; row++)
    expansion->constants[row] = values[nodes[row]];
}

/* Returns whether that is news of a row from `first` on. */
static gboolean need(const HyExpansion *expansion, guint row, guint first) {
  if (row < expansion->first_row || expansion->is_needed[row - expansion->first_row])
    return FALSE;
  expansion->is_needed[row - expansion->first_row] = TRUE;
  return row >= first;
}

/* A branch that the levels have switched off need have no series. Only a chain reads a later row. */
static void prune(HyExpansion *expansion) {
  const GArray *each = expansion->regime->recurrences->each, *rates = expansion->regime->recurrences->rates;
  memset(expansion->is_needed, 0, each->len * sizeof(gboolean));
  for (guint i = 0; i < rates->len; i++) {
    need(expansion, g_array_index(rates, HyRecurrence, i).a, 0);
    need(expansion, g_array_index(rates, HyRecurrence, i).b, 0);
  }
  expansion->is_pruned = expansion->has_series = TRUE;
  for (gboolean goes_on = TRUE; goes_on;) {
    goes_on = FALSE;
    for (guint i = each->len; i-- > 0;) {
      const HyRecurrence *recurrence = &g_array_index(each, HyRecurrence, i);
      if (!expansion->is_needed[i])
        continue;
      expansion->has_series &= recurrence->kind != HY_SERIES_NONE;
      need(expansion, expansion->operands[i], 0);
      goes_on |= need(expansion, recurrence->b, recurrence->row);
    }
  }
}

static Rule rule_for(const HyExpansion *expansion, const HyRecurrence *recurrence, guint a) {
  const double *values = expansion->regime->plan->machine.values;
  return (Rule){recurrence->kind == HY_SERIES_CHOICE ? HY_SERIES_SUM : recurrence->kind,
                recurrence->row,
                expansion->rows[recurrence->row],
                expansion->rows[a],
                expansion->rows[recurrence->b],
                values[recurrence->v],
                values[recurrence->w]};
}

gboolean hy_expansion_link(HyExpansion *expansion) {
  const HyRecurrences *recurrences = expansion->regime->recurrences;
  const HyRecurrence *each = (const HyRecurrence *)recurrences->each->data,
                     *rates = (const HyRecurrence *)recurrences->rates->data;
  for (guint i = 0; i < recurrences->each->len; i++)
    if (each[i].kind == HY_SERIES_CHOICE) {
      const guint chosen = hy_recurrences_choose(recurrences, expansion->regime->plan, &each[i]);
      expansion->is_pruned &= chosen == expansion->operands[i];
      expansion->operands[i] = chosen;
    }
  if (!expansion->is_pruned)
    prune(expansion);
  expansion->n_rules = 0;
  Wave *wave = expansion->waves;
  for (guint i = 0; i < recurrences->each->len; i++) {
    if (!expansion->is_needed[i])
      continue;
    Rule *rule = &expansion->rules[expansion->n_rules++];
    *rule = rule_for(expansion, &each[i], expansion->operands[i]);
    if (starts_wave(recurrences->each, i)) {
      rule->wave = wave++;
      rule->w = expansion->regime->plan->machine.values[each[++i].v];
    }
  }
  for (guint i = 0, count = recurrences->rates->len; i < count; i++)
    expansion->rates[i] = rule_for(expansion, &rates[i], rates[i].a);
  return expansion->has_series;
}

void hy_expansion_begin(HyExpansion *expansion, HyStep *step, const double *rates) {
  Row *rows = expansion->rows;
  const double h = step->h;
  for (guint row = 0, count = expansion->regime->recurrences->is_linear ? 0 : expansion->n_rows; row < count;
       row++)
    rows[row][0] = expansion->constants[row];
  for (guint i = 0, n = step->n; i < n; i++)
    rows[i][1] = step->terms[i] = h * rates[i];
  rows[step->n][1] = h;
  step->degree = 1;
}

#define UNROLLED _Pragma("GCC unroll 32")

/* The sum of (offset + slope j) a[j] b[k - j] for j from 1 to `last`. The first and the last read the newest
 * terms, which a processor cannot yet load in pairs. */
G_ALWAYS_INLINE static inline double convolve(const double *a, const double *b, const int k, const int last,
                                              const double offset, const double slope) {
  HyPair pairs = {-0.0, -0.0};
  double sum = last > 0 ? (offset + slope) * a[1] * b[k - 1] : -0.0;
  int j = 2;
  UNROLLED for (; j + 1 <= MIN(last, k - 2); j += 2) pairs +=
      (HyPair){offset + slope * j, offset + slope * (j + 1)} * hy_pair_at(a + j) *
      (HyPair){b[k - j], b[k - j - 1]};
  UNROLLED for (; j <= last; j++) sum += (offset + slope * j) * a[j] * b[k - j];
  return (pairs[0] + pairs[1]) + sum;
}

/* Term k of a rule's row. Those of order k come in last, so that the rest need not wait for them. */
G_ALWAYS_INLINE static inline double term_of(const Rule *rule, const int k) {
  const double *r = rule->r, *a = rule->a, *b = rule->b;
  if (rule->kind == HY_SERIES_SUM)
    return rule->v * a[k] + rule->w * b[k];
  if (rule->kind == HY_SERIES_PRODUCT)
    return convolve(a, b, k, k - 1, 1, 0) + (a[0] * b[k] + a[k] * b[0]);
  if (rule->kind == HY_SERIES_CHAIN)
    return rule->v * (convolve(a, b, k, k - 1, 0, 1.0 / k) + a[k] * b[0]);
  if (rule->kind == HY_SERIES_SQUARE)
    return 2 * convolve(a, a, k, (k - 1) / 2, 1, 0) + (k % 2 == 0 ? a[k / 2] * a[k / 2] : -0.0) +
           2 * a[0] * a[k];
  if (rule->kind == HY_SERIES_RAMP)
    return rule->v * a[1] * (1.0 / k) * b[k - 1];
  if (rule->kind == HY_SERIES_QUOTIENT)
    return (a[k] - (convolve(r, b, k, k - 1, 1, 0) + r[0] * b[k])) / b[0];
  return (convolve(a, r, k, k - 1, -1, (rule->v + 1) / k) + rule->v * a[k] * r[0]) / a[0];
}

/* Both chains of a wave in one pass, with no shuffling. */
G_ALWAYS_INLINE static inline void add_wave_term(const Rule *rule, const int k) {
  HyPair *terms = rule->wave->terms, *slopes = rule->wave->slopes, sum = {-0.0, -0.0};
  if (k == 1)
    terms[0] = (HyPair){rule->r[0], rule->b[0]};
  if (k == 1 || rule->kind == HY_SERIES_CHAIN) {
    slopes[k] = rule->a[k] * ((HyPair){rule->w, rule->v} * (double)k);
    UNROLLED for (int j = k - 1; j >= 1; j--) sum += slopes[j] * terms[k - j];
    sum += slopes[k] * terms[0];
  } else {
    sum = slopes[1] * terms[k - 1];
  }
  terms[k] = (HyPair){sum[1], sum[0]} * (1.0 / k);
  rule->r[k] = terms[k][0];
  rule->b[k] = terms[k][1];
}

/* Each order has code of its own, with no inner loop, which is twice as fast. */
void hy_expansion_extend(HyExpansion *expansion, HyStep *step, guint degree) {
  const gsize first = step->degree, n = step->n, n_rates = expansion->regime->recurrences->rates->len;
  const Rule *rules = expansion->rules, *rules_end = rules + expansion->n_rules;
  const Rule *rates = expansion->rates, *rates_end = rates + n_rates;
  const double h = step->h;
  double *terms = step->terms + first * n;
  if (n_rates < n)
    memset(terms, 0, (degree - first) * n * sizeof(double));
  /* From term k of the states to term k + 1. */
  UNROLLED for (int k = 1; k < HY_MAX_DEGREE; k++) {
    if (k >= (int)degree)
      break;
    if (k < (int)first)
      continue;
    for (const Rule *rule = rules; rule < rules_end; rule++)
      if (rule->wave != NULL)
        add_wave_term(rule, k);
      else
        rule->r[k] = term_of(rule, k);
    const double scale = h * (1.0 / (k + 1));
    for (const Rule *rule = rates; rule < rates_end; rule++)
      rule->r[k + 1] = terms[rule->row] = scale * (rule->v * rule->a[k] + rule->w * rule->b[k]);
    terms += n;
  }
  step->degree = degree;
}

static gboolean is_dying(const double *r, guint degree, double theta, double power) {
  return power * (fabs(r[degree - 2]) + theta * fabs(r[degree - 1])) <
         DYING * (fabs(r[0]) + theta * fabs(r[1]));
}

gboolean hy_expansion_converges(const HyExpansion *expansion, guint degree, double theta) {
  double power = 1;
  for (guint k = 2; k < degree && theta < 1; k++)
    power *= theta;
  for (const Rule *rule = expansion->rules; rule < expansion->rules + expansion->n_rules; rule++)
    if (rule->kind != HY_SERIES_SUM && !(is_dying(rule->r, degree, theta, power) &&
                                         (rule->wave == NULL || is_dying(rule->b, degree, theta, power))))
      return FALSE;
  return TRUE;
}
