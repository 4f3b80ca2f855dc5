/* Commands that are never run: output that nobody would see, and whatever would reach outside. */
#include "hyeq/hy-session.h"

static gboolean run_nothing(HyCall *call) {
  if (call->n_results == 0)
    return TRUE;
  hy_eval_unsupported(call->ev, _("“%s” does nothing here, so it has no result"), call->builtin->name);
  return hy_give_unknowns(call);
}

/* It is silent for graphics, whose handles are no objects here. */
static gboolean run_set(HyCall *call) {
  if (call->n_arguments == 0 || call->arguments[0]->kind != HY_VALUE_OBJECT)
    return run_nothing(call);
  return hy_session_reject(hy_eval_host_data(call->ev),
                           _("“set” is not supported for objects: write OBJECT.NAME = VALUE"));
}

static gboolean run_forbidden(HyCall *call) {
  return hy_eval_unsupported(
      call->ev,
      _("“%s” is not run: opening a model never starts a program, changes a file or uses the "
        "network"),
      call->builtin->name);
}

static gboolean run_writer(HyCall *call) {
  hy_remember_save(call);
  return run_forbidden(call);
}

gboolean hy_sets_no_global(const char *name) {
  /* clang-format off */
  static const char *const names[] = {
      "alpha", "area", "assume", "bode", "camlight", "caxis", "clim", "comet", "comet3", "datetick", "digits",
      "errorbar", "ezcontour", "ezmesh", "ezplot", "ezplot3", "ezsurf", "fcontour", "fill3", "fimplicit",
      "fmesh", "fsurf", "get", "image", "imagesc", "impulse", "imshow", "light", "lighting", "lmiterm",
      "margin", "meshc", "movegui", "msgbox", "nyquist", "open", "optimize", "orient", "pcolor", "polarplot",
      "pretty", "pzmap", "quiver3", "rlocus", "setlmis", "shading", "solvesdp", "step", "streamline",
      "streamslice", "surfc", "syms", "uicontrol", "writeVideo", "xticklabels", "yalmip", "yticklabels",
      "yyaxis", "zticks", NULL};
  /* clang-format on */
  return g_strv_contains(names, name);
}

static void add_names(HySession *session, const char *const *names, gboolean (*run)(HyCall *),
                      HyBuiltinFlags flags) {
  for (; *names != NULL; names++) {
    HyBuiltin command = {
        *names,        run,           0,
        HY_ANY_NUMBER, HY_ANY_NUMBER, HY_TAKES_ANYTHING | HY_TAKES_UNKNOWN | HY_IGNORES_ARGUMENTS | flags};
    hy_session_add_commands(session, &command, 1);
  }
}

void hy_add_ignored_commands(HySession *session) {
  /* clang-format off */
  static const char *const silent[] = {
      "annotation", "axes", "axis", "bar", "beep", "box", "cla", "clc", "clf", "close", "colorbar",
      "colormap", "contour", "contour3", "contourf", "daspect", "dbstop", "diary", "disp", "display",
      "drawnow", "echo", "figure", "fill", "format", "fplot", "fprintf", "gca", "gcf", "grid", "groot",
      "histogram", "hold", "legend", "line", "linkaxes", "loglog", "mesh", "more", "narginchk", "nexttile",
      "patch", "pause", "pbaspect", "plot", "plot3", "profile", "quiver", "rectangle", "rng", "scatter",
      "scatter3", "semilogx", "semilogy", "sgtitle", "shg", "stairs", "stem", "subplot", "surf",
      "text", "tic", "tiledlayout", "title", "toc", "validateattributes", "view", "waitbar", "warning",
      "xlabel", "xlim", "xline", "xticks", "ylabel", "ylim", "yline", "yticks", "zlabel", "zlim",
      "commandwindow", "datacursormode", "dbclear", "home", "pan", "pkg", "rehash", "rotate3d", "snapnow", "ver",
      "bdclose", "close_system", "load_system", "open_system", "who", "whos", "workspace", "zoom",
      "details", "methods", "properties",
      "HybridPlotBuilder", "plotarc", "plotFlows", "plotflows", "plotHarc", "plotHarcColor",
      "plotHarcColor3D", "plotHybrid", "plotHybridArc", "plotJumps", "plotjumps", "plotPhase", NULL};
  /* clang-format on */
  static const char *const forbidden[] = {
      "copyfile", "delete",   "dos",   "exportgraphics", "fclose",  "fopen",    "fwrite",     "imwrite",
      "mkdir",    "movefile", "print", "rmdir",          "saveas",  "savefig",  "system",     "unix",
      "urlread",  "urlwrite", "web",   "webread",        "websave", "webwrite", "writetable", NULL};
  static const char *const writers[] = {"csvwrite", "dlmwrite", "save", "writematrix", NULL};
  add_names(session, silent, run_nothing, 0);
  add_names(session, (const char *const[]){"set", NULL}, run_set, 0);
  add_names(session, forbidden, run_forbidden, 0);
  add_names(session, writers, run_writer, HY_READS_PLAIN_ARGUMENTS);
}
