/* Dragging the shapes of a scene. */
#include "hy-solving.h"
#include "playback/hy-scene-drag.h"

/* In a picture of 420 by 420 pixels, a unit is 100 pixels and the origin is in the middle. */
#define SQUARE "axis([-2, 2, -2, 2])\n"
#define STATES                                                                                               \
  "state a = 0.5 in [-4, 4]\nstate b = 1 in [0, 1.5]\nstate free = 0\nstate count = 0\n"                     \
  "state many = zeros(500, 1)\nflow\n a' = 1\n b' = -1\n free' = 1\n many' = ones(500, 1)\nend\n"

enum {
  A,
  B,
  FREE,
  COUNT,
  MANY
};

static HyPoint pixel_of(HyPoint point) {
  return (HyPoint){210 + 100 * point.x, 210 - 100 * point.y};
}

/* Drags along a path, which starts at the time t. NULL if there is nothing to take hold of. */
static HySettings *drag_along(const char *shapes, double t, const HyPoint *path, guint count) {
  g_autofree char *text = g_strdup_printf(STATES "scene\n" SQUARE "%s\nend\n", shapes);
  g_autoptr(HyModel) model = hy_test_model(text);
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, "");
  g_autoptr(HyArc) arc = hy_test_solve_model(model, "tspan=[0,1]");
  g_autoptr(HyScenePlayer) player = hy_scene_player_new(model, inputs->parameters, arc);
  g_autoptr(HySceneDrag) drag =
      hy_scene_drag_new(player, inputs, (HyHybridTime){t, 0}, &(HySceneStyle){420, 420}, pixel_of(path[0]));
  HySettings *settings = drag ? hy_settings_new(model->system) : NULL;
  for (guint i = 1; drag && i < count; i++)
    hy_scene_drag_to(drag, pixel_of(path[i]), settings);
  return settings;
}

static HySettings *drag(const char *shapes, HyPoint from, HyPoint to) {
  return drag_along(shapes, 0, (const HyPoint[]){from, to}, 2);
}

/* NaN if it is not set. */
static double value_of(const HySettings *settings, guint slot) {
  double value = NAN;
  hy_settings_get(settings, HY_SLOT_INITIAL_STATE, slot, &value);
  return value;
}

static void test_disc(void) {
  /* Held off its centre, it does not leap to the pointer. */
  g_autoptr(HySettings) moved = drag("circle(a, b, 0.2)", (HyPoint){0.6, 1.1}, (HyPoint){-1.1, 0.4});
  g_assert_cmpfloat(value_of(moved, A), ==, -1.2);
  g_assert_cmpfloat(value_of(moved, B), ==, 0.3);
  g_assert_true(isnan(value_of(moved, FREE)));

  g_autoptr(HySettings) limited = drag("circle(free, b, 0.2)", (HyPoint){0, 1}, (HyPoint){1.75, -1});
  g_assert_cmpfloat(value_of(limited, FREE), ==, 1.75);
  g_assert_cmpfloat(value_of(limited, B), ==, 0);
}

static void test_pendulum(void) {
  static const char *const shapes[] = {"circle(sin(a), -cos(a), 0.1)",
                                       "line([0, 2 * sin(a)], [0, -2 * cos(a)])"};
  for (guint i = 0; i < G_N_ELEMENTS(shapes); i++) {
    /* Over the top and far from the bob's circle, the angle goes on past π. */
    const HyPoint path[] = {{sin(0.5), -cos(0.5)}, {1.5, 0}, {0.2, 1.8}, {1.7 * sin(3.5), -1.7 * cos(3.5)}};
    g_autoptr(HySettings) settings = drag_along(shapes[i], 0, path, G_N_ELEMENTS(path));
    g_assert_cmpfloat_with_epsilon(value_of(settings, A), 3.5, 0.011);
  }
}

static void test_arrow_and_rectangle(void) {
  g_autoptr(HySettings) aimed = drag("arrow(free, 0, 2 * a, b)", (HyPoint){1, 1}, (HyPoint){-0.5, 0.2});
  g_assert_cmpfloat(value_of(aimed, A), ==, -0.25);
  g_assert_cmpfloat(value_of(aimed, B), ==, 0.2);
  g_assert_true(isnan(value_of(aimed, FREE)));

  g_autoptr(HySettings) filled = drag("rectangle(0, 0, 1, b)", (HyPoint){0.5, 0.5}, (HyPoint){0.5, 0.7});
  g_assert_cmpfloat(value_of(filled, B), ==, 1.4);
}

static void test_later_in_the_solution(void) {
  const HyPoint path[] = {{1, 0.5}, {1, 0.7}};
  g_autoptr(HySettings) settings = drag_along("circle(a, b, 0.1)", 0.5, path, G_N_ELEMENTS(path));
  g_assert_cmpfloat(value_of(settings, A), ==, 1);
  g_assert_cmpfloat(value_of(settings, B), ==, 0.7);
}

static void test_one_of_many(void) {
  g_autoptr(HySettings) settings =
      drag("circle(linspace(-50, 0, 500)', many, 0.02)\ncircle(0, 0, 1)", (HyPoint){0, 0}, (HyPoint){0, 1});
  g_assert_cmpfloat(value_of(settings, MANY + 499), ==, 1);
  g_assert_true(isnan(value_of(settings, MANY + 498)));
}

static void test_nothing_to_hold(void) {
  static const char *const shapes[] = {"circle(t, 0, 0.2)",         "circle(count, 0, 0.2)",
                                       "circle(0, 0, b)",           "circle(free, 0, 1, fill = false)",
                                       "circle(a, 0, 0.2)",         "circle(free, 0, 0.2, opacity = 0)",
                                       "circle(sum(many), 0, 0.2)", "line(free + [-50, 50], [0, 0])",
                                       "text(free, 0, 'words')"};
  for (guint i = 0; i < G_N_ELEMENTS(shapes); i++) {
    g_test_message("%s", shapes[i]);
    g_autoptr(HySettings) settings = drag(shapes[i], (HyPoint){0, 0}, (HyPoint){1, 1});
    g_assert_null(settings);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scene-drag/disc", test_disc);
  g_test_add_func("/scene-drag/pendulum", test_pendulum);
  g_test_add_func("/scene-drag/arrow-and-rectangle", test_arrow_and_rectangle);
  g_test_add_func("/scene-drag/later-in-the-solution", test_later_in_the_solution);
  g_test_add_func("/scene-drag/one-of-many", test_one_of_many);
  g_test_add_func("/scene-drag/nothing-to-hold", test_nothing_to_hold);
  return g_test_run();
}
