/* --plot-sets and --plot-field. */
#include "hy-cli-fixture.h"

/* It stays at (0, 0), so the portrait is the square from -1 to 1. With q = 1, C is its right half and D its
 * upper left quarter. */
#define MODEL                                                                                                \
  "state q = 1\nstate x = 0\nstate y = 0\noutput sum = x + y\n"                                              \
  "flow when q * x >= 0\n y' = x\nend\njump when q * x < 0 && y > 0\nend\n"

#define C_COLOR "#e1eefb"
#define D_COLOR "#fde5df"
#define ARROW_COLOR "#93a9c2"

static const char *draw(HyCli *cli, const char *options) {
  hy_scratch_write(cli->scratch, "still.hyarc", MODEL);
  g_autofree char *command = g_strconcat("run still.hyarc --plot phase=a.svg ", options, NULL);
  hy_cli(cli, 0, command);
  return hy_scratch_read(cli->scratch, "a.svg");
}

/* Of the first shape in this colour, which is not the legend's: the area, and the middle as shares of the
 * picture's 800 by 600 pixels. */
typedef struct {
  double area, x, y;
} Shade;

static Shade measure(const char *svg, const char *color) {
  Shade shade = {0};
  for (char *at = strchr(strstr(svg, color), 'M'); *at == 'M'; at = strchr(at, 'z') + 1) {
    double x = g_ascii_strtod(at + 1, &at), y = g_ascii_strtod(at + 1, &at);
    double width = g_ascii_strtod(at + 1, &at), height = g_ascii_strtod(at + 1, &at);
    shade.area += width * height;
    shade.x += width * height * (x + width / 2) / 800;
    shade.y += width * height * (y + height / 2) / 600;
  }
  return (Shade){shade.area, shade.x / shade.area, shade.y / shade.area};
}

static void test_sets(HyCli *cli) {
  g_assert_null(strstr(draw(cli, "--plot-columns x,y"), C_COLOR));
  const char *svg = draw(cli, "--plot-columns x,y --plot-sets");
  Shade c = measure(svg, C_COLOR), d = measure(svg, D_COLOR);
  hy_assert_close(d.area / c.area, 0.5, 0.02);
  g_assert_true(c.x > 0.7 && d.x < 0.35 && d.y < 0.3);
  g_assert_null(strstr(svg, ARROW_COLOR));

  g_assert_cmpstr(draw(cli, "--select x,y --plot-sets"), ==, svg);
  g_assert_cmpfloat(measure(draw(cli, "--plot-columns x,y --plot-sets --x0 -1,0,0"), C_COLOR).x, <, 0.35);
}

static void test_field(HyCli *cli) {
  const char *svg = draw(cli, "--plot-columns x,y --plot-field");
  g_assert_nonnull(strstr(svg, ARROW_COLOR));
  g_assert_null(strstr(svg, C_COLOR));
}

static void test_refusals(HyCli *cli) {
  static const char *const options[] = {"--plot-columns x,sum", "--plot-columns x,x", "--plot-columns q,x,y",
                                        "--select x", "--transform [x;y]"};
  hy_scratch_write(cli->scratch, "still.hyarc", MODEL);
  for (guint i = 0; i < G_N_ELEMENTS(options); i++) {
    g_autofree char *command =
        g_strconcat("run still.hyarc --plot phase=a.svg --plot-sets ", options[i], NULL);
    hy_assert_matches(hy_cli(cli, 2, command)->err, "--plot-sets needs .* two of the model's states");
  }
  hy_scratch_write(cli->scratch, "a.csv", "t,j,x,y\n0,0,1,2\n");
  hy_assert_matches(hy_cli(cli, 2, "arc a.csv --plot phase=a.svg --plot-field")->err,
                    "--plot-field needs a model");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/plot-plane/sets", test_sets);
  hy_cli_add_test("/plot-plane/field", test_field);
  hy_cli_add_test("/plot-plane/refusals", test_refusals);
  return g_test_run();
}
