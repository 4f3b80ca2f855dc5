/* What is saved for a script finds its own number again after the script is edited, or is refused. */
#include "hy-test-hyeq.h"

#include "model/hy-anchors.h"
#include "model/hy-stored-settings.h"
#include "model/hy-typed.h"
#include "model/hy-write-back.h"

#define SOLVE(f) "f = @(x) " f ";\nHyEQsolver(f, @(x) 0, @(x) 1, @(x) 0, 1, [0 1], [0 1], 1);\n"
#define PART "classdef Part\nproperties\nk = 1;\nend\nend\n"

/* x is 1, so that `flow` is the sum of the terms. */
static const struct {
  const char *before, *assignment, *after;
  const char *flow;           /* NULL: refused */
  const char *flow_in_window; /* where that differs, since an edit of the number wins over its slider */
} edits[] = {
    {SOLVE("x * 30 + x * 400"), "number2=500", SOLVE("x * 7 + x * 30 + x * 400"), "1: 537"},
    {SOLVE("x * 30 + x * 400"), "number1=50", SOLVE("x*400 + x*30 - 7"), "1: 443"},
    {SOLVE("x * 30 + x * 400"), "number2=500", SOLVE("x * 400"), "1: 500"},
    {SOLVE("x * 30 + x * 400"), "number1=50", SOLVE("x * 400"), NULL},
    {SOLVE("x * 30 + x * 400"), "number1=50", SOLVE("x * 31 + x * 400"), NULL},
    {SOLVE("x * 30 + sin(x) * 400"), "number1=50", SOLVE("x * 400 + sin(x) * 30"), NULL},
    {SOLVE("x * 30"), "number1=50", SOLVE("x * 30 + cos(x) * 30"), NULL},
    {"a.k = 1;\nb.k = 20;\n" SOLVE("a.k - b.k"), "k=5", "b.k = 20;\na.k = 1;\n" SOLVE("a.k - b.k"), "1: -15"},
    {"a.k = 1;\nb.k = 20;\n" SOLVE("a.k - b.k"), "k_2=5", "b.k = 20;\na.k = 2;\n" SOLVE("a.k - b.k"),
     "1: -3"},
    {"a.k = 1;\nb.k = 20;\n" SOLVE("a.k - b.k"), "k_2=5", "b.k = 20;\n" SOLVE("b.k"), "1: 5"},
    {"a.k = 1;\nb.k = 20;\n" SOLVE("a.k - b.k"), "k=5", "b.k = 20;\n" SOLVE("b.k"), NULL},
    {"k = 1; a = k;\nk = 20; b = k;\n" SOLVE("a - b"), "k=5",
     "k = 20; b = k;\nk = 1; a = k;\n" SOLVE("a - b"), "1: -15"},
    {"k = 1; a = k;\nk = 1; b = k;\n" SOLVE("a - b"), "k=5", "k = 1; b = k;\nk = 1; a = k;\n" SOLVE("a - b"),
     "1: 4"},
    {"k = 1;\n" SOLVE("k"), "k=5", "k = 20; b = k;\nk = 1;\n" SOLVE("k - b"), "1: -15"},
    {"k = 1;\n" SOLVE("k"), "k=5", "p.k = 2; % Gain\n" SOLVE("p.k"), "1: 5", "1: 2"},
    {"a = Part();\nb = Part();\n" SOLVE("a.k - b.k"), "k=5", "b = Part();\na = Part();\n" SOLVE("a.k - b.k"),
     "1: 4"},
    {"a = rand;\n" SOLVE("a"), "draw1=5", "b = rand;\na = rand;\n" SOLVE("a + floor(b)"), "1: 5"},
    {"a = 0;\nfor i = 1:2\na = 10 * a + rand;\nend\n" SOLVE("floor(a / 100)"), "draw1=70",
     "b = rand;\na = 0;\nfor i = 1:2\na = 10 * a + rand;\nend\n" SOLVE("floor(a / 100) + floor(b)"), "1: 7"},
};

static HySettings *settings_with(const HyModel *model, const char *assignment) {
  HySettings *settings = hy_settings_new(model->system);
  g_assert_true(hy_typed_assignment(model, settings, assignment, NULL));
  return settings;
}

static const char *save(HyScratch *scratch, const HyModel *model, const HySettings *settings) {
  g_autofree char *text = hy_model_write_back(model, settings, NULL, hy_scratch_path(scratch, "saved.hyarc"));
  g_test_message("%s", text);
  return hy_scratch_write(scratch, "saved.hyarc", text);
}

static void assert_flow(const char *path, const char *flow) {
  g_autoptr(HyModel) model = hy_test_open(path, NULL);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), flow);
}

static void check_edit(gsize i) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "Part.m", PART);
  g_autoptr(HyModel) before = hy_test_open(hy_scratch_write(scratch, "run.m", edits[i].before), NULL);
  g_autoptr(HySettings) settings = settings_with(before, edits[i].assignment);
  const char *saved = save(scratch, before, settings);
  g_autoptr(HyModel) after = hy_test_open(hy_scratch_write(scratch, "run.m", edits[i].after), NULL);
  /* As a slider is, while the script is open in the window. */
  g_autoptr(HySettings) carried = hy_model_carry_over(before, settings, after);
  if (edits[i].flow == NULL) {
    hy_assert_text_matches(hy_test_refusal(saved, NULL, NULL),
                           "saved.hyarc:5:1: .* was saved for “run.m: .*«");
    g_assert_null(hy_settings_store(after, carried));
    return;
  }
  assert_flow(saved, edits[i].flow);

  g_autoptr(HyModel) reopened = hy_test_open(saved, NULL);
  g_autoptr(HySettings) untouched = hy_settings_new(reopened->system);
  assert_flow(save(scratch, reopened, untouched), edits[i].flow);
  assert_flow(save(scratch, after, carried),
              edits[i].flow_in_window != NULL ? edits[i].flow_in_window : edits[i].flow);
}

static void test_edits(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(edits); i++)
    check_edit(i);
}

/* As the first release wrote it, and then with a step and a comment typed in. */
static void test_file_without_anchors(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "run.m", "a.k = 1;\nb.k = 20;\n" SOLVE("a.k - b.k + x * 300"));
  assert_flow(hy_scratch_write(scratch, "first.hyarc",
                               "% run\n\nuse 'run.m'\n\nset k_2 = 40\nset number1 = 500\nset x = 2\n"
                               "option tspan = [0, 3]\n\nview\n    plot = flows\nend\n"),
              "1: 961");
  const char *path =
      hy_scratch_write(scratch, "saved.hyarc",
                       "use 'run.m'\nset k_2 = 40 % Stiff\nset number1 = 500\nstep one\n set k = 2\nend\n");
  g_autoptr(HyModel) model = hy_test_open(path, NULL);
  g_assert_cmpuint(model->warnings->len, ==, 3);
  hy_assert_matches(((HyDiagnostic *)model->warnings->pdata[0])->message, "% only for run.m: b.k = «»$");
  g_autoptr(HySettings) settings = settings_with(model, "number1=600");
  save(scratch, model, settings);
  g_assert_cmpstr(hy_scratch_read(scratch, "saved.hyarc"), ==,
                  "use 'run.m'\nset k_2 = 40 % Stiff  % only for run.m: b.k = «»\n"
                  "set number1 = 600  % only for run.m: x * «300»\n"
                  "step one\n set k = 2  % only for run.m: a.k = «»\nend\n");
  hy_scratch_write(scratch, "run.m", "b.k = 20;\na.k = 1;\n" SOLVE("7 * x + a.k - b.k + x * 300"));
  assert_flow(path, "1: 568");
  g_autoptr(HyModel) anchored = hy_test_open(path, NULL);
  g_assert_cmpuint(anchored->warnings->len, ==, 0);
}

static void test_namesake_while_open(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "run.m", "a.k = 1;\n" SOLVE("a.k"));
  const char *path = hy_scratch_write(scratch, "saved.hyarc", "use 'run.m'\noutput y = k * x\n");
  g_autoptr(HyModel) before = hy_test_open(path, NULL);
  g_assert_null(hy_model_anchor_moved_names(before, before));
  hy_scratch_write(scratch, "run.m", "b.k = 20;\na.k = 1;\n" SOLVE("a.k - b.k"));
  g_autoptr(HyModel) after = hy_test_open(path, NULL);
  g_autofree char *text = hy_model_anchor_moved_names(before, after);
  g_autoptr(HyModel) anchored = hy_test_open(hy_scratch_write(scratch, "saved.hyarc", text), NULL);
  hy_assert_text(hy_test_data_at(anchored, HY_BLOCK_FLOW, NULL, "k=0"), "1: -20");
}

static void test_names_that_are_only_used(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "run.m", "a.k = 1;\nb.k = 20;\n" SOLVE("a.k - b.k + x * 300"));
  const char *path = hy_scratch_write(
      scratch, "saved.hyarc", "use 'run.m'\noutput y = k_2 * x\nview\n vary = 'number1=1:2:3'\nend\n");
  for (int pass = 0; pass < 2; pass++) {
    g_autoptr(HyModel) model = hy_test_open(path, NULL);
    g_autoptr(HySettings) untouched = hy_settings_new(model->system);
    save(scratch, model, untouched);
    g_assert_cmpstr(
        hy_scratch_read(scratch, "saved.hyarc"), ==,
        "use 'run.m'\n% k_2 stands only for run.m: b.k = «»\n% number1 stands only for run.m: x * «300»\n"
        "output y = k_2 * x\nview\n vary = 'number1=1:2:3'\nend\n");
  }
  hy_scratch_write(scratch, "run.m", "b.k = 20;\na.k = 1;\n" SOLVE("7 * x + a.k - b.k + x * 300"));
  g_autoptr(HyModel) edited = hy_test_open(path, NULL);
  hy_assert_text(hy_test_data_at(edited, HY_BLOCK_FLOW, NULL, "k_2=0"), "1: 308");
  hy_assert_text(hy_test_data_at(edited, HY_BLOCK_FLOW, NULL, "number1=0"), "1: -12");
  hy_scratch_write(scratch, "run.m", "b.k = 20;\na.k = 1;\n" SOLVE("7 * x + a.k - b.k"));
  hy_assert_text_matches(hy_test_refusal(path, NULL, NULL), "saved.hyarc:3:1: .*“number1” was saved for");
}

static void test_typed_initial_state(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *class = hy_scratch_write(scratch, "Decay.m",
                                       "classdef Decay < HybridSystem\nmethods\n"
                                       "function y = flowMap(this, x)\ny = -x;\nend\n"
                                       "function y = jumpMap(this, x)\ny = x;\nend\n"
                                       "function y = flowSetIndicator(this, x)\ny = 1;\nend\n"
                                       "function y = jumpSetIndicator(this, x)\ny = 0;\nend\nend\nend\n");
  g_autoptr(HyModel) model = hy_test_open(class, &(HyOpenOptions){.x0 = "1, 2, 3"});
  g_autoptr(HySettings) settings = settings_with(model, "x(2)=5");
  assert_flow(save(scratch, model, settings), "1: -1 -5 -3");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/saved-settings/edits", test_edits);
  g_test_add_func("/saved-settings/file-without-anchors", test_file_without_anchors);
  g_test_add_func("/saved-settings/names-that-are-only-used", test_names_that_are_only_used);
  g_test_add_func("/saved-settings/typed-initial-state", test_typed_initial_state);
  g_test_add_func("/saved-settings/namesake-while-open", test_namesake_while_open);
  return g_test_run();
}
