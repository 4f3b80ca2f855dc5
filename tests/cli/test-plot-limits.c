/* The limits of `--plot` in docs/limits.md, from both sides. */
#include "hy-cli-fixture.h"

static void set_caps(HyCli *cli, guint megabytes) {
  cli->launch.cpu_seconds = 30;
  cli->launch.megabytes = megabytes;
}

/* A PNG's header has its width and height after 16 bytes. */
static void assert_size(HyCli *cli, const char *name, guint width, guint height) {
  guint32 sides[2];
  memcpy(sides, hy_scratch_read(cli->scratch, name) + 16, sizeof sides);
  g_assert_cmpuint(GUINT32_FROM_BE(sides[0]), ==, width);
  g_assert_cmpuint(GUINT32_FROM_BE(sides[1]), ==, height);
}

static void test_side(HyCli *cli) {
  set_caps(cli, 1000);
  hy_cli(cli, 0, "run ball.hyarc --plot flows=wide.png --plot-size 16384x50");
  assert_size(cli, "wide.png", 16384, 50);
  hy_assert_matches(hy_cli(cli, 2, "run ball.hyarc --plot flows=a.png --plot-size 16385x50")->err, "16384");
  hy_assert_matches(hy_cli(cli, 2, "run ball.hyarc --plot flows=a.png --plot-size 16384x49")->err, "from 50");
  hy_assert_matches(
      hy_cli(cli, 1, "run ball.hyarc --plot flows=a.png --plot-size 16384x50 --plot-dpi 97")->err,
      "error: .*16384 pixels");
}

static void test_pixels(HyCli *cli) {
  set_caps(cli, 1000);
  hy_cli(cli, 0, "run ball.hyarc --plot flows=large.png --plot-size 1000x1000 --plot-dpi 960");
  assert_size(cli, "large.png", 10000, 10000);
  /* Too little memory to have started on it. */
  set_caps(cli, 300);
  hy_assert_matches(
      hy_cli(cli, 1, "run ball.hyarc --plot flows=a.png --plot-size 1000x1001 --plot-dpi 960")->err,
      "error: .*100 million");
}

static void test_font_size(HyCli *cli) {
  set_caps(cli, 1000);
  hy_cli(cli, 0, "run ball.hyarc --plot flows=a.svg --plot-size 6000x4000 --plot-font-size 200");
  hy_assert_matches(hy_scratch_read(cli->scratch, "a.svg"), "font-size=\"200\"");
  hy_assert_matches(hy_cli(cli, 2, "run ball.hyarc --plot flows=a.svg --plot-font-size 201")->err,
                    "at most 200");
}

/* The label is as long as the axis allows on two lines, so each of its spaces is tried as the break. */
static void test_endless_label(HyCli *cli) {
  set_caps(cli, 1000);
  g_autoptr(GString) model = g_string_new("state x = 1 % ");
  for (guint i = 0; i < 500000; i++)
    g_string_append(model, "word ");
  hy_scratch_write(cli->scratch, "wordy.hyarc", model->str);
  hy_cli(cli, 0, "run wordy.hyarc --plot flows=a.svg --plot-size 800x4000");
  g_assert_cmpuint(strlen(hy_scratch_read(cli->scratch, "a.svg")), <, 20000);
}

/* The command line draws as many components as a state can have. */
static void test_components(HyCli *cli) {
  set_caps(cli, 3000);
  hy_scratch_write(cli->scratch, "wide.hyarc", "state x = (1:100000)'\nflow\nend\noption sample = 10\n");
  hy_cli(cli, 0, "run wide.hyarc --plot flows=a.svg");
  hy_assert_matches(hy_scratch_read(cli->scratch, "a.svg"), ">Component<");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/plot-limits/side", test_side);
  hy_cli_add_test("/plot-limits/pixels", test_pixels);
  hy_cli_add_test("/plot-limits/font-size", test_font_size);
  hy_cli_add_test("/plot-limits/endless-label", test_endless_label);
  hy_cli_add_test("/plot-limits/components", test_components);
  return g_test_run();
}
