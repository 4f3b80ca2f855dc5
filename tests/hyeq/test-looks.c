/* What a model takes from its script's wording and plots. */
#include "hy-test-hyeq.h"

#include "model/hy-write-back.h"

#define SOLVE(results, x0) results " = HyEQsolver(@f, @(x) x, @(x) 1, @(x) 0, " x0 ", [0 1], [0 1]);\n"
#define ONE SOLVE("[t, j, x]", "[1; 2; 3]")
#define PLAIN_F "function d = f(x)\nd = -x;\nend\n"

static char *describe_view(const HyModel *model) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < hy_view_setup_count(model->view); i++) {
    const char *key = hy_view_setup_key(model->view, i);
    g_string_append_printf(text, "%s%s: %s", i > 0 ? "; " : "", key, hy_view_setup_get(model->view, key));
  }
  return g_string_free(text, FALSE);
}

static char *describe_labels(const HyModel *model) {
  GStrv labels = hy_variables_find(&model->system->states, "x")->element_labels;
  return labels != NULL ? g_strjoinv("|", labels) : g_strdup("");
}

typedef struct {
  const char *name, *script, *labels, *view;
} Look;

static const Look looks[] = {
    {"nothing", ONE "plot(1:3)\n" PLAIN_F, "", ""},
    {"names-in-a-map", ONE "function d = f(x)\niL = x(1); tau2 = x(2); x3 = x(3); d = [iL; tau2; x3];\nend\n",
     "iL|$\\tau_2$|", ""},
    {"a-map-before-its-helper",
     ONE "function d = f(x)\nz = x(1:2); d = [helper(z); 0];\nend\nfunction d = helper(v)\na = v(1); d = "
         "v;\nend\n",
     "$z_1$|$z_2$|", ""},
    {"names-of-the-start", "h0 = 1; v_0 = 2;\n" SOLVE("[t, j, x]", "[h0; v_0; 3]") PLAIN_F, "$h$|$v$|", ""},
    {"axis-labels",
     ONE "subplot(2, 1, 1), plotflows(t, j, x(:, 3)), ylabel('$q\\phantom{aa}$')\n"
         "speed = x(:, 2); subplot(2, 1, 2), plot(t, speed / 1000, 'r'), ylabel('km/s')\n" PLAIN_F,
     "|speed|$q$", "plot: flows; show: x(3), x(2)"},
    {"phase-plane",
     SOLVE("[t, y, j]", "[1; 2; 3]") "plot(y(1, 1), y(1, 2), '*'); plotHarc(y(:, 3), j, y(:, 1));\n"
                                     "xlabel('Angle'); ylabel('Speed');\n" PLAIN_F,
     "Speed||Angle", "plot: phase; show: x(3), x(1); phase: x(3), x(1)"},
    {"builder",
     "sol = HybridSystem(@f, @f, @(x) 1, @(x) 0).solve([1; 2; 3]);\n"
     "HybridPlotBuilder().labels('a', 'b').select(2:3).plotHybrid(sol)\n" PLAIN_F,
     "a|b|", "plot: overview; show: x(2), x(3)"},
    {"calls-in-one-plot",
     SOLVE("[t, j, slow]", "[1; 2]") SOLVE("[s, k, other]", "[3; 4]")
         SOLVE("[u, j, fast]", "[5; 6]") "plot(t, slow(:, 2)); hold on; plot(u, fast(:, 2));\n"
                                         "figure; plot(s, other(:, 1));\n" PLAIN_F,
     "", "plot: flows; show: x(2); name: slow; run2: call = 3; name2: fast"},
    {"calls-of-a-loop", "hold on\nfor a = 1:2\n" SOLVE("[t, j, x]", "a") "plot(t, x);\nend\n" PLAIN_F, "",
     "plot: flows; name: Call 1; run2: call = 2; name2: Call 2"},
    {"last-call-of-a-loop", "for a = 1:2\n" SOLVE("[t, j, x]", "a") "end\nplot(t, x);\n" PLAIN_F, "",
     "plot: flows"},
};

static void test_look(gconstpointer data) {
  const Look *look = data;
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", look->script), NULL);
  hy_assert_text(describe_labels(model), look->labels);
  hy_assert_text(describe_view(model), look->view);
}

static void test_initial_values_once(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *script =
      "h0 = 1; both = 2; angle = 3;\n" SOLVE("[t, j, x]", "[h0; both; both; angle; 2 * angle]") PLAIN_F;
  hy_scratch_write(scratch, "main.m", script);
  g_autoptr(HyModel) model =
      hy_test_open(hy_scratch_write(scratch, "a.hyarc", "use 'main.m'\nset h0 = 7\n"), NULL);
  g_assert_true(hy_variables_find(&model->system->parameters, "h0")->is_hidden);
  hy_assert_text(hy_test_names(&model->system->parameters), "(h0) both angle");
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), "1: -7 -2 -2 -3 -6");
}

static void test_saving_the_view(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "main.m", ONE "plot(t, x(:, 2))\n" PLAIN_F);
  const char *path = hy_scratch_write(scratch, "a.hyarc", "use 'main.m'\n");
  g_autoptr(HyModel) model = hy_test_open(path, NULL);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyViewSetup) view = hy_view_setup_copy(model->view);
  hy_assert_text(hy_model_write_back(model, settings, view, path), "use 'main.m'\n");
  hy_view_setup_set(view, "plot", "jumps");
  g_autofree char *text = hy_model_write_back(model, settings, view, path);
  g_autoptr(HyModel) saved = hy_test_open(hy_scratch_write(scratch, "a.hyarc", text), NULL);
  hy_assert_text(describe_view(saved), "plot: jumps; show: x(2)");
}

static void test_other_call(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_write(scratch, "main.m", "");
  const char *script =
      "a = fzero(@sin, 3);\n" SOLVE("[t, j, one]", "a") SOLVE("[t, j, two]", "2 * a") PLAIN_F;
  g_autoptr(HyModel) model = hy_test_open(path, &(HyOpenOptions){.values = (const char *[]){"a=3", NULL},
                                                                 .unsaved = &(HyUnsavedText){path, script},
                                                                 .n_unsaved = 1});
  g_assert_cmpstr(model->call_names->pdata[1], ==, "two");
  g_autoptr(HyModel) other = hy_open_other_call(model, 2, NULL, NULL);
  hy_assert_text(hy_test_data_at(other, HY_BLOCK_FLOW, NULL, NULL), "1: -6");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(looks); i++) {
    g_autofree char *path = g_strconcat("/hyeq/looks/", looks[i].name, NULL);
    g_test_add_data_func(path, &looks[i], test_look);
  }
  g_test_add_func("/hyeq/looks/initial-values-once", test_initial_values_once);
  g_test_add_func("/hyeq/looks/saving-the-view", test_saving_the_view);
  g_test_add_func("/hyeq/looks/other-call", test_other_call);
  return g_test_run();
}
