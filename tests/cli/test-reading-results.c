/* The recipes of docs/reading-results.md, run from the page's own text; and names in MAT files. */
#include "hy-cli-fixture.h"

/* Debian's SciPy belongs to Debian's Python, which need not be the first on the path. */
#define PYTHON "OPENBLAS_NUM_THREADS=1 MPLBACKEND=Agg MPLCONFIGDIR=. PATH=/usr/bin:$PATH python3 -X utf8 "

/* The first fenced block in this language. */
static char *read_block(const char *language) {
  g_autofree char *page = NULL, *fence = g_strdup_printf("```%s\n", language);
  const char *path = g_test_get_filename(G_TEST_DIST, "docs/reading-results.md", NULL);
  g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
  const char *start = strstr(page, fence);
  g_assert_nonnull(start);
  start += strlen(fence);
  return g_strndup(start, strstr(start, "```") - start);
}

/* The ball lands at the speed s = sqrt(2 * 9.8) = 4.4272 and leaves at 0.9 s. Its flights add up to
 * 19 s / 9.8 = 8.5833. */
static void test_python(HyCli *cli) {
  g_autofree char *command = read_block("sh"), *recipe = read_block("python"), *printed = read_block("text");
  hy_assert_matches(printed, "-4\\.4272 to 3\\.9845\n.*8\\.5833\n");
  g_autofree char *script = g_strconcat("hyarc-cli() { \"$HYARC_CLI\" \"$@\"; }\n", command, NULL);
  hy_shell(cli, 0, script);
  g_autofree char *checked = g_strconcat(recipe,
                                         "assert (states['v'] == v).all()\n"
                                         "flows, *dashes = ax.lines\n"
                                         "assert np.isnan(flows.get_ydata()).sum() == len(dashes) == 20\n"
                                         "for dash in dashes:\n"
                                         "    (t0, v0), (t1, v1) = dash.get_xydata()\n"
                                         "    assert t0 == t1 and abs(v1 / v0 + 0.9) < 1e-12\n",
                                         NULL);
  hy_scratch_write(cli->scratch, "recipe.py", checked);
  g_assert_cmpstr(hy_shell(cli, 0, PYTHON "recipe.py")->out, ==, printed);
  g_assert_true(g_str_has_prefix(hy_scratch_read(cli->scratch, "ball.png"), "\x89PNG"));
}

static void test_names_in_mat(HyCli *cli) {
  hy_scratch_write(cli->scratch, "m.hyarc", "state θ = 1\nstate z = [2; 3]\njump\nend\noutput größe = θ\n");
  hy_cli(cli, 0, "run m.hyarc --jspan 0,1 --mat model.mat");
  hy_scratch_write(cli->scratch, "table.csv", "t,j,速度 [m/s],a😀\n0,0,1,2\n");
  hy_cli(cli, 0, "arc table.csv --mat table.mat");
  hy_scratch_write(cli->scratch, "names.py",
                   "import scipy.io\n"
                   "for path in 'model.mat', 'table.mat':\n"
                   "    for name, cells in scipy.io.loadmat(path).items():\n"
                   "        if name.endswith('_names'):\n"
                   "            print(name, *(cell.item() for cell in cells[0]), sep='|')\n");
  g_assert_cmpstr(hy_shell(cli, 0, PYTHON "names.py")->out, ==,
                  "state_names|θ|z(1)|z(2)\noutput_names|größe\nstate_names|速度 [m/s]|a\uFFFD\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/reading-results/python", test_python);
  hy_cli_add_test("/reading-results/names-in-mat", test_names_in_mat);
  return g_test_run();
}
