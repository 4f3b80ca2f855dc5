#include "cli/hy-view-flags.h"

#include <glib/gi18n-lib.h>

#include "view/hy-run-key.h"

/* A flag without a value sets its key to `true`. */
static const struct {
  const char *flag, *key, *unit;
} shorthands[] = {
    {"plot-size", "size", ""},
    {"plot-dpi", "dpi", ""},
    {"plot-font-size", "fontsize", " px"},
    {"plot-title", "title", ""},
    {"plot-columns", "show", ""},
    {"plot-columns", "phase", ""},
    {"plot-color-by", "color", ""},
    {"plot-log", "log", ""},
    {"plot-camera", "camera", ""},
    {"plot-overlay", "overlay", "true"},
    {"plot-sets", "sets", "true"},
    {"plot-field", "field", "true"},
    /* For the compared runs; the main one has been cut already. */
    {"restrict-t", "trange", ""},
    {"restrict-j", "jrange", ""},
};

static void set_key(HyViewSetup *setup, GHashTable *flags, const char *flag, const char *key,
                    const char *value) {
  g_autofree char *valid = value ? g_utf8_make_valid(value, -1) : NULL;
  /* Of two spellings of one key, the later counts. */
  hy_view_setup_set(setup, key, NULL);
  hy_view_setup_set(setup, key, valid);
  g_hash_table_insert(flags, g_strdup(key), (gpointer)flag);
}

/* As in a model, a value may stand in quotes. */
static char *unquote(const char *text) {
  gsize length = strlen(text);
  gboolean is_quoted = length >= 2 && strchr("'\"", *text) && strchr(text + 1, *text) == text + length - 1;
  return is_quoted ? g_strndup(text + 1, length - 2) : g_strdup(text);
}

static HyExit apply_view(const char *text, HyViewSetup *setup, GHashTable *flags) {
  const char *equals = strchr(text, '=');
  g_autofree char *key = g_strstrip(g_strndup(text, strcspn(text, "=")));
  if (!equals || !g_regex_match_simple("^[A-Za-z][A-Za-z0-9_]*$", key, G_REGEX_RAW, 0))
    return hy_complain(HY_EXIT_USAGE, _("--view takes KEY=VALUE, as in plot=phase"));
  g_autofree char *typed = g_strstrip(g_strdup(equals + 1));
  g_autofree char *value = unquote(typed);
  /* A path that is typed starts from the current folder, and not from the model's. */
  g_autofree char *path = g_str_has_prefix(key, "run") ? hy_run_key_path(value, NULL) : NULL;
  /* As `sweep --vary` does, a second one adds an axis. */
  const char *earlier =
      g_str_equal(key, "vary") && g_hash_table_contains(flags, key) ? hy_view_setup_get(setup, key) : NULL;
  g_autofree char *joined = earlier ? g_strconcat(earlier, ", ", value, NULL) : NULL;
  set_key(setup, flags, "view", key, !*typed ? NULL : path ? path : joined ? joined : value);
  return HY_EXIT_OK;
}

/* Of the model's own keys, those whose names start so. */
static void drop_keys(HyViewSetup *setup, GHashTable *flags, const char *pattern) {
  for (guint i = hy_view_setup_count(setup); i-- > 0;) {
    g_autofree char *key = g_strdup(hy_view_setup_key(setup, i));
    if (!g_hash_table_contains(flags, key) && g_regex_match_simple(pattern, key, 0, G_REGEX_MATCH_ANCHORED))
      hy_view_setup_set(setup, key, NULL);
  }
}

static gboolean has_changed(const HyViewSetup *before, const HyViewSetup *after, const char *key) {
  return g_strcmp0(hy_view_setup_get(before, key), hy_view_setup_get(after, key)) != 0;
}

/* Labels and limits go by position, and would land on other quantities. */
static void drop_stale_keys(const HyArguments *arguments, const HyViewSetup *own, HyViewSetup *setup,
                            GHashTable *flags) {
  gboolean is_reshaped = hy_arguments_get(arguments, "select") || hy_arguments_get(arguments, "transform");
  const char *kind = hy_view_setup_get(own, "plot");
  gboolean was_portrait = g_strcmp0(kind, "phase") == 0;
  if (is_reshaped && g_strcmp0(hy_view_setup_get(setup, "show"), ":") != 0)
    drop_keys(setup, flags, "(show|phase|color|log|bands|lyapunov)$");
  if (is_reshaped || has_changed(own, setup, "show"))
    drop_keys(setup, flags, was_portrait ? "label|ylim|overlaylim" : "label|ylim|overlaylim|ylabel");
  if (is_reshaped || has_changed(own, setup, "phase"))
    drop_keys(setup, flags, was_portrait ? "phaselim|[xyz]label" : "phaselim");
  if (has_changed(own, setup, "plot"))
    drop_keys(setup, flags, "[xyz]label");
  if (has_changed(own, setup, "color"))
    drop_keys(setup, flags, "colorlabel");
  if (has_changed(own, setup, "vary") || has_changed(own, setup, "measure") ||
      has_changed(own, setup, "sweep"))
    drop_keys(setup, flags, g_strcmp0(kind, "sweep") == 0 ? "sweeplim|([xy]|color)label" : "sweeplim");
}

HyExit hy_view_flags_apply(const HyArguments *arguments, HyViewSetup *setup, GHashTable *flags) {
  g_autoptr(HyViewSetup) own = hy_view_setup_copy(setup);
  for (guint i = 0; i < arguments->options->len; i++) {
    const HyArgument *argument = &g_array_index(arguments->options, HyArgument, i);
    if (g_str_equal(argument->name, "view"))
      HY_TRY(apply_view(argument->value, setup, flags));
    for (guint k = 0; k < G_N_ELEMENTS(shorthands); k++) {
      if (!g_str_equal(argument->name, shorthands[k].flag))
        continue;
      g_autofree char *value = g_strconcat(argument->value, shorthands[k].unit, NULL);
      set_key(setup, flags, shorthands[k].flag, shorthands[k].key, value);
    }
  }
  drop_stale_keys(arguments, own, setup, flags);
  return HY_EXIT_OK;
}

static gboolean names_layout(const HyArguments *arguments) {
  g_autofree const char **texts = hy_arguments_get_all(arguments, "view");
  for (guint i = 0; texts[i]; i++)
    if (g_str_has_prefix(texts[i], "layout"))
      return TRUE;
  return FALSE;
}

HyViewSetup *hy_view_flags_plot_defaults(const HyArguments *arguments) {
  HyViewSetup *setup = hy_view_setup_new();
  if (!names_layout(arguments)) {
    hy_view_setup_set(setup, "size", "800x600");
    hy_view_setup_set(setup, "fontsize", "13px");
  }
  hy_view_setup_set(setup, "sets", "false");
  hy_view_setup_set(setup, "field", "false");
  hy_view_setup_set(setup, "cycle", "false");
  hy_view_setup_set(setup, "verify", hy_arguments_get(arguments, "verify") ? "true" : "false");
  hy_view_setup_set(setup, "show", ":");
  return setup;
}
