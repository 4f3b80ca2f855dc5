/* The spans and solver options: their names, defaults and checks. */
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
  HY_OPTION_TSPAN,
  HY_OPTION_JSPAN,
  HY_OPTION_PRIORITY,
  HY_OPTION_METHOD,
  HY_OPTION_RELTOL,
  HY_OPTION_ABSTOL,
  HY_OPTION_MAXSTEP,
  HY_OPTION_INITIALSTEP,
  HY_OPTION_REFINE,
  HY_OPTION_SAMPLE,
  HY_OPTION_SEED,
  HY_OPTION_NORMCONTROL,
  HY_OPTION_NONNEGATIVE,
  HY_OPTION_MASS,
  HY_OPTION_MAXMEMORY,
  HY_N_OPTIONS,
} HyOption;

typedef enum {
  HY_PRIORITY_JUMP,
  HY_PRIORITY_FLOW,
  HY_PRIORITY_RANDOM,
} HyPriority;

typedef enum {
  HY_METHOD_AUTO,
  HY_METHOD_RK2,
  HY_METHOD_RK4,
  HY_METHOD_RKF45,
  HY_METHOD_RKCK,
  HY_METHOD_RK8PD,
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

typedef struct {
  guint n_states;
  double tspan[2], jspan[2];
  HyPriority priority;
  HyMethod method;
  double reltol;
  double *abstol;              /* one for each state; 0: automatic */
  double maxstep, initialstep; /* 0: automatic */
  guint refine;                /* 0: automatic */
  double sample;               /* 0: none */
  guint64 seed;
  gboolean normcontrol;
  gboolean *nonnegative; /* one for each state, or NULL */
  double *mass;          /* column by column; NULL for the system's own, if it has one */
  double maxmemory;      /* of the arc, in megabytes */
} HyOptions;

/* In lower case. */
const char *hy_option_name(HyOption option);
/* Ignores letter case. */
gboolean hy_option_find(const char *name, HyOption *option);
/* The words that the option takes, ending in NULL. Those of priority and method start in enum order. */
const char *const *hy_option_words(HyOption option);

/* The defaults. */
void hy_options_init(HyOptions *options, guint n_states);
void hy_options_clear(HyOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyOptions, hy_options_clear)

/* A value that makes no sense changes nothing; the error names the option and says what it takes. */
gboolean hy_options_set(HyOptions *options, HyOption option, HyOptionValue value, GError **error);
/* The option's value as it would be typed in a model, such as "[0, 10]" or "'auto'". The caller frees it. */
char *hy_options_format(const HyOptions *options, HyOption option);
