#include <glib/gi18n-lib.h>
#include <gsl/gsl_errno.h>

#include "base/hy-program.h"
#include "base/hy-suggest.h"
#include "cli/hy-commands.h"
#include "cli/hy-console.h"
#include "cli/hy-interrupt.h"
#include "cli/hy-typesetting.h"

#define SOLVES (HY_TAKES_MODEL_OPTIONS | HY_TAKES_SOLVER_OPTIONS)

static const HyCommand commands[] = {
    {"run", "MODEL", N_("Solve a model"),
     "  hyarc-cli run bouncing-ball --set lambda=0.7 --tspan 0,5\n"
     "  hyarc-cli run run.m --csv arc.csv --plot hybrid=arc.pdf",
     SOLVES | HY_TAKES_RUN_OPTIONS | HY_TAKES_ARC_OPTIONS | HY_TAKES_JSON, hy_run_command},
    {"arc", "FILE.csv", N_("Read an arc from a table of t, j and x"),
     "  hyarc-cli arc measured.csv --restrict-t 0,5 --plot flows=measured.svg",
     HY_TAKES_ARC_OPTIONS | HY_TAKES_JSON, hy_arc_command},
    {"check", "MODEL", N_("Compile a model, check its assertions and list its names"),
     "  hyarc-cli check ball.hyarc --set gamma=3.72", SOLVES | HY_TAKES_JSON, hy_check_command},
    {"sweep", "MODEL", N_("Solve over a grid of values, with a CSV row for each run"),
     "  hyarc-cli sweep bouncing-ball --vary lambda=0.1:0.9:81 --csv zeno.csv\n"
     "  hyarc-cli sweep noisy.hyarc --runs 1000 --shard 2/8 --csv part2.csv",
     SOLVES | HY_TAKES_SWEEP_OPTIONS, hy_sweep_command},
    {"orbit", "MODEL", N_("Find a periodic orbit and its multipliers, and follow it"),
     "  hyarc-cli orbit simplest-walker --follow slope=0.016 --branch-csv gaits.csv\n"
     "  hyarc-cli orbit impact-oscillator --period '2*pi/omega' --plot phase=cycle.pdf",
     SOLVES | HY_TAKES_ORBIT_OPTIONS | HY_TAKES_ARC_OPTIONS | HY_TAKES_JSON, hy_orbit_command},
    {"handout", "MODEL", N_("Write a lesson as a PDF, with a page for each step"),
     "  hyarc-cli handout lesson-zeno --pdf zeno.pdf", HY_TAKES_HANDOUT_OPTIONS, hy_handout_command},
    {"list", NULL, N_("List the bundled models"), "  hyarc-cli list", HY_TAKES_JSON, hy_list_command},
};

static char *describe_usage(void) {
  GString *text = g_string_new(
      _("Usage: hyarc-cli COMMAND [OPTION...]\n\n"
        "Solves hybrid dynamical systems, whose state flows in a set C and jumps in a set D.\n"));
  HyTextTable table = hy_text_table_new(2);
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *shape = g_strjoin(" ", commands[i].name, commands[i].operand, NULL);
    hy_text_table_add(&table, shape, _(commands[i].summary));
  }
  hy_text_table_add(&table, "--version", _("Show the version"));
  hy_text_table_finish(&table, text);
  g_string_append_c(text, '\n');
  hy_append_paragraph(text, "",
                      _("MODEL is a .hyarc file, a HyEQ .m file, folder or Simulink diagram, or the name of "
                        "a bundled model. `hyarc-cli COMMAND --help` lists a command's options."));
  g_string_append_printf(text, "\n%s\n%s\n", _("Examples:"), commands[0].examples);
  return g_string_free(text, FALSE);
}

static HyExit dispatch(char **argv) {
  const char *names[G_N_ELEMENTS(commands)];
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    if (g_str_equal(argv[0], commands[i].name))
      return hy_command_run(&commands[i], argv);
    names[i] = commands[i].name;
  }
  const char *nearest = hy_suggest(argv[0], names, G_N_ELEMENTS(names));
  if (nearest)
    return hy_complain(HY_EXIT_USAGE, _("unknown command `%s`; did you mean `%s`?"), argv[0], nearest);
  return hy_complain(HY_EXIT_USAGE,
                     _("unknown command `%s`; start with run, arc, check, sweep, orbit, handout or list"),
                     argv[0]);
}

int main(int argc, char **argv) {
  hy_signals_init();
  hy_program_init();
  hy_console_init(&argc, &argv);
  gsl_set_error_handler_off();

  g_autofree char *usage = describe_usage();
  if (argc < 2)
    return hy_complain(HY_EXIT_USAGE, "%s\n\n%s", _("a command is missing"), g_strchomp(usage));
  if (g_str_equal(argv[1], "--version")) {
    g_autofree char *version = g_strdup_printf("hyarc-cli %s\n", hy_program_version());
    return hy_print(version);
  }
  if (!g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1]))
    return dispatch(argv + 1);
  char help[] = "--help";
  return argc == 2 ? hy_print(usage) : dispatch((char *[]){argv[2], help, NULL});
}
