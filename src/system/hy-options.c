#include "system/hy-options.h"

#include "base/hy-number.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

G_DEFINE_QUARK(hy_settings_error, hy_settings_error)

/* Past this, whole numbers are no longer all doubles. */
#define LARGEST_WHOLE 0x1p53
#define MAX_REFINE 1e6

static const char *const no_words[] = {NULL};
static const char *const automatic[] = {"auto", NULL};
static const char *const none[] = {"none", NULL};
static const char *const off_or_on[] = {"off", "on", NULL};
static const char *const priorities[] = {"jump", "flow", "random", NULL};
static const char *const methods[] = {"auto",   "rk2",     "rk4",    "rkf45",   "rkck",  "rk8pd", "rk4imp",
                                      "bsimp",  "msadams", "msbdf",  "radau",   "ode45", "ode23", "ode113",
                                      "ode15s", "ode23s",  "ode23t", "ode23tb", "ode78", "ode89", NULL};
/* What MATLAB's names stand for, in the order above. */
static const HyMethod matlab_methods[] = {HY_METHOD_RKCK,  HY_METHOD_RK2,   HY_METHOD_MSADAMS,
                                          HY_METHOD_MSBDF, HY_METHOD_BSIMP, HY_METHOD_RK4IMP,
                                          HY_METHOD_RADAU, HY_METHOD_RK8PD, HY_METHOD_RK8PD};

static const struct {
  const char *name;
  const char *const *words;
  const char *takes;
} table[HY_N_OPTIONS] = {
    {"tspan", no_words,
     N_("tspan takes two finite times, the first no later than the second, such as [0, 10]")},
    {"jspan", no_words,
     N_("jspan takes two whole numbers from 0 up, the first no greater than the second, such as [0, 100] or "
        "[0, Inf]")},
    {"priority", priorities, N_("priority is 'jump', 'flow' or 'random', or the rule 1, 2 or 3")},
    {"method", methods,
     N_("method is one of auto, rk2, rk4, rkf45, rkck, rk8pd, rk4imp, bsimp, msadams, msbdf and radau, or "
        "one of MATLAB's names, such as ode45 or ode15s")},
    {"reltol", no_words, N_("reltol takes a number above 0 and below 1, such as 1e-8")},
    {"abstol", automatic,
     N_("abstol takes a number above 0, such as 1e-10, one for each component of the state, or 'auto'")},
    {"maxstep", automatic, N_("maxstep takes a time above 0, or 'auto'")},
    {"initialstep", automatic, N_("initialstep takes a finite time above 0, or 'auto'")},
    {"refine", automatic, N_("refine takes a whole number of samples from 1 to a million, or 'auto'")},
    {"sample", none, N_("sample takes a finite time above 0, or 'none'")},
    {"seed", no_words, N_("seed takes a whole number from 0 to 2^53")},
    {"normcontrol", off_or_on, N_("normcontrol is 'on' or 'off'")},
    {"nonnegative", none, N_("nonnegative takes the numbers of components of the state, from 1, or 'none'")},
    {"mass", none,
     N_("mass takes a square matrix of finite numbers with a row for each component of the state")},
    {"maxmemory", no_words, N_("maxmemory takes a number of megabytes above 0, such as 4000")},
};

const char *hy_option_name(HyOption option) {
  return table[option].name;
}

gboolean hy_option_find(const char *name, HyOption *option) {
  for (HyOption each = 0; each < HY_N_OPTIONS; each++)
    if (g_ascii_strcasecmp(name, table[each].name) == 0) {
      *option = each;
      return TRUE;
    }
  return FALSE;
}

const char *const *hy_option_words(HyOption option) {
  return table[option].words;
}

void hy_options_init(HyOptions *options, guint n_states) {
  *options = (HyOptions){
      .n_states = n_states,
      .tspan = {0, 10},
      .jspan = {0, 1000},
      .reltol = 1e-8,
      .abstol = g_new0(double, n_states + 1),
      .maxmemory = 1500,
  };
}

void hy_options_clear(HyOptions *options) {
  g_clear_pointer(&options->abstol, g_free);
  g_clear_pointer(&options->nonnegative, g_free);
  g_clear_pointer(&options->mass, g_free);
}

static gboolean all_within(HyOptionValue value, double low, double high, gboolean whole) {
  for (guint i = 0; i < value.count; i++)
    if (!(value.numbers[i] >= low && value.numbers[i] <= high) ||
        (whole && value.numbers[i] != floor(value.numbers[i])))
      return FALSE;
  return TRUE;
}

static gboolean numbers_make_sense(HyOption option, HyOptionValue value, guint n_states) {
  const gboolean one = value.count == 1,
                 rising_pair = value.count == 2 && value.numbers[0] <= value.numbers[1];
  switch (option) {
  case HY_OPTION_TSPAN:
    return rising_pair && isfinite(value.numbers[1] - value.numbers[0]);
  case HY_OPTION_JSPAN:
    return rising_pair && value.numbers[0] <= LARGEST_WHOLE / 2 && all_within(value, 0, INFINITY, TRUE);
  case HY_OPTION_PRIORITY:
    return one && all_within(value, 1, 3, TRUE);
  case HY_OPTION_RELTOL:
    return one && value.numbers[0] > 0 && value.numbers[0] < 1;
  case HY_OPTION_ABSTOL:
    return (one || value.count == n_states) && all_within(value, G_MINDOUBLE, G_MAXDOUBLE, FALSE);
  case HY_OPTION_MAXSTEP:
  case HY_OPTION_MAXMEMORY:
    return one && value.numbers[0] > 0;
  case HY_OPTION_INITIALSTEP:
  case HY_OPTION_SAMPLE:
    return one && all_within(value, G_MINDOUBLE, G_MAXDOUBLE, FALSE);
  case HY_OPTION_REFINE:
    return one && all_within(value, 1, MAX_REFINE, TRUE);
  case HY_OPTION_SEED:
    return one && all_within(value, 0, LARGEST_WHOLE, TRUE);
  case HY_OPTION_NORMCONTROL:
    return one && all_within(value, 0, 1, TRUE);
  case HY_OPTION_NONNEGATIVE:
    return all_within(value, 1, n_states, TRUE);
  case HY_OPTION_MASS:
    return value.count == (gsize)n_states * n_states && all_within(value, -G_MAXDOUBLE, G_MAXDOUBLE, FALSE);
  default:
    return FALSE;
  }
}

static void store_nonnegative(HyOptions *options, HyOptionValue value) {
  g_clear_pointer(&options->nonnegative, g_free);
  if (value.count == 0)
    return;
  options->nonnegative = g_new0(gboolean, options->n_states);
  for (guint i = 0; i < value.count; i++)
    options->nonnegative[(guint)value.numbers[i] - 1] = TRUE;
}

/* `first` is the first number, or the place of the word among the option's words. */
static void store(HyOptions *options, HyOption option, HyOptionValue value, double first) {
  switch (option) {
  case HY_OPTION_TSPAN:
  case HY_OPTION_JSPAN:
    memcpy(option == HY_OPTION_TSPAN ? options->tspan : options->jspan, value.numbers, 2 * sizeof(double));
    break;
  case HY_OPTION_PRIORITY:
    options->priority = (HyPriority)(first - value.count);
    break;
  case HY_OPTION_METHOD:
    options->method = first < HY_N_METHODS ? (HyMethod)first : matlab_methods[(guint)first - HY_N_METHODS];
    break;
  case HY_OPTION_RELTOL:
    options->reltol = first;
    break;
  case HY_OPTION_ABSTOL:
    for (guint i = 0; i < options->n_states; i++)
      options->abstol[i] = i < value.count ? value.numbers[i] : first;
    break;
  case HY_OPTION_MAXSTEP:
    options->maxstep = first;
    break;
  case HY_OPTION_INITIALSTEP:
    options->initialstep = first;
    break;
  case HY_OPTION_REFINE:
    options->refine = (guint)first;
    break;
  case HY_OPTION_SAMPLE:
    options->sample = first;
    break;
  case HY_OPTION_SEED:
    options->seed = (guint64)first;
    break;
  case HY_OPTION_NORMCONTROL:
    options->normcontrol = first != 0;
    break;
  case HY_OPTION_NONNEGATIVE:
    store_nonnegative(options, value);
    break;
  case HY_OPTION_MASS:
    g_free(options->mass);
    options->mass = g_memdup2(value.numbers, value.count * sizeof(double));
    break;
  default:
    options->maxmemory = first;
  }
}

gboolean hy_options_set(HyOptions *options, HyOption option, HyOptionValue value, GError **error) {
  if (value.word != NULL) {
    for (guint i = 0; table[option].words[i] != NULL; i++)
      if (g_ascii_strcasecmp(value.word, table[option].words[i]) == 0) {
        store(options, option, (HyOptionValue){.numbers = options->tspan}, i);
        return TRUE;
      }
  } else if (numbers_make_sense(option, value, options->n_states)) {
    store(options, option, value, value.count > 0 ? value.numbers[0] : 0);
    return TRUE;
  }
  g_set_error_literal(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE, _(table[option].takes));
  return FALSE;
}

static char *quoted(const char *word) {
  return g_strdup_printf("'%s'", word);
}

/* `numbers` are column by column. */
static char *matrix_text(const double *numbers, guint rows, guint columns) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < rows * columns; i++) {
    const double number = numbers[i % columns * rows + i / columns];
    g_string_append(text, i == 0 ? "" : i % columns == 0 ? "; " : ", ");
    hy_number_append(text, number);
  }
  if (rows * columns != 1)
    g_string_append_c(g_string_prepend_c(text, '['), ']');
  return g_string_free(text, FALSE);
}

static char *number_or_word(HyOption option, double number) {
  const char *word = table[option].words[0];
  return number == 0 && word != NULL ? quoted(word) : matrix_text(&number, 1, 1);
}

static char *abstol_text(const HyOptions *options) {
  for (guint i = 1; i < options->n_states; i++)
    if (options->abstol[i] != options->abstol[0])
      return matrix_text(options->abstol, 1, options->n_states);
  return number_or_word(HY_OPTION_ABSTOL, options->abstol[0]);
}

static char *nonnegative_text(const HyOptions *options) {
  g_autofree double *components = g_new0(double, options->n_states + 1);
  guint count = 0;
  for (guint i = 0; options->nonnegative != NULL && i < options->n_states; i++)
    if (options->nonnegative[i])
      components[count++] = i + 1;
  return count == 0 ? quoted(none[0]) : matrix_text(components, 1, count);
}

char *hy_options_format(const HyOptions *options, HyOption option) {
  const double numbers[HY_N_OPTIONS] = {
      [HY_OPTION_RELTOL] = options->reltol,           [HY_OPTION_MAXSTEP] = options->maxstep,
      [HY_OPTION_INITIALSTEP] = options->initialstep, [HY_OPTION_REFINE] = options->refine,
      [HY_OPTION_SAMPLE] = options->sample,           [HY_OPTION_SEED] = (double)options->seed,
      [HY_OPTION_MAXMEMORY] = options->maxmemory,
  };
  switch (option) {
  case HY_OPTION_TSPAN:
    return matrix_text(options->tspan, 1, 2);
  case HY_OPTION_JSPAN:
    return matrix_text(options->jspan, 1, 2);
  case HY_OPTION_PRIORITY:
    return quoted(priorities[options->priority]);
  case HY_OPTION_METHOD:
    return quoted(methods[options->method]);
  case HY_OPTION_ABSTOL:
    return abstol_text(options);
  case HY_OPTION_NORMCONTROL:
    return quoted(off_or_on[options->normcontrol]);
  case HY_OPTION_NONNEGATIVE:
    return nonnegative_text(options);
  case HY_OPTION_MASS:
    return options->mass == NULL ? quoted(none[0])
                                 : matrix_text(options->mass, options->n_states, options->n_states);
  default:
    return number_or_word(option, numbers[option]);
  }
}
