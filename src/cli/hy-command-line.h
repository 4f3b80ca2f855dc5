/* The commands and their options, as they were typed. */
#pragma once

#include "cli/hy-terminal.h"

typedef enum {
  HY_TAKES_MODEL_OPTIONS = 1 << 0,
  HY_TAKES_SOLVER_OPTIONS = 1 << 1,
  HY_TAKES_ARC_OPTIONS = 1 << 2,
  HY_TAKES_SWEEP_OPTIONS = 1 << 3,
  HY_TAKES_JSON = 1 << 4,
  HY_TAKES_RUN_OPTIONS = 1 << 5,
  HY_TAKES_ORBIT_OPTIONS = 1 << 6,
  HY_TAKES_HANDOUT_OPTIONS = 1 << 7,
} HyOptionGroups;

typedef struct {
  char *name;  /* without the dashes */
  char *value; /* "" for a flag; its bytes as they came, since it may be a path */
} HyArgument;

typedef struct {
  const char *operand; /* the model or file */
  GArray *options;     /* HyArgument, in order */
} HyArguments;

typedef struct {
  const char *name;
  const char *operand; /* "MODEL", or NULL if it takes none */
  const char *summary, *examples;
  HyOptionGroups groups;
  HyExit (*run)(const HyArguments *arguments);
} HyCommand;

/* Parses what follows the command's name (argv[0]), and runs it or prints its help. */
HyExit hy_command_run(const HyCommand *command, char **argv);

/* The option's last value, or NULL. */
const char *hy_arguments_get(const HyArguments *arguments, const char *name);
/* All its values, ending in NULL. The caller frees the array but not the strings. */
const char **hy_arguments_get_all(const HyArguments *arguments, const char *name);

/* These leave the result alone if the option is absent, and complain if it makes no sense. */
HyExit hy_arguments_get_count(const HyArguments *arguments, const char *name, guint64 most, guint64 *count);
HyExit hy_arguments_get_numbers(const HyArguments *arguments, const char *name, double *numbers, guint count);
HyExit hy_arguments_get_positive(const HyArguments *arguments, const char *name, double *number);

/* Returns from the function with any status but success. */
#define HY_TRY(call)                                                                                         \
  G_STMT_START {                                                                                             \
    HyExit hy_status_ = (call);                                                                              \
    if (hy_status_ != HY_EXIT_OK)                                                                            \
      return hy_status_;                                                                                     \
  }                                                                                                          \
  G_STMT_END
