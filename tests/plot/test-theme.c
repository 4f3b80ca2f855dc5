/* The colours stand out from the background, and from each other for colour-blind readers. */
#include <math.h>

#include "plot/hy-theme.h"

/* Viénot, Brettel and Mollon's simulation of protanopia and deuteranopia, on linear RGB; and normal sight. */
static const double sights[3][3][3] = {
    {{0.11238, 0.88762, 0}, {0.11238, 0.88762, 0}, {0.00401, -0.00401, 1}},
    {{0.29275, 0.70725, 0}, {0.29275, 0.70725, 0}, {-0.02234, 0.02234, 1}},
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
};

static void to_lab(HyColor color, guint sight, double lab[3]) {
  static const double to_xyz[3][3] = {
      {0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}};
  double linear[3], root[3] = {0};
  for (guint i = 0; i < 3; i++) {
    double channel = hy_color_channel(color, i);
    linear[i] = channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
  }
  for (guint i = 0; i < 3; i++) {
    for (guint k = 0; k < 9; k++)
      root[i] += to_xyz[i][k / 3] * sights[sight][k / 3][k % 3] * linear[k % 3];
    root[i] = root[i] > 0.008856 ? cbrt(root[i]) : 7.787 * root[i] + 16.0 / 116;
  }
  lab[0] = 116 * root[1] - 16;
  lab[1] = 500 * (root[0] - root[1]);
  lab[2] = 200 * (root[1] - root[2]);
}

/* CIE 1976 colour difference for the reader who sees least of it. About 2 is just noticeable. */
static double difference(HyColor first, HyColor second) {
  double least = INFINITY;
  for (guint sight = 0; sight < G_N_ELEMENTS(sights); sight++) {
    double a[3], b[3];
    to_lab(first, sight, a);
    to_lab(second, sight, b);
    least = fmin(least, hypot(a[0] - b[0], hypot(a[1] - b[1], a[2] - b[2])));
  }
  return least;
}

static void test_colors_differ(void) {
  for (HyThemeKind kind = HY_THEME_LIGHT; kind <= HY_THEME_PRINT; kind++) {
    const HyTheme *theme = hy_theme_get(kind);
    g_assert_cmpfloat(difference(theme->flow, theme->jump), >, 50);
    g_assert_cmpfloat(difference(theme->flow, theme->slide), >, 30);
    for (guint i = 0; i < HY_PALETTE_SIZE; i++) {
      g_assert_cmpfloat(difference(theme->palette[i], theme->background), >, 30);
      for (guint k = 0; k < i; k++) {
        if (difference(theme->palette[i], theme->palette[k]) < 15)
          g_test_fail_printf("Colours %u and %u of theme %d differ by %.1f", k, i, kind,
                             difference(theme->palette[i], theme->palette[k]));
      }
    }
  }
}

static void test_ramp_rises_in_lightness(void) {
  for (int step = 1; step <= 20; step++) {
    double before[3], after[3];
    to_lab(hy_color_ramp((step - 1) / 20.0), 2, before);
    to_lab(hy_color_ramp(step / 20.0), 2, after);
    g_assert_cmpfloat(after[0], >, before[0] + 2);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/theme/colors-differ", test_colors_differ);
  g_test_add_func("/theme/ramp-rises-in-lightness", test_ramp_rises_in_lightness);
  return g_test_run();
}
