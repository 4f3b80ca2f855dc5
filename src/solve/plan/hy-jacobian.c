#include "solve/plan/hy-jacobian.h"

#include "expr/hy-walk.h"

#include <float.h>
#include <stdlib.h>

/* A pattern that takes longer than this to find is taken to be dense. */
#define MAX_VISITS 2000000
/* About so many operations of a tape run in the time that making one node takes. */
#define OPERATIONS_PER_WORK 16

typedef struct {
  guint row, column;
} Entry;

static gboolean stands_still(const HyGraph *graph, HyNode node, gconstpointer data) {
  return !(hy_graph_uses(graph, node) & HY_USES_STATE);
}

/* The entries off the diagonal, or NULL if there may be very many. */
static GArray *find_pattern(const HyRegime *regime) {
  const HyGraph *graph = regime->plan->graph;
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  gsize visits = 0;
  for (guint row = 0; row < regime->plan->n_moving; row++) {
    g_autoptr(GArray) reached = hy_graph_reach_until(graph, &regime->rates[row], 1, stands_still, NULL);
    visits += reached->len;
    if (visits > MAX_VISITS)
      return NULL;
    for (guint i = 0;
         i < reached->len && hy_graph_op(graph, g_array_index(reached, HyNode, i)) == HY_OP_STATE; i++) {
      const Entry entry = {row, hy_graph_slot(graph, g_array_index(reached, HyNode, i))};
      if (entry.column != row)
        g_array_append_val(entries, entry);
    }
  }
  return g_steal_pointer(&entries);
}

/* The states that each state shares an entry with: those of i are others[starts[i]] up to the next start. */
typedef struct {
  guint *starts, *others;
} Neighbours;

static Neighbours find_neighbours(const GArray *entries, guint n) {
  const Neighbours neighbours = {g_new0(guint, n + 1), g_new0(guint, 2 * (gsize)entries->len + 1)};
  for (guint i = 0; i < entries->len; i++) {
    neighbours.starts[g_array_index(entries, Entry, i).row]++;
    neighbours.starts[g_array_index(entries, Entry, i).column]++;
  }
  for (guint i = 1; i <= n; i++)
    neighbours.starts[i] += neighbours.starts[i - 1];
  for (guint i = 0; i < entries->len; i++) {
    const Entry entry = g_array_index(entries, Entry, i);
    neighbours.others[--neighbours.starts[entry.row]] = entry.column;
    neighbours.others[--neighbours.starts[entry.column]] = entry.row;
  }
  return neighbours;
}

/* Lists the states connected to `start`, breadth first, marking them with `mark`. Returns how many. */
static guint spread(const Neighbours *neighbours, guint start, guint8 *marks, guint8 mark, guint *found) {
  guint count = 1;
  found[0] = start;
  marks[start] = mark;
  for (guint next = 0; next < count; next++)
    for (guint i = neighbours->starts[found[next]]; i < neighbours->starts[found[next] + 1]; i++)
      if (marks[neighbours->others[i]] != mark) {
        marks[neighbours->others[i]] = mark;
        found[count++] = neighbours->others[i];
      }
  return count;
}

static void order_band(HyJacobian *jacobian, const GArray *entries) {
  const guint n = jacobian->n;
  const Neighbours neighbours = find_neighbours(entries, n);
  g_autofree guint8 *marks = g_new0(guint8, n + 1);
  guint *found = jacobian->order;
  /* The first pass finds a state at the far end, from which the second gives a narrow band. */
  for (guint state = 0; state < n; state++)
    if (marks[state] == 0)
      found += spread(&neighbours, found[spread(&neighbours, state, marks, 1, found) - 1], marks, 2, found);
  g_free(neighbours.starts);
  g_free(neighbours.others);

  g_autofree guint *places = g_new0(guint, n + 1);
  for (guint place = 0; place < n; place++)
    places[jacobian->order[place]] = place;
  jacobian->below = jacobian->above = 0;
  for (guint i = 0; i < entries->len; i++) {
    const guint row = places[g_array_index(entries, Entry, i).row];
    const guint column = places[g_array_index(entries, Entry, i).column];
    guint *diagonals = row > column ? &jacobian->below : &jacobian->above;
    *diagonals = MAX(*diagonals, (guint)abs((int)row - (int)column));
  }
}

const HyJacobian *hy_regime_jacobian(HyRegime *regime) {
  if (regime->jacobian != NULL)
    return regime->jacobian;
  HyPlan *plan = regime->plan;
  const guint n = plan->n_moving;
  HyJacobian *jacobian = regime->jacobian = g_new(HyJacobian, 1);
  *jacobian = (HyJacobian){n, g_new0(guint, n + 1), n - 1, n - 1, g_new(HyNode, n + 1)};
  for (guint i = 0; i < n; i++) {
    jacobian->order[i] = i;
    jacobian->tangents[i] = hy_derivative_of(plan->along_speeds, regime->rates[i]);
  }
  g_autoptr(GArray) entries = find_pattern(regime);
  if (entries != NULL)
    order_band(jacobian, entries);
  hy_machine_catch_up(&plan->machine);
  if (!hy_regime_is_opaque(regime))
    jacobian->tape = hy_plan_compile(plan, jacobian->tangents, n);
  return jacobian;
}

void hy_jacobian_free(HyJacobian *jacobian) {
  if (jacobian == NULL)
    return;
  hy_tape_unref(jacobian->tape);
  g_free(jacobian->tangents);
  g_free(jacobian->order);
  g_free(jacobian);
}

static double finite_or_zero(double value) {
  return isfinite(value) ? value : 0;
}

/* What the tangent tape would give, for an opaque f: a forward difference along the speeds. */
static void estimate_tangents(HyRegime *regime, double *tangents) {
  HyPlan *plan = regime->plan;
  const guint n = plan->n_moving;
  g_autofree double *before = g_new(double, n);
  hy_regime_jets(regime, 1, before);
  double *x = hy_plan_x(plan), *t = &plan->machine.values[plan->time];
  const double *speeds = &plan->machine.values[plan->first_speed];
  g_autofree double *saved = g_memdup2(x, n * sizeof(double));
  const double time = *t;
  double size = fabs(time) * speeds[n];
  for (guint i = 0; i < n; i++)
    size = fmax(size, fabs(x[i]) * speeds[i]);
  const double step = sqrt(DBL_EPSILON) * (isnormal(size * DBL_EPSILON) ? size : 1);
  for (guint i = 0; i < n; i++)
    x[i] += step * speeds[i];
  *t += step * speeds[n];
  hy_regime_jets(regime, 1, tangents);
  for (guint i = 0; i < n; i++) {
    tangents[i] = (tangents[i] - before[i]) / step;
    x[i] = saved[i];
  }
  *t = time;
}

/* Along the sum of every `stride`th column from `first`, or along t if `first` is n. */
static void find_tangents(HyRegime *regime, guint first, guint stride, double *tangents) {
  const HyJacobian *jacobian = regime->jacobian;
  HyMachine *machine = &regime->plan->machine;
  double *speeds = &machine->values[regime->plan->first_speed];
  for (guint i = 0; i <= jacobian->n; i++)
    speeds[i] = i == jacobian->n && first == i;
  for (guint column = first; column < jacobian->n; column += stride)
    speeds[jacobian->order[column]] = 1;
  if (jacobian->tape == NULL) {
    estimate_tangents(regime, tangents);
    return;
  }
  hy_machine_run(machine, jacobian->tape);
  for (guint i = 0; i < jacobian->n; i++)
    tangents[i] = machine->values[jacobian->tangents[i]];
}

/* Columns a band's width apart share no row, so one derivative gives them all. */
void hy_jacobian_evaluate(HyRegime *regime, double *band, double *by_time) {
  const HyJacobian *jacobian = hy_regime_jacobian(regime);
  const guint n = jacobian->n, width = hy_jacobian_width(jacobian);
  g_autofree double *tangents = g_new(double, n + 1);
  for (guint first = 0; first < width && hy_graph_may_work(regime->plan->graph,
                                                           regime->plan->n_own_nodes / OPERATIONS_PER_WORK);
       first++) {
    find_tangents(regime, first, width, tangents);
    for (guint column = first; column < n; column += width) {
      const guint last_row = MIN(n - 1, column + jacobian->below);
      for (guint row = column > jacobian->above ? column - jacobian->above : 0; row <= last_row; row++)
        band[(gsize)row * width + column - hy_jacobian_first_column(jacobian, row)] =
            finite_or_zero(tangents[jacobian->order[row]]);
    }
  }
  if (by_time == NULL)
    return;
  find_tangents(regime, n, width, tangents);
  for (guint i = 0; i < n; i++)
    by_time[i] = finite_or_zero(tangents[i]);
}

void hy_jacobian_diagonal(const HyJacobian *jacobian, const double *band, double *sizes) {
  const gsize width = hy_jacobian_width(jacobian);
  for (guint row = 0; row < jacobian->n; row++)
    sizes[jacobian->order[row]] = fabs(band[row * width + row - hy_jacobian_first_column(jacobian, row)]);
}

void hy_jacobian_feed(const HyJacobian *jacobian, const double *band, const double *x, double *feed) {
  const gsize width = hy_jacobian_width(jacobian);
  for (guint row = 0; row < jacobian->n; row++) {
    const guint first = hy_jacobian_first_column(jacobian, row);
    const double *entries = band + row * width;
    double total = 0;
    for (guint column = first; column <= hy_jacobian_last_column(jacobian, row); column++)
      total += fabs(entries[column - first] * x[jacobian->order[column]]);
    feed[jacobian->order[row]] = finite_or_zero(total / fabs(entries[row - first]));
  }
}
