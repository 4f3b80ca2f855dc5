/* `handout`: a lesson on paper. */
#include <glib/gi18n-lib.h>

#include "cli/hy-commands.h"
#include "cli/hy-delivery.h"
#include "cli/hy-interrupt.h"
#include "cli/hy-progress.h"
#include "view/hy-handout.h"

HyExit hy_handout_command(const HyArguments *arguments) {
  const char *path = hy_arguments_get(arguments, "pdf");
  if (!path)
    return hy_complain(HY_EXIT_USAGE, _("`handout` needs a file to write, as in --pdf handout.pdf"));
  g_auto(HyProblem) problem = {0};
  HY_TRY(hy_problem_open(&problem, arguments));
  g_autoptr(HyOutput) output = NULL;
  HY_TRY(hy_open_destination(problem.files, path, hy_output_open, &output));

  g_autoptr(GError) error = NULL;
  HyProgress bar = hy_progress_start(hy_arguments_get(arguments, "silent") != NULL);
  g_autoptr(GBytes) pdf =
      hy_handout_new(problem.model, &(HyWatch){hy_interrupt_catch(), hy_progress_show_drawing, &bar}, &error);
  hy_progress_end(&bar);
  HY_TRY(hy_interrupt_release());
  if (!pdf)
    return hy_complain(HY_EXIT_FAILURE, _("cannot write “%s”: %s"), path, error->message);
  hy_output_write(output, g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf));
  return hy_finish_output(output);
}
