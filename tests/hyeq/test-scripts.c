/* Run scripts: their set-up, parameters, hidden states and refusals. */
#include "hy-test-hyeq.h"

#include "base/hy-matio.h"

#define SOLVE(f, g, x0) "HyEQsolver(" f ", " g ", @(x) 1, @(x) 1, " x0 ", [0 1], [0 5]);\n"
#define SAME "@(x) x"

typedef struct {
  const char *name, *script;
  const char *parameters, *states;
  const char *assignment;
  const char *flow, *jump; /* at the initial state */
} Opening;

#define POLES(zeta) "w = 2; zeta = " zeta "; p = -zeta * w + [1 -1] * w * sqrt(zeta^2 - 1);\n"
#define GAINS "K = place([0 1; 0 0], [0; 1], p);\n" SOLVE("@(x) K'", "@(x) [p(1) * p(2); -sum(p)]", "[0; 0]")

/* These poles are the roots of s² + 2 zeta w s + w². */
static const Opening openings[] = {
    {"complex-poles", POLES("0.5") GAINS, "w zeta", "x", NULL, "1: 4 2", "1: 4 2"},
    {"complex-poles-turn-real", POLES("0.5") GAINS, "w zeta", "x", "zeta=1.25", "1: 4 5", "1: 4 5"},
    {"real-poles-turn-complex",
     POLES("1.25") "K = acker([0 1; 0 0], [0; 1], p); q = [abs(p(1)); real(p(2))];\n" SOLVE(
         "@(x) K'", "@(x) q", "[0; 0]"),
     "w zeta", "x", "zeta=0.5", "1: 4 2", "1: 2 -1"},
    {"complex-powers-and-logarithms",
     "a = -8; z = a^(1/3); y = [real(z); imag(log(a)) / pi]; v = [real(acos(a)) / pi; "
     "abs(sqrt(-9))];\n" SOLVE("@(x) y", "@(x) v", "[0; 0]"),
     "a", "x", NULL, "1: 1 1", "1: 1 3"},
    {"complex-grid-for-a-plot", "k = 2; Z = sqrt(1 - linspace(-2, 2, 1e6).^2);\n" SOLVE("@(x) k", SAME, "0"),
     "k", "x", NULL, "1: 2", "1: 0"},
    {"sizes-that-follow-values",
     "A = [4 2; 2 1]; c = [0 1 -3]; [R, p] = chol(A); r = roots(c);\n" SOLVE("@(x) R + p", "@(x) r", "0"), "",
     "x", NULL, "1: 4", "1: 3"},
    {"conditions-on-routines",
     "A = [0 1; 1 0]; k = 1; if det(A), k = abs(sqrt(det(A))); end\n" SOLVE("@(x) k", SAME, "0"), "A k", "x",
     "A=[0 2; 2 0]", "1: 2", "1: 0"},
    {"period-of-zero", "T = 0; k = lqr(ss(0, 1, 1, 0, T), 4, 1);\n" SOLVE("@(x) k", SAME, "0"), "", "x", NULL,
     "1: 2", "1: 0"},
    {"right-angles", "angle = 90; c = cosd(angle);\n" SOLVE("@(x) c == 0", SAME, "0"), "angle", "x",
     "angle=270", "1: 1", "1: 0"},
    {"derived-values-follow",
     "low = 2; band = 3; high = low + band; unused = 7;\n" SOLVE("@(x) high", SAME, "0"), "low band", "x",
     "band=10", "1: 12", "1: 0"},
    {"sizes-and-indices-are-fixed",
     "n = 3; k = 2; gain = [4 5 6];\n" SOLVE("@(x) gain(k) * ones(n, 1)", SAME, "zeros(n, 1)"), "gain", "x",
     NULL, "1: 5 5 5", "1: 0 0 0"},
    {"fields",
     "p.plant.mass = 2; q = struct('drag', 3, 'odd', nosuch(1));\n" SOLVE("@(x) q.drag / p.plant.mass", SAME,
                                                                          "0"),
     "mass drag", "x", "mass=6", "1: 0.5", "1: 0"},
    {"branch-on-a-parameter", "a = 1; if a > 2, b = 10 * a; else, b = -a; end\n" SOLVE("@(x) b", SAME, "0"),
     "a", "x", "a=3", "1: 30", "1: 0"},
    {"unsupported-branch-not-taken",
     "tune = 0; k = 2; if tune, k = fmincon(k); end\n" SOLVE("@(x) k", SAME, "0"), "k", "x", NULL, "1: 2",
     "1: 0"},
    {"while-in-set-up", "r = 1; n = 0; while r < 100, r = 2 * r; n = n + 1; end\n" SOLVE("@(x) r", SAME, "0"),
     "", "x", NULL, "1: 128", "1: 0"},
    {"loop-ended-by-a-global",
     "global n; n = 0; while n < 300, count(); end\n" SOLVE(
         "@(x) n", SAME, "0") "function count()\nglobal n\nn = n + 1;\nend\n",
     "", "x", NULL, "1: 300", "1: 0"},
    {"loop-ended-by-the-solver",
     "n = 0; while true, n = n + 1; if n == 300, " SOLVE("@(x) n", SAME, "0") "end, end\n", "", "x", NULL,
     "1: 300", "1: 0"},
    {"loop-ended-by-an-error",
     "v = 1:300; try, for n = 1:1e12, v(n); end, catch, end\n" SOLVE("@(x) n", SAME, "0"), "", "x", NULL,
     "1: 301", "1: 0"},
    {"loop-ended-by-chance", "while rand > 1e-4, end\n" SOLVE("@(x) 1", SAME, "0"), "", "x", NULL, "1: 1",
     "1: 0"},
    {"recursion-in-set-up",
     "v = fact(5);\n" SOLVE("@(x) v", SAME,
                            "0") "function y = fact(n)\ny = n; if n > 1, y = n * fact(n - 1); end\nend\n",
     "", "x", NULL, "1: 120", "1: 0"},
    {"lqr-follows", "a = 0; K = lqr(a, 1, 4, 1);\n" SOLVE("@(x) K", SAME, "0"), "a", "x", "a=1.5", "1: 4",
     "1: 0"},
    {"literals-in-maps", SOLVE("@f", SAME, "1") "function y = f(x)\nrate = 0.25;\ny = rate * x^3 + 7;\nend\n",
     "(rate) (number1)", "x", "rate=2", "1: 9", "1: 1"},
    {"hidden-global",
     "global mode; mode = 1;\n" SOLVE("@f", "@g",
                                      "0") "function y = f(x)\nglobal mode\ny = 2 * mode;\nend\nfunction y = "
                                           "g(x)\nglobal mode\nmode = -mode; y = x;\nend\n",
     "", "x mode", NULL, "1: 2 0", "1: 0 -1"},
    {"hidden-field",
     "global p; p.on = 0; p.gain = 4;\n" SOLVE(
         "@f", "@g", "0") "function y = f(x)\nglobal p\ny = p.gain + p.on;\nend\nfunction y = g(x)\nglobal "
                          "p\np.on = 1; y = x;\nend\n",
     "gain", "x on", NULL, "1: 4 0", "1: 0 1"},
    {"scratch-and-logs",
     "global tmp history; history = [];\n" SOLVE("@g", "@g",
                                                 "1") "function y = g(x)\nglobal tmp history\ntmp = x + 1; "
                                                      "history = [history; x]; y = 2 * tmp;\nend\n",
     "", "x", NULL, "1: 4", "1: 4"},
    {"cache-in-f",
     SOLVE("@f", SAME,
           "2") "function y = f(x)\npersistent A\nif isempty(A), A = eye(1) + 1; end\ny = A * x;\nend\n",
     "", "x", NULL, "1: 4", "1: 2"},
    {"nested-functions",
     "function main\nk = 3; count = 0;\n" SOLVE("@f", "@g",
                                                "1") "function y = f(x)\ny = k * x + count;\nend\nfunction y "
                                                     "= g(x)\ncount = count + 1; y = x;\nend\nend\n",
     "k", "x count", NULL, "1: 3 0", "1: 1 1"},
    {"text-modes",
     SOLVE("@f", SAME, "-1") "function y = f(x)\nif x > 0, m = 'up'; else, m = 'down'; end\nswitch m, case "
                             "'up', y = 1; case 'down', y = 2; end\nend\n",
     "", "x", NULL, "1: 2", "1: -1"},
    {"slices-on-the-state", SOLVE("@(x) [x(x(1) + 1:end); x(1:x(1))]", SAME, "[2 7 8]"), "", "x", NULL,
     "1: 8 2 7", "1: 2 7 8"},
    {"noise-table",
     "amp = 2; time = (0:9999) / 10; noise = amp * time.^2;\n" SOLVE(
         "@(x) near(x, time, noise)", SAME,
         "3.02") "function y = near(x, time, noise)\n[~, i] = min(abs(time - x)); y = noise(i);\nend\n",
     "amp", "x", "amp=5", "1: 45", "1: 3.02"},
    {"try-eval-clear",
     "v = [1 2 3]; clear v; v(1) = 4; try, v = v(9); catch, eval('w = v + 1;'); end\n" SOLVE("@(x) w", SAME,
                                                                                             "0"),
     "", "x", NULL, "1: 5", "1: 0"},
    {"pages",
     "A(:, :, 1) = eye(2); A(:, :, 2) = [0 1; 2 0];\n" SOLVE("@(x) A(:, :, x(1)) * x", SAME, "[2; 5]"), "",
     "x", NULL, "1: 5 4", "1: 2 5"},
};

static void test_opening(gconstpointer data) {
  const Opening *opening = data;
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", opening->script), NULL);
  hy_assert_text(hy_test_names(&model->system->parameters), opening->parameters);
  hy_assert_text(hy_test_names(&model->system->states), opening->states);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, opening->assignment), opening->flow);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, NULL, opening->assignment), opening->jump);
}

typedef struct {
  const char *name, *script, *error;
} Refusal;

static const Refusal refusals[] = {
    {"needs-a-value", "a = 1;\nk = fzero(@sin, a);\n" SOLVE("@(x) k", SAME, "0"),
     "main.m:2:5: error: .*fzero.*--set k="},
    {"unknown-condition", "k = 1;\nif input('?'), k = 2; end\n" SOLVE("@(x) k", SAME, "0"),
     "main.m:2:4: error: .*input"},
    {"unknown-loop", "k = 1;\nfor i = 1:howmany(2), k = k + 1; end\n" SOLVE("@(x) k", SAME, "0"),
     "main.m:2:.*howmany"},
    {"memory-in-f",
     "global last; last = 0;\n" SOLVE("@f", SAME,
                                      "0") "function y = f(x)\nglobal last\ny = last; last = x;\nend\n",
     "f writes “last”"},
    {"growing-memory",
     "global seen; seen = 1;\n" SOLVE("@f", "@g",
                                      "0") "function y = f(x)\nglobal seen\ny = numel(seen);\nend\nfunction "
                                           "y = g(x)\nglobal seen\nseen(end + 1) = x; y = x;\nend\n",
     "g changes the size.*“seen”"},
    {"wrong-size", SOLVE("@(x) [1; 2]", SAME, "0"), "f gives a 2×1 matrix, but the state has 1"},
    {"wrong-size-is-shown-at-f", SOLVE("@f", SAME, "0") "function y = f(x)\ny = [1; 2];\nend\n",
     "main.m:2:1: error: f gives"},
    {"unset-global", "global K\n" SOLVE("@(x) K * x", SAME, "[1; 2]"), "--set K="},
    {"first-call-fails", "sys = nosuch(1);\nsys.solve(0, [0 1], [0 1]);\n" SOLVE(SAME, SAME, "0"),
     "main.m:1:.*nosuch"},
    {"own-error", "error('gain %d is too high', 3);\n" SOLVE(SAME, SAME, "0"), "gain 3 is too high"},
    {"no-call", "a = 1;\n", "no call of HyEQsolver"},
    {"endless", "while true, A = zeros(1000); disp(A); end\n", "main.m:1:7: .*would pass any limit"},
    {"far-too-long", "for k = 1:1e9, A = k; end\n", "main.m:1:9: .*20 million steps"},
    {"endless-recursion", "f(1)\nfunction f(a)\nf(a + 1)\nend\n", "limit"},
    {"huge", "A = ones(1e5);\n" SOLVE("@(x) A(1)", SAME, "0"), "too large"},
};

static void test_refusal(gconstpointer data) {
  const Refusal *refusal = data;
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_assert_text_matches(hy_test_refusal(hy_scratch_write(scratch, "main.m", refusal->script), NULL, NULL),
                         refusal->error);
}

static void test_supplied_value(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path =
      hy_scratch_write(scratch, "main.m", "k = fzero(@sin, 3);\nm = 2 * k;\n" SOLVE("@(x) m", SAME, "0"));
  g_auto(HyOpenReport) report = {0};
  g_free(hy_test_refusal(path, NULL, &report));
  g_assert_cmpstr(((HyMissingValue *)report.missing->pdata[0])->name, ==, "k");
  g_autoptr(HyModel) model =
      hy_test_open(path, &(HyOpenOptions){.values = (const char *[]){"k=1", "k = 3", NULL}});
  g_assert_true(hy_open_took_value(model, "k=3"));
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), "1: 6");
  hy_assert_text_matches(
      hy_test_refusal(path, &(HyOpenOptions){.values = (const char *[]){"k=k+1", NULL}}, NULL), "“k”");
  g_autoptr(HyModel) saved =
      hy_test_open(hy_scratch_write(scratch, "saved.hyarc", "use 'main.m'\nset k = 4\n"), NULL);
  hy_assert_text(hy_test_data_at(saved, HY_BLOCK_FLOW, NULL, NULL), "1: 8");
}

static void test_branch_not_assigned(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyModel) model = hy_test_open(
      hy_scratch_write(
          scratch, "main.m",
          SOLVE(SAME, "@g",
                "1") "function y = g(x)\nif x > 0, y = 2; elseif x < -5, error('far off'); end\nend\n"),
      NULL);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, "1", NULL), "1: 2");
  hy_assert_text_matches(hy_test_data_at(model, HY_BLOCK_JUMP, "-1", NULL), "main.m:3:.*“y” is needed");
  hy_assert_text_matches(hy_test_data_at(model, HY_BLOCK_JUMP, "-9", NULL), "far off");
}

/* As in MATLAB, assigning to an element makes a new array where the variable does not exist. */
static void test_element_of_unassigned(void) {
  static const struct {
    const char *body, *at_one, *at_minus_one;
  } programs[] = {
      {"if x > 0, a = [1 2 3]; end, a(2) = 7;", "1: 311", "1: 207"},
      {"if x > 0, a = [1 2 3]; end, a(end + 1) = 7;", "1: 413", "1: 107"},
      {"for k = 1:3, if k * x > 1.5 || k == -2 * x, a(k) = k; end, end", "1: 305", "1: 202"},
      {"if x > 0, a = [1 2]; end, if x <= 0, a(1) = 4; a(3) = 5; end", "1: 203", "1: 309"},
      {"if x > 0, a = [1 2]; end, if ~exist('a', 'var'), a = 9; end", "1: 203", "1: 109"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(programs); i++) {
    g_autoptr(HyScratch) scratch = hy_scratch_new();
    g_autofree char *script = g_strconcat(SOLVE(SAME, "@g", "1") "function y = g(x)\n", programs[i].body,
                                          "\ny = 100 * numel(a) + sum(a);\nend\n", NULL);
    g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", script), NULL);
    hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, "1", NULL), programs[i].at_one);
    hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, "-1", NULL), programs[i].at_minus_one);
  }
}

static void test_delay_line(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *script = "global past; past = zeros(300, 1);\n" SOLVE(
      SAME, "@g", "7") "function y = g(x)\nglobal past\n"
                       "y = past(end); past = [x; past(1:end - 1)];\nend\n";
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", script), NULL);
  g_autoptr(GString) shifted = g_string_new("1: 301");
  for (guint i = 1; i <= 300; i++)
    g_string_append_printf(shifted, " %u", i);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, "1:301", NULL), shifted->str);
}

static void test_calls_and_options(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_write(
      scratch, "main.m",
      "for a = [5 6 7]\n[t j x] = HyEQsolver(@(x) a, " SAME
      ", @(x) 1, @(x) 0, 0, [1 2 3], [0 4.5], 2, odeset('rel', 1e-4), 'ode15s');\nplot(t, x)\nend\n");
  g_autoptr(HyModel) model = hy_test_open(path, &(HyOpenOptions){.call = 2});
  g_assert_cmpuint(model->solver_calls->len, ==, 3);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), "1: 6");
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_assert_cmpfloat(inputs->options.tspan[1], ==, 3);
  g_assert_cmpfloat(inputs->options.jspan[1], ==, 5);
  g_assert_cmpfloat(inputs->options.reltol, ==, 1e-4);
  g_assert_cmpint(inputs->options.priority, ==, HY_PRIORITY_FLOW);
  g_assert_cmpint(inputs->options.method, !=, HY_METHOD_AUTO);
  g_auto(HyOpenReport) report = {0};
  hy_assert_text_matches(hy_test_refusal(path, &(HyOpenOptions){.call = 4}, &report), "only 3");
  g_assert_true(report.is_bad_option);
}

static void test_no_side_effects(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "keep.txt", "kept");
  g_autofree char *script =
      g_strdup_printf("cd('%s'); a = 1;\nsystem('touch made');\ndelete('keep.txt');\nsave out.mat a\n"
                      "id = fopen('keep.txt', 'w');\npage = webread('nowhere');\n" SOLVE(SAME, SAME, "0"),
                      hy_scratch_path(scratch, ""));
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", script), NULL);
  g_assert_cmpuint(model->skipped->len, ==, 5);
  g_assert_cmpuint(hy_scratch_count(scratch), ==, 2);
  g_assert_cmpstr(hy_scratch_read(scratch, "keep.txt"), ==, "kept");
}

static void test_finding_files(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "lib/deep/f.m", "function y = f(x)\nglobal a\ny = tools.twice(a);\n");
  hy_scratch_write(scratch, "+tools/twice.m", "function y = twice(a)\ny = 2 * a;\n");
  hy_scratch_write(scratch, "HyEQsolver.m", "function HyEQsolver(varargin)\nerror('a private copy');\n");
  hy_scratch_write(scratch, "values.m", "global a\nload table.txt\na = table(2, 1);\n");
  hy_scratch_write(scratch, "table.txt", "1 2\n3 4\n");
  const char *jump = hy_scratch_write(scratch, "G.m", "function y = G(x)\ny = 1;\n");
  hy_scratch_write(scratch, "run.m", "addpath(genpath('lib')); values\n" SOLVE("@f", "@g", "0"));
  HyOpenOptions options = {.unsaved = &(HyUnsavedText){jump, "function y = G(x)\ny = -1;\n"}, .n_unsaved = 1};
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_path(scratch, ""), &options);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), "1: 6");
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, NULL, NULL), "1: -1");
}

static void test_mat_file(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  mat_t *file = Mat_CreateVer(hy_scratch_path(scratch, "gains.mat"), NULL, MAT_FT_MAT5);
  matvar_t *gain =
      Mat_VarCreate("K", MAT_C_DOUBLE, MAT_T_DOUBLE, 2, (size_t[]){2, 2}, (double[]){1, 2, 3, 4}, 0);
  g_assert_cmpint(Mat_VarWrite(file, gain, MAT_COMPRESSION_ZLIB), ==, 0);
  Mat_VarFree(gain);
  Mat_Close(file);
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m",
                                                           "load gains\ns = load('gains.mat', 'K');\n" SOLVE(
                                                               "@(x) K * x", "@(x) s.K' * x", "[1; 0]")),
                                          NULL);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), "1: 1 2");
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, NULL, NULL), "1: 1 3");
}

static void test_numbers_that_are_not_real(void) {
  static const char *const scripts[][2] = {
      {"a = 0; k = 1;\nif a / a, k = 2; end\n" SOLVE("@(x) k", SAME, "0"), "main.m:2:4: error: this is NaN"},
      {"b = 0;\nk = min(lqr(1, b, 1, 1), 1);\n" SOLVE("@(x) k", SAME, "0"),
       "main.m:2:9: error: 'lqr' finds no gain"},
      {"A = [-1 0; 0 1];\nk = max(max(sqrtm(A)));\n" SOLVE("@(x) k", SAME, "0"),
       "main.m:2:13: error: .*no real value"},
      {"a = -4;\nk = sqrt(a);\n" SOLVE("@(x) k", SAME, "0"), "main.m:2:5: error: this value is complex"}};
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  for (guint i = 0; i < G_N_ELEMENTS(scripts); i++) {
    g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", scripts[i][0]), NULL);
    hy_assert_text_matches(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), scripts[i][1]);
  }
}

/* Each k is real with a = 4. With a = -4 it has MATLAB's value, or is an error at the root. */
static void test_roots_that_turn_complex(void) {
  static const char *const scripts[][3] = {
      {"k = max(sqrt(a), 1);", "1: 2", NULL},
      {"k = 1; if log(a) > 0, k = 2; end", "1: 2", NULL},
      {"k = isnan(a^0.3);", "1: 0", NULL},
      {"k = min(acosh(a), 1);", "1: 1", NULL},
      {"k = max(asind(2 / (a + 3)), 90);", "1: 90", NULL},
      {"k = real(1i * log(a));", "1: 0", NULL},
      {"k = imag(log(a));", "1: 0", NULL},
      {"k = isreal(sin(sqrt(a)));", "1: 1", NULL},
      {"p = 1 + sqrt(a); k = real(p' * p);", "1: 9", NULL},
      {"p = [1 0] + sqrt(a); k = abs(dot(p, p));", "1: 13", NULL},
      {"p = 1 + sqrt(a); k = imag(p');", "1: 0", NULL},
      {"k = max(max(sqrt(a * ones(1, 20000))), 1);", "1: 2", NULL},
      {"k = imag(1 + sqrt(a)) + isreal(sqrt(a));", "1: 1", "1: 2"},
      {"k = imag(conj(sqrt(a)));", "1: 0", "1: -2"},
      {"c = poly(2 * [1 + sqrt(a), 1 - sqrt(a)]'); k = c(3);", "1: -12", "1: 20"},
      {"k = 7; if a > 0, k = sqrt(a); end", "1: 2", "1: 7"},
      {"k = 7; if a < 0, k = 1 + acosh(-a / 4); end", "1: 7", "1: 1"},
      {"k = max(realsqrt(a), 1);", "1: 2", "1: 1"},
  };
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  for (guint i = 0; i < G_N_ELEMENTS(scripts); i++) {
    g_autofree char *text = g_strconcat("a = 4;\n", scripts[i][0], "\n" SOLVE("@(x) k", SAME, "0"), NULL);
    g_test_message("%s", scripts[i][0]);
    g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", text), NULL);
    hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), scripts[i][1]);
    if (scripts[i][2] != NULL)
      hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, "a=-4"), scripts[i][2]);
    else
      hy_assert_text_matches(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, "a=-4"),
                             "main.m:2:\\d+: error: with these parameters this value is complex");
  }
}

static void test_simulink_folder(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "initialize.m",
                   "x0 = 3; T = 4; J = 2; rule = 1;\nparameters.leak = 0.5; % Leak (1/s)\n");
  hy_scratch_write(scratch, "f.m", "function y = f(x, parameters)\ny = -parameters.leak * x;\n");
  hy_scratch_write(scratch, "g.m", "function y = g(x, ~)\ny = x + 1;\n");
  hy_scratch_write(scratch, "C.m", "function y = C(x, ~)\ny = x >= 1;\n");
  hy_scratch_write(scratch, "D.m", "function y = D(x)\ny = x <= 1;\n");
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_path(scratch, ""), NULL);
  g_assert_cmpstr(hy_variables_find(&model->system->parameters, "leak")->label, ==, "Leak (1/s)");
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), "1: -1.5");
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, "1", NULL), "1: 2");
}

static void test_random_set_up(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyModel) model =
      hy_test_open(hy_scratch_write(scratch, "main.m", "r = rand;\n" SOLVE("@(x) x - r", SAME, "r")), NULL);
  /* f and x0 see the same draw. */
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), "1: 0");
  hy_assert_text(hy_test_names(&model->system->parameters), "(draw1)");
}

static void test_names_and_cancel(void) {
  g_autoptr(HyModel) bundled = hy_test_open("bouncing-ball", NULL);
  g_assert_null(bundled->path);
  hy_assert_text_matches(hy_test_refusal("bouncing-bal", NULL, NULL), "bouncing-ball");
  hy_assert_text_matches(hy_test_refusal("no/such.m", NULL, NULL), "no/such.m.*error");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  HyOpenOptions options = {
      .unsaved = &(HyUnsavedText){"a.m", "while true, end"}, .n_unsaved = 1, .cancellable = cancellable};
  hy_assert_text(hy_test_refusal("a.m", &options, NULL), "cancelled");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(openings); i++) {
    g_autofree char *path = g_strconcat("/hyeq/opens/", openings[i].name, NULL);
    g_test_add_data_func(path, &openings[i], test_opening);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
    g_autofree char *path = g_strconcat("/hyeq/refuses/", refusals[i].name, NULL);
    g_test_add_data_func(path, &refusals[i], test_refusal);
  }
  g_test_add_func("/hyeq/supplied-value", test_supplied_value);
  g_test_add_func("/hyeq/branch-not-assigned", test_branch_not_assigned);
  g_test_add_func("/hyeq/element-of-unassigned", test_element_of_unassigned);
  g_test_add_func("/hyeq/delay-line", test_delay_line);
  g_test_add_func("/hyeq/calls-and-options", test_calls_and_options);
  g_test_add_func("/hyeq/no-side-effects", test_no_side_effects);
  g_test_add_func("/hyeq/finding-files", test_finding_files);
  g_test_add_func("/hyeq/mat-file", test_mat_file);
  g_test_add_func("/hyeq/not-real", test_numbers_that_are_not_real);
  g_test_add_func("/hyeq/roots-that-turn-complex", test_roots_that_turn_complex);
  g_test_add_func("/hyeq/simulink-folder", test_simulink_folder);
  g_test_add_func("/hyeq/random-set-up", test_random_set_up);
  g_test_add_func("/hyeq/names-and-cancel", test_names_and_cancel);
  return g_test_run();
}
