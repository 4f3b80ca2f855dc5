/* The spans and solver options: their names, defaults and checks, all made from hy-option-table.h. */
#pragma once

#include <glib.h>

#define HY_SETTINGS_ERROR (hy_settings_error_quark())
GQuark hy_settings_error_quark(void);

typedef enum {
  HY_SETTINGS_ERROR_BAD_VALUE,
  /* A default or initial value needs a fault; the message is the fault's text, with its place. */
  HY_SETTINGS_ERROR_FAULT,
} HySettingsError;

typedef enum {
#define HY_OPTION(id, ...) HY_OPTION_##id,
#include "system/hy-option-table.h"
#undef HY_OPTION
  HY_N_OPTIONS,
} HyOption;

typedef enum {
  HY_PRIORITY_JUMP,
  HY_PRIORITY_FLOW,
  HY_PRIORITY_RANDOM,
} HyPriority;

typedef enum {
  HY_BLOCKS_FIRST,
  HY_BLOCKS_RANDOM,
} HyBlockChoice;

typedef enum {
  HY_METHOD_AUTO,
  HY_METHOD_RK2,
  HY_METHOD_RK4,
  HY_METHOD_RKF45,
  HY_METHOD_RKCK,
  HY_METHOD_RK8PD,
  HY_METHOD_TAYLOR,
  HY_METHOD_RK4IMP,
  HY_METHOD_BSIMP,
  HY_METHOD_MSADAMS,
  HY_METHOD_MSBDF,
  HY_METHOD_RADAU,
  HY_N_METHODS,
} HyMethod;

/* An option's value as it was given: a word, or else numbers (a matrix column by column). Borrowed. */
typedef struct {
  const char *word;
  const double *numbers;
  guint count;
} HyOptionValue;

/* What an option takes, and below, how HyOptions holds it. The words 'auto' and 'none' are 0 or NULL. */
typedef enum {
  HY_OPTION_KIND_NUMBER,
  HY_OPTION_KIND_COUNT,       /* a whole number */
  HY_OPTION_KIND_SPAN,        /* the first and the last */
  HY_OPTION_KIND_CHOICE,      /* a word, held as its value */
  HY_OPTION_KIND_SWITCH,      /* on or off */
  HY_OPTION_KIND_EACH_STATE,  /* a number for all states or one for each; never NULL */
  HY_OPTION_KIND_SOME_STATES, /* their numbers from 1, held as a truth for each state */
  HY_OPTION_KIND_MATRIX,      /* square, with a row for each state; column by column */
} HyOptionKind;

#define HY_OPTION_MEMBER_NUMBER(name) double name
#define HY_OPTION_MEMBER_COUNT(name) guint64 name
#define HY_OPTION_MEMBER_SPAN(name) double name[2]
#define HY_OPTION_MEMBER_CHOICE(name) guint name
#define HY_OPTION_MEMBER_SWITCH(name) gboolean name
#define HY_OPTION_MEMBER_EACH_STATE(name) double *name
#define HY_OPTION_MEMBER_SOME_STATES(name) gboolean *name
#define HY_OPTION_MEMBER_MATRIX(name) double *name

typedef struct {
  guint n_states;
#define HY_OPTION(id, name, kind, ...) HY_OPTION_MEMBER_##kind(name);
#include "system/hy-option-table.h"
#undef HY_OPTION
} HyOptions;

/* The first word with some value is its name, and any later one another way to ask for it. */
typedef struct {
  const char *word;
  guint value;
  guint number;      /* or 0: it may be given instead of the word */
  const char *title; /* or NULL, to show the word; to be translated */
} HyOptionWord;

/* A row of the table. The last four texts are to be translated. */
typedef struct {
  const char *name; /* in lower case */
  HyOptionKind kind;
  double initial[2];         /* the default; the second is for a span */
  const HyOptionWord *words; /* or NULL; the last has no word */
  double low, high;          /* of each number that it takes, both included */
  gboolean is_whole;         /* a span has whole numbers */
  gboolean is_of_problem;    /* and not of how that is solved */
  gboolean is_in_odeset;     /* MATLAB has it by this name */
  const char *shape;         /* of the flag's value */
  const char *summary;       /* of the flag */
  const char *takes;         /* the error for a value that makes no sense */
  const char *title, *help;  /* in the window */
} HyOptionInfo;

const HyOptionInfo *hy_option_info(HyOption option);
const char *hy_option_name(HyOption option);
/* These two ignore letter case. The second gives NULL for a word that the option does not take. */
gboolean hy_option_find(const char *name, HyOption *option);
const HyOptionWord *hy_option_find_word(HyOption option, const char *word);
/* The name of a value, such as "rk4" for HY_METHOD_RK4; or NULL. */
const char *hy_option_word(HyOption option, guint value);

/* The defaults. */
void hy_options_init(HyOptions *options, guint n_states);
void hy_options_clear(HyOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyOptions, hy_options_clear)

/* A value that makes no sense changes nothing; the error names the option and says what it takes. */
gboolean hy_options_set(HyOptions *options, HyOption option, HyOptionValue value, GError **error);
/* Of a choice or a switch. */
guint hy_options_get_choice(const HyOptions *options, HyOption option);
/* Of a span. Borrowed. */
const double *hy_options_get_span(const HyOptions *options, HyOption option);
/* The option's value as it would be typed in a model, such as "[0, 10]" or "'auto'". The caller frees it. */
char *hy_options_format(const HyOptions *options, HyOption option);
