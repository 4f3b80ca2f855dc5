#include "system/hy-options.h"

#include "base/hy-number.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

G_DEFINE_QUARK(hy_settings_error, hy_settings_error)

/* Past this, whole numbers are no longer all doubles. */
#define LARGEST_WHOLE 0x1p53

static const HyOptionWord automatic[] = {{"auto"}, {NULL}};
static const HyOptionWord none[] = {{"none"}, {NULL}};
static const HyOptionWord off_or_on[] = {{"off", FALSE}, {"on", TRUE}, {NULL}};
/* The numbers are HyEQ's rules. */
static const HyOptionWord priorities[] = {
    {"jump", HY_PRIORITY_JUMP, 1, N_("Jump")},
    {"flow", HY_PRIORITY_FLOW, 2, N_("Flow")},
    {"random", HY_PRIORITY_RANDOM, 3, N_("Random")},
    {NULL},
};
static const HyOptionWord block_choices[] = {
    {"first", HY_BLOCKS_FIRST, 0, N_("First")},
    {"random", HY_BLOCKS_RANDOM, 0, N_("Random")},
    {NULL},
};
static const HyOptionWord methods[] = {
    {"auto", HY_METHOD_AUTO},
    {"rk2", HY_METHOD_RK2},
    {"rk4", HY_METHOD_RK4},
    {"rkf45", HY_METHOD_RKF45},
    {"rkck", HY_METHOD_RKCK},
    {"rk8pd", HY_METHOD_RK8PD},
    {"taylor", HY_METHOD_TAYLOR},
    {"rk4imp", HY_METHOD_RK4IMP},
    {"bsimp", HY_METHOD_BSIMP},
    {"msadams", HY_METHOD_MSADAMS},
    {"msbdf", HY_METHOD_MSBDF},
    {"radau", HY_METHOD_RADAU},
    /* MATLAB's names */
    {"ode45", HY_METHOD_RKCK},
    {"ode23", HY_METHOD_RK2},
    {"ode113", HY_METHOD_MSADAMS},
    {"ode15s", HY_METHOD_MSBDF},
    {"ode23s", HY_METHOD_BSIMP},
    {"ode23t", HY_METHOD_RK4IMP},
    {"ode23tb", HY_METHOD_RADAU},
    {"ode78", HY_METHOD_RK8PD},
    {"ode89", HY_METHOD_RK8PD},
    {NULL},
};

static const struct {
  gsize offset; /* in HyOptions */
  HyOptionInfo info;
} table[HY_N_OPTIONS] = {
#define HY_OPTION(id, name, kind, ...)                                                                       \
  [HY_OPTION_##id] = {offsetof(HyOptions, name), {#name, HY_OPTION_KIND_##kind, __VA_ARGS__}},
#include "system/hy-option-table.h"
#undef HY_OPTION
};

/* The option's member of `options`, which has this type by its kind. */
#define MEMBER(type, options, option) G_STRUCT_MEMBER(type, options, table[option].offset)

const HyOptionInfo *hy_option_info(HyOption option) {
  g_assert(option < HY_N_OPTIONS);
  return &table[option].info;
}

const char *hy_option_name(HyOption option) {
  return hy_option_info(option)->name;
}

gboolean hy_option_find(const char *name, HyOption *option) {
  for (HyOption each = 0; each < HY_N_OPTIONS; each++)
    if (g_ascii_strcasecmp(name, hy_option_name(each)) == 0) {
      *option = each;
      return TRUE;
    }
  return FALSE;
}

const HyOptionWord *hy_option_find_word(HyOption option, const char *word) {
  for (const HyOptionWord *each = hy_option_info(option)->words; each != NULL && each->word != NULL; each++)
    if (g_ascii_strcasecmp(word, each->word) == 0)
      return each;
  return NULL;
}

const char *hy_option_word(HyOption option, guint value) {
  for (const HyOptionWord *each = hy_option_info(option)->words; each != NULL && each->word != NULL; each++)
    if (each->value == value)
      return each->word;
  return NULL;
}

static gboolean *mark_states(const double *numbers, guint count, guint n_states) {
  gboolean *marks = count > 0 ? g_new0(gboolean, n_states) : NULL;
  for (guint i = 0; i < count; i++)
    marks[(guint)numbers[i] - 1] = TRUE;
  return marks;
}

/* For a word or a default, `count` is 0 and `numbers` has its value. */
static void store(HyOptions *options, HyOption option, const double *numbers, guint count) {
  switch (hy_option_info(option)->kind) {
  case HY_OPTION_KIND_NUMBER:
    MEMBER(double, options, option) = numbers[0];
    break;
  case HY_OPTION_KIND_COUNT:
    MEMBER(guint64, options, option) = (guint64)numbers[0];
    break;
  case HY_OPTION_KIND_SPAN:
    memmove(&MEMBER(double, options, option), numbers, 2 * sizeof(double));
    break;
  case HY_OPTION_KIND_CHOICE:
  case HY_OPTION_KIND_SWITCH:
    MEMBER(guint, options, option) = (guint)numbers[0];
    break;
  case HY_OPTION_KIND_EACH_STATE:
    if (MEMBER(double *, options, option) == NULL)
      MEMBER(double *, options, option) = g_new0(double, options->n_states + 1);
    for (guint i = 0; i < options->n_states; i++)
      MEMBER(double *, options, option)[i] = numbers[i < count ? i : 0];
    break;
  case HY_OPTION_KIND_SOME_STATES:
    g_free(MEMBER(gboolean *, options, option));
    MEMBER(gboolean *, options, option) = mark_states(numbers, count, options->n_states);
    break;
  case HY_OPTION_KIND_MATRIX:
    g_free(MEMBER(double *, options, option));
    MEMBER(double *, options, option) = g_memdup2(numbers, count * sizeof(double));
    break;
  }
}

void hy_options_init(HyOptions *options, guint n_states) {
  *options = (HyOptions){.n_states = n_states};
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    store(options, option, hy_option_info(option)->initial, 0);
}

void hy_options_clear(HyOptions *options) {
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    const HyOptionKind kind = hy_option_info(option)->kind;
    if (kind == HY_OPTION_KIND_EACH_STATE || kind == HY_OPTION_KIND_MATRIX)
      g_clear_pointer(&MEMBER(double *, options, option), g_free);
    else if (kind == HY_OPTION_KIND_SOME_STATES)
      g_clear_pointer(&MEMBER(gboolean *, options, option), g_free);
  }
}

static gboolean all_within(HyOptionValue value, double low, double high, gboolean whole) {
  for (guint i = 0; i < value.count; i++)
    if (!(value.numbers[i] >= low && value.numbers[i] <= high) ||
        (whole && value.numbers[i] != floor(value.numbers[i])))
      return FALSE;
  return TRUE;
}

/* Counting must go on from a whole span's start, and any other must have a length. */
static gboolean is_span(const double ends[2], gboolean is_whole) {
  return ends[0] <= ends[1] && (is_whole ? ends[0] <= LARGEST_WHOLE / 2 : isfinite(ends[1] - ends[0]));
}

static gboolean numbers_make_sense(const HyOptionInfo *info, HyOptionValue value, guint n_states) {
  const gboolean is_within =
      all_within(value, info->low, info->high, info->is_whole || info->kind == HY_OPTION_KIND_COUNT);
  switch (info->kind) {
  case HY_OPTION_KIND_NUMBER:
  case HY_OPTION_KIND_COUNT:
    return value.count == 1 && is_within;
  case HY_OPTION_KIND_SPAN:
    return value.count == 2 && is_within && is_span(value.numbers, info->is_whole);
  case HY_OPTION_KIND_CHOICE:
    return FALSE;
  case HY_OPTION_KIND_SWITCH:
    return value.count == 1 && all_within(value, FALSE, TRUE, TRUE);
  case HY_OPTION_KIND_EACH_STATE:
    return (value.count == 1 || value.count == n_states) && is_within;
  case HY_OPTION_KIND_SOME_STATES:
    return all_within(value, 1, n_states, TRUE);
  case HY_OPTION_KIND_MATRIX:
    return value.count == (gsize)n_states * n_states && is_within;
  }
  g_assert_not_reached();
}

/* The word that was given, itself or by its number; or NULL. */
static const HyOptionWord *word_given(HyOption option, HyOptionValue value) {
  if (value.word != NULL)
    return hy_option_find_word(option, value.word);
  for (const HyOptionWord *each = hy_option_info(option)->words; each != NULL && each->word != NULL; each++)
    if (value.count == 1 && each->number > 0 && each->number == value.numbers[0])
      return each;
  return NULL;
}

gboolean hy_options_set(HyOptions *options, HyOption option, HyOptionValue value, GError **error) {
  const HyOptionInfo *info = hy_option_info(option);
  const HyOptionWord *word = word_given(option, value);
  if (word != NULL) {
    store(options, option, (const double[2]){word->value}, 0);
  } else if (value.word == NULL && numbers_make_sense(info, value, options->n_states)) {
    store(options, option, value.numbers, value.count);
  } else {
    g_set_error_literal(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE, _(info->takes));
    return FALSE;
  }
  return TRUE;
}

guint hy_options_get_choice(const HyOptions *options, HyOption option) {
  const HyOptionKind kind = hy_option_info(option)->kind;
  g_assert(kind == HY_OPTION_KIND_CHOICE || kind == HY_OPTION_KIND_SWITCH);
  return MEMBER(const guint, options, option);
}

const double *hy_options_get_span(const HyOptions *options, HyOption option) {
  g_assert(hy_option_info(option)->kind == HY_OPTION_KIND_SPAN);
  return &MEMBER(const double, options, option);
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
  const char *word = number == 0 ? hy_option_word(option, 0) : NULL;
  return word != NULL ? quoted(word) : matrix_text(&number, 1, 1);
}

static char *each_state_text(HyOption option, const double *numbers, guint n_states) {
  for (guint i = 1; i < n_states; i++)
    if (numbers[i] != numbers[0])
      return matrix_text(numbers, 1, n_states);
  return number_or_word(option, numbers[0]);
}

static char *some_states_text(HyOption option, const gboolean *marks, guint n_states) {
  g_autofree double *components = g_new0(double, n_states + 1);
  guint count = 0;
  for (guint i = 0; marks != NULL && i < n_states; i++)
    if (marks[i])
      components[count++] = i + 1;
  return count == 0 ? number_or_word(option, 0) : matrix_text(components, 1, count);
}

char *hy_options_format(const HyOptions *options, HyOption option) {
  const guint n_states = options->n_states;
  switch (hy_option_info(option)->kind) {
  case HY_OPTION_KIND_NUMBER:
    return number_or_word(option, MEMBER(const double, options, option));
  case HY_OPTION_KIND_COUNT:
    return number_or_word(option, (double)MEMBER(const guint64, options, option));
  case HY_OPTION_KIND_SPAN:
    return matrix_text(hy_options_get_span(options, option), 1, 2);
  case HY_OPTION_KIND_CHOICE:
  case HY_OPTION_KIND_SWITCH:
    return quoted(hy_option_word(option, hy_options_get_choice(options, option)));
  case HY_OPTION_KIND_EACH_STATE:
    return each_state_text(option, MEMBER(double *const, options, option), n_states);
  case HY_OPTION_KIND_SOME_STATES:
    return some_states_text(option, MEMBER(gboolean *const, options, option), n_states);
  case HY_OPTION_KIND_MATRIX: {
    const double *matrix = MEMBER(double *const, options, option);
    return matrix == NULL ? number_or_word(option, 0) : matrix_text(matrix, n_states, n_states);
  }
  }
  g_assert_not_reached();
}
