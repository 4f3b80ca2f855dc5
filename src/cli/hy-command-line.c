#include "cli/hy-command-line.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "base/hy-suggest.h"
#include "model/hy-typed.h"
#include "view/hy-view-kinds.h"

static gboolean record(const char *name, const char *value, gpointer data, GError **error) {
  HyArguments *arguments = data;
  HyArgument argument = {g_strdup(name[1] == '-' ? name + 2 : "help"), g_strdup(value ? value : "")};
  g_array_append_val(arguments->options, argument);
  return TRUE;
}

/* As a file name, a value is not converted from the locale's character set, which may be ASCII. */
#define VALUE(name, shape, help)                                                                             \
  { name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, record, help, shape }
#define FLAG(name, help)                                                                                     \
  { name, 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, record, help, NULL }

static const GOptionEntry help_entries[] = {
    {"help", 'h', G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, record, N_("Show this help"), NULL},
    {NULL},
};

static const GOptionEntry json_entries[] = {
    FLAG("json", N_("Print JSON instead of words")),
    {NULL},
};

static const GOptionEntry model_entries[] = {
    VALUE("set", "NAME=EXPR", N_("Set a parameter or an initial value (repeatable)")),
    VALUE("x0", "A,B,...", N_("Set the whole initial state")),
    VALUE("measure", "NAME=KIND of EXPR", N_("Add a measure: 'peak = max of abs(v)' (repeatable)")),
    VALUE("preset", "NAME", N_("Start from a step of the model's lesson")),
    VALUE("call", "N", N_("Take the Nth solver call of a HyEQ script")),
    FLAG("silent", N_("Show no progress bar and no notes")),
    {NULL},
};

static GOptionEntry solver_entries[HY_N_OPTIONS + 1];

static void list_solver_entries(void) {
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    const HyOptionInfo *info = hy_option_info(option);
    solver_entries[option] = (GOptionEntry)VALUE(info->name, info->shape, info->summary);
    if (info->kind == HY_OPTION_KIND_SWITCH)
      solver_entries[option].flags = G_OPTION_FLAG_OPTIONAL_ARG;
  }
}

static const GOptionEntry run_entries[] = {
    FLAG("verify", N_("Solve again, far tighter, and say how far the two agree")),
    FLAG("trace", N_("Show each step, crossing and decision on standard error")),
    FLAG("lyapunov", N_("Add the largest Lyapunov exponent to the summary")),
    {NULL},
};

static const GOptionEntry arc_entries[] = {
    VALUE("restrict-t", "A,B", N_("Keep only this range of t")),
    VALUE("restrict-j", "A,B", N_("Keep only this range of j")),
    VALUE("resample", "X", N_("Interpolate at this interval of t")),
    VALUE("transform", "EXPR", N_("Replace the state by an expression, named y")),
    VALUE("select", "A,B,...", N_("Keep these columns, by name or by number")),
    VALUE("csv", "FILE", N_("Write the samples; - is standard output")),
    VALUE("jumps-csv", "FILE", N_("Write a row for each jump")),
    VALUE("mat", "FILE", N_("Write t, j and x for MATLAB")),
    {NULL},
};

static const GOptionEntry figure_entries[] = {
    VALUE("figure", "FILE", N_("Draw the model's view as .png, .svg, .pdf or .tex (repeatable)")),
    VALUE("movie", "FILE", N_("Write the view's playback as .gif, .pdf or .mp4")),
    VALUE("view", "KEY=VALUE", N_("Set a key of the view, such as layout=column (repeatable)")),
    VALUE("plot", "KIND=FILE", N_("Draw this kind, and not the model's view (repeatable)")),
    VALUE("plot-size", "WxH", N_("In pixels of 1/96 inch; 800x600 by default")),
    VALUE("plot-dpi", "X", N_("Dots an inch in a PNG; 96 by default")),
    VALUE("plot-font-size", "X", N_("In pixels")),
    VALUE("plot-title", "TEXT", N_("May have \\gamma, x_1 and s^2")),
    FLAG("plot-overlay", N_("All columns in one panel")),
    VALUE("plot-columns", "A,B,...", N_("The columns to draw; the state by default")),
    VALUE("plot-color-by", "NAME", N_("Colour the arc by this column")),
    VALUE("plot-log", "A,B,...", N_("Logarithmic axes for these columns, or t")),
    FLAG("plot-sets", N_("Shade C and D in a phase portrait of two states")),
    FLAG("plot-field", N_("Show the direction of the flow there")),
    VALUE("plot-camera", "AZ,EL", N_("Azimuth and elevation in 3D, in degrees")),
    {NULL},
};

static const GOptionEntry sweep_entries[] = {
    VALUE("vary", "NAME=FROM:TO:COUNT", N_("Even steps, or with :log even ratios (repeatable)")),
    VALUE("runs", "N", N_("Solve each point with N seeds")),
    FLAG("carry", N_("Start each run where the one before ended, along the last --vary")),
    FLAG("lyapunov", N_("Add a column for the largest Lyapunov exponent")),
    VALUE("threads", "N", N_("One for each core by default")),
    VALUE("shard", "K/N", N_("Do only the Kth of N shares of the runs")),
    VALUE("csv", "FILE", N_("Write the rows here, and not to standard output")),
    {NULL},
};

static const GOptionEntry orbit_entries[] = {
    VALUE("jumps", "N", N_("No settling: look for an orbit of N jumps from the initial state")),
    VALUE("period", "T", N_("The period of the forcing")),
    VALUE("follow", "NAME=TO", N_("Follow the orbit as a parameter goes to this value")),
    VALUE("branch-csv", "FILE", N_("Write a row for each point of that branch")),
    {NULL},
};

static const GOptionEntry handout_entries[] = {
    VALUE("pdf", "FILE", N_("Write the pages here; - is standard output")),
    FLAG("silent", N_("Show no progress bar and no notes")),
    {NULL},
};

static const struct {
  HyOptionGroups flag;
  const char *name, *title;
  const GOptionEntry *entries;
} groups[] = {
    {HY_TAKES_SWEEP_OPTIONS, "sweep", N_("Sweep options:"), sweep_entries},
    {HY_TAKES_ORBIT_OPTIONS, "orbit", N_("Orbit options:"), orbit_entries},
    {HY_TAKES_MODEL_OPTIONS, "model", N_("Model options:"), model_entries},
    {HY_TAKES_SOLVER_OPTIONS, "solver", N_("Solver options:"), solver_entries},
    {HY_TAKES_RUN_OPTIONS, "run", N_("Checking the solution:"), run_entries},
    {HY_TAKES_ARC_OPTIONS, "arc", N_("Arc options:"), arc_entries},
    {HY_TAKES_ARC_OPTIONS, "figure", N_("Figure options:"), figure_entries},
    {HY_TAKES_JSON, NULL, NULL, json_entries},
    {HY_TAKES_HANDOUT_OPTIONS, NULL, NULL, handout_entries},
};

static GOptionContext *context_new(const HyCommand *command, HyArguments *arguments) {
  GOptionContext *context = g_option_context_new(command->operand);
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_set_summary(context, _(command->summary));
  g_autofree const char **names = hy_view_kind_names();
  g_autofree char *list = g_strjoinv(", ", (GStrv)names);
  g_autofree char *kinds = command->groups & HY_TAKES_ARC_OPTIONS
                               ? g_strdup_printf("%s\n  %s\n\n", _("Kinds of plot:"), list)
                               : g_strdup("");
  g_autofree char *examples = g_strdup_printf("%s%s\n%s", kinds, _("Examples:"), command->examples);
  g_option_context_set_description(context, examples);

  GOptionGroup *general = g_option_group_new(NULL, NULL, NULL, arguments, NULL);
  g_option_group_set_translation_domain(general, GETTEXT_PACKAGE);
  g_option_group_add_entries(general, help_entries);
  g_option_context_set_main_group(context, general);
  for (guint i = 0; i < G_N_ELEMENTS(groups); i++) {
    if (!(command->groups & groups[i].flag))
      continue;
    GOptionGroup *group = general;
    if (groups[i].name) {
      group = g_option_group_new(groups[i].name, groups[i].title, "", arguments, NULL);
      g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
      g_option_context_add_group(context, group);
    }
    g_option_group_add_entries(group, groups[i].entries);
  }
  return context;
}

static HyExit complain_of_unknown(const HyCommand *command, const char *typed) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < G_N_ELEMENTS(groups); i++)
    for (const GOptionEntry *entry = groups[i].entries; entry->long_name; entry++)
      if (command->groups & groups[i].flag)
        g_ptr_array_add(names, (char *)entry->long_name);
  g_autofree char *option = g_utf8_make_valid(typed, (gssize)strcspn(typed, "="));
  const char *nearest =
      hy_suggest(option + strspn(option, "-"), (const char *const *)names->pdata, names->len);
  if (nearest)
    return hy_complain(HY_EXIT_USAGE, _("unknown option %s; did you mean --%s?"), option, nearest);
  return hy_complain(HY_EXIT_USAGE, _("unknown option %s; `hyarc-cli %s --help` lists the options"), option,
                     command->name);
}

/* In `run --normcontrol ball`, GOption has taken the model for the flag's value. The caller frees it. */
static char *reclaim_operand(const HyArguments *arguments) {
  for (guint i = 0; i < arguments->options->len; i++) {
    HyArgument *argument = &g_array_index(arguments->options, HyArgument, i);
    char *value = argument->value;
    HyOption option;
    if (hy_option_find(argument->name, &option) && hy_option_info(option)->kind == HY_OPTION_KIND_SWITCH &&
        *value && !hy_option_find_word(option, value)) {
      argument->value = g_strdup("");
      return value;
    }
  }
  return NULL;
}

/* From what GOption left over. */
static HyExit take_operand(const HyCommand *command, HyArguments *arguments, char **argv) {
  gboolean is_past_options = FALSE;
  for (int i = 1; argv[i]; i++) {
    if (!is_past_options && g_str_equal(argv[i], "--"))
      is_past_options = TRUE;
    else if (!is_past_options && argv[i][0] == '-' && argv[i][1])
      return complain_of_unknown(command, argv[i]);
    else if (arguments->operand || !command->operand)
      return hy_complain(HY_EXIT_USAGE, _("unexpected argument `%s`; put a value that has spaces in quotes"),
                         argv[i]);
    else
      arguments->operand = argv[i];
  }
  if (command->operand && !arguments->operand)
    return hy_complain(HY_EXIT_USAGE, _("`%s` needs a %s, as in:\n%s"), command->name, command->operand,
                       command->examples);
  return HY_EXIT_OK;
}

static void argument_clear(gpointer data) {
  HyArgument *argument = data;
  g_free(argument->name);
  g_free(argument->value);
}

HyExit hy_command_run(const HyCommand *command, char **argv) {
  g_autofree char *name = g_strconcat("hyarc-cli ", command->name, NULL);
  g_set_prgname(name);
  list_solver_entries();
  g_autoptr(GArray) options = g_array_new(FALSE, FALSE, sizeof(HyArgument));
  g_array_set_clear_func(options, argument_clear);
  HyArguments arguments = {.options = options};
  g_autoptr(GOptionContext) context = context_new(command, &arguments);
  g_option_context_set_ignore_unknown_options(context, TRUE);

  g_autoptr(GError) error = NULL;
  /* As a vector, the words are not converted from the code page of Windows. */
  g_auto(GStrv) words = g_strdupv(argv);
  if (!g_option_context_parse_strv(context, &words, &error))
    return hy_complain(HY_EXIT_USAGE, "%s", error->message);
  if (hy_arguments_get(&arguments, "help")) {
    g_autofree char *help = g_option_context_get_help(context, FALSE, NULL);
    return hy_print(help);
  }
  g_autofree char *reclaimed = words[1] ? NULL : reclaim_operand(&arguments);
  arguments.operand = reclaimed;
  HY_TRY(take_operand(command, &arguments, words));
  return command->run(&arguments);
}

const char *hy_arguments_get(const HyArguments *arguments, const char *name) {
  for (guint i = arguments->options->len; i-- > 0;) {
    const HyArgument *argument = &g_array_index(arguments->options, HyArgument, i);
    if (g_str_equal(argument->name, name))
      return argument->value;
  }
  return NULL;
}

const char **hy_arguments_get_all(const HyArguments *arguments, const char *name) {
  const char **values = g_new0(const char *, arguments->options->len + 1);
  for (guint i = 0, count = 0; i < arguments->options->len; i++) {
    const HyArgument *argument = &g_array_index(arguments->options, HyArgument, i);
    if (g_str_equal(argument->name, name))
      values[count++] = argument->value;
  }
  return values;
}

HyExit hy_arguments_get_numbers(const HyArguments *arguments, const char *name, double *numbers,
                                guint count) {
  const char *text = hy_arguments_get(arguments, name);
  if (!text)
    return HY_EXIT_OK;
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) typed = hy_typed_numbers(NULL, NULL, text, &error);
  if (!typed)
    return hy_complain_option(name, error);
  if (typed->len != count && count == 1)
    return hy_complain(HY_EXIT_USAGE, _("--%s takes one number, not `%s`"), name, text);
  if (typed->len != count)
    return hy_complain(HY_EXIT_USAGE, _("--%s takes %u numbers parted by a comma, not `%s`"), name, count,
                       text);
  memcpy(numbers, typed->data, count * sizeof(double));
  return HY_EXIT_OK;
}

HyExit hy_arguments_get_positive(const HyArguments *arguments, const char *name, double *number) {
  HY_TRY(hy_arguments_get_numbers(arguments, name, number, 1));
  if (hy_arguments_get(arguments, name) && !(*number > 0 && isfinite(*number)))
    return hy_complain(HY_EXIT_USAGE, _("--%s takes a finite number above zero"), name);
  return HY_EXIT_OK;
}

HyExit hy_arguments_get_count(const HyArguments *arguments, const char *name, guint64 most, guint64 *count) {
  if (!hy_arguments_get(arguments, name))
    return HY_EXIT_OK;
  double number = 0;
  HY_TRY(hy_arguments_get_numbers(arguments, name, &number, 1));
  if (!(number >= 1 && number <= (double)most && number == floor(number)))
    return hy_complain(HY_EXIT_USAGE, _("--%s takes a whole number from 1 to %.0f"), name, (double)most);
  *count = (guint64)number;
  return HY_EXIT_OK;
}
