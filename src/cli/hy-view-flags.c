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
  set_key(setup, flags, "view", key, !*typed ? NULL : path ? path : value);
  return HY_EXIT_OK;
}

HyExit hy_view_flags_apply(const HyArguments *arguments, HyViewSetup *setup, GHashTable *flags) {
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
  hy_view_setup_set(setup, "verify", hy_arguments_get(arguments, "verify") ? "true" : "false");
  hy_view_setup_set(setup, "show", ":");
  return setup;
}
